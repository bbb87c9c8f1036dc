#include "synth/compiler.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "synth/dsp.hpp"
#include "synth/limits.hpp"
#include "synth/node_type.hpp"

namespace earshot::synth {
namespace {

constexpr int kMaxInt = std::numeric_limits<int>::max();

/// std::hash differs between libraries, and renders must not.
std::uint64_t hashOf(std::string_view name) {
  std::uint64_t hash = 0;
  for (const char c : name) hash = Random(hash + static_cast<unsigned char>(c)).bits();
  return hash;
}

std::string pastLimit(double limit, const std::string& what) {
  return "takes the graph past the limit of " + numberText(limit) + " " + what;
}

double numberOr(const Setting& table, std::string_view key, double low, double high,
                double fallback) {
  const Setting* setting = table.find(key);
  return setting ? setting->number(low, high) : fallback;
}

}  // namespace

Program Compiler::compile(const Setting& file, const RecordingFinder& find) {
  Compiler compiler(find);
  compiler.names_["start"].source = Source{Program::kStart, Flow::trigger};
  compiler.readHeader(file);
  compiler.addNodes(file);
  return std::move(compiler.program_);
}

void Compiler::readHeader(const Setting& file) {
  // First, since a newer file is likely to have keys that are unknown here.
  if (const Setting* version = file.find("version");
      version && version->integer(1, kMaxInt) > kFormatVersion) {
    version->fail("is newer than this Earshot, which reads graphs up to version " +
                  std::to_string(kFormatVersion));
  }
  refuseOtherKeys(file, {"version", "seconds", "until", "seed", "events", "parameters", "nodes"});
  if (const Setting* seconds = file.find("seconds")) {
    program_.max_frames = framesIn(seconds->number(0.001, kMaxSeconds));
  }
  if (const Setting* seed = file.find("seed")) {
    program_.seed = static_cast<std::uint64_t>(seed->integer(-kMaxInt - 1, kMaxInt));
  }
  if (const Setting* parameters = file.find("parameters")) {
    for (const Setting& parameter : parameters->table()) addParameter(parameter);
  }
  if (const Setting* events = file.find("events")) {
    for (const Setting& event : events->list()) addEvent(event);
  }
}

void Compiler::addParameter(const Setting& setting) {
  if (program_.parameters.size() == kMaxControls) {
    setting.fail(pastLimit(kMaxControls, "parameters"));
  }
  refuseOtherKeys(setting, {"default", "min", "max", "smooth"});
  const double min = numberOr(setting, "min", -kMaxValue, kMaxValue, 0);
  const double max = numberOr(setting, "max", -kMaxValue, kMaxValue, 1);
  if (min >= max) setting.fail("must have a min below its max");
  const float initial = flushTiny(static_cast<float>(numberOr(setting, "default", min, max, min)));
  const double smooth_seconds = numberOr(setting, "smooth", 0, kMaxSeconds, 0.05);

  const Wire wire = addWire(initial);
  declare(setting, setting.key(), {.source = Source{wire, Flow::signal}});
  program_.parameters.push_back({setting.key(), wire, initial, static_cast<float>(min),
                                 static_cast<float>(max), framesIn(smooth_seconds)});
}

void Compiler::addEvent(const Setting& setting) {
  if (program_.events.size() == kMaxControls) setting.fail(pastLimit(kMaxControls, "events"));
  const Event event{foldCase(setting.text()), addWire(0)};
  declare(setting, event.name, {.source = Source{event.wire, Flow::trigger}});
  program_.events.push_back(event);
}

void Compiler::addNodes(const Setting& file) {
  const Setting& nodes = file.require("nodes");
  for (const Setting& node : nodes.table()) declare(node, node.key(), {&node, std::nullopt});

  const Setting* out = nodes.find("out");
  if (!out) nodes.fail("must have a node named \"out\", which is the one that is heard");
  const Source output = build(names_.at("out"));
  if (output.flow != Flow::signal) out->fail("must be a signal, but is a trigger");
  program_.output = output.wire;
  if (const Setting* until = file.find("until")) program_.until = connect(*until, Flow::trigger);

  // The nodes that nothing uses are checked, but never run.
  const std::size_t used_steps = program_.steps.size();
  for (const Setting& node : nodes.table()) build(names_.at(node.key()));
  program_.steps.resize(used_steps);
}

void Compiler::declare(const Setting& where, const std::string& name, const Name& meaning) {
  if (!names_.emplace(name, meaning).second) {
    where.fail("uses the name " + inQuotes(name) + ", which is already taken");
  }
}

Wire Compiler::connect(const Setting& input, Flow flow) {
  const Source source = sourceOf(input, flow);
  if (source.flow != flow) {
    const bool is_name = input.kind() == Setting::Kind::text;
    const std::string given = is_name ? inQuotes(input.text()) : "its value";
    input.fail(flow == Flow::signal ? "needs a signal, but " + given + " is a trigger"
                                    : "needs a trigger, but " + given + " is a signal");
  }
  if (!open_.empty()) {
    open_.back().chain_nodes = std::max(open_.back().chain_nodes, source.chain_nodes + 1);
  }
  return source.wire;
}

Compiler::Source Compiler::sourceOf(const Setting& input, Flow flow) {
  switch (input.kind()) {
    case Setting::Kind::number:
      return {constant(static_cast<float>(input.number(-kMaxValue, kMaxValue))), Flow::signal};
    case Setting::Kind::text:
      return lookUp(input);
    case Setting::Kind::table:
      return buildNode(input, nextSalt());
    case Setting::Kind::list:
      return buildSum(input, flow);
    default:
      input.fail("must be a number, a name in quotes, a node in {braces} or a list of these");
  }
}

Compiler::Source Compiler::lookUp(const Setting& input) {
  const auto found = names_.find(foldCase(input.text()));
  if (found == names_.end()) {
    input.fail("names " + inQuotes(input.text()) + ", which is not a node, parameter or event");
  }
  std::string cycle;
  for (const OpenNode& node : open_) {
    const auto named = names_.find(node.setting->key());
    const bool is_named = named != names_.end() && named->second.node == node.setting;
    if (is_named && (named == found || !cycle.empty())) cycle += inQuotes(named->first) + " <- ";
  }
  if (!cycle.empty()) input.fail("makes a cycle: " + cycle + inQuotes(found->first));
  return build(found->second);
}

Compiler::Source Compiler::build(Name& name) {
  if (name.source) return *name.source;
  return name.source.emplace(buildNode(*name.node, hashOf(name.node->key())));
}

Compiler::Source Compiler::buildNode(const Setting& node, std::uint64_t salt) {
  if (node.kind() != Setting::Kind::table) {
    node.fail("must be a node, such as { type = \"sine\", hz = 440 }");
  }
  open(node, salt);
  NodeReader read(*this, node);
  const NodeType& type = findNodeType(read.require("type"));
  std::unique_ptr<Node> made = type.make(read);
  const Wire gain = type.flow == Flow::signal ? read.signal("gain", 1) : constant(1);
  read.refuseUnread();
  return close(std::move(made), type.flow, gain);
}

Compiler::Source Compiler::buildSum(const Setting& list, Flow flow) {
  open(list, nextSalt());
  std::vector<Wire> terms;
  for (const Setting& term : itemsOf(list, kMaxListedInputs)) terms.push_back(connect(term, flow));
  return close(makeSum(std::move(terms)), flow, constant(1));
}

/// A node without a name takes its salt from the one that it is written in.
std::uint64_t Compiler::nextSalt() {
  if (open_.empty()) return 0;
  std::uint64_t& salt = open_.back().salt;
  salt = Random(salt).bits();
  return ~salt;
}

void Compiler::open(const Setting& setting, std::uint64_t salt) {
  if (program_.steps.size() + open_.size() == kMaxNodes) {
    setting.fail(pastLimit(kMaxNodes, "nodes"));
  }
  if (open_.size() == kMaxChainNodes) setting.fail(pastLimit(kMaxChainNodes, "nodes in a chain"));
  open_.push_back({&setting, salt});
}

Compiler::Source Compiler::close(std::unique_ptr<Node> node, Flow flow, Wire gain) {
  const OpenNode closed = open_.back();
  open_.pop_back();
  if (closed.chain_nodes > kMaxChainNodes) {
    closed.setting->fail(pastLimit(kMaxChainNodes, "nodes in a chain"));
  }
  const Wire out = addWire(0);
  program_.steps.push_back({std::move(node), out, gain, closed.salt});
  return {out, flow, closed.chain_nodes};
}

Wire Compiler::constant(float value) {
  const auto [entry, is_new] = constants_.try_emplace(flushTiny(value));
  if (is_new) entry->second = addWire(entry->first);
  return entry->second;
}

Wire Compiler::addWire(float value) {
  program_.wire_values.push_back(value);
  return Wire{program_.wire_values.size() - 1};
}

std::shared_ptr<const Recording> Compiler::recording(const Setting& name) {
  std::shared_ptr<const Recording>& found = recordings_[name.text()];
  if (found) return found;
  try {
    if (find_) found = find_(name.text());
  } catch (const Error& error) {
    name.fail(std::string("cannot be played: ") + error.what());
  }
  if (!found || found->samples.empty() || found->rate_hz <= 0) {
    name.fail("names " + inQuotes(name.text()) + ", which has no audio");
  }
  recording_seconds_ += static_cast<double>(found->samples.size()) / found->rate_hz;
  if (recording_seconds_ > kMaxRecordingSeconds) {
    name.fail(pastLimit(kMaxRecordingSeconds, "seconds of recordings"));
  }
  return found;
}

void Compiler::reserveDelay(const Setting& where, double seconds) {
  delay_seconds_ += seconds;
  if (framesIn(delay_seconds_) > framesIn(kMaxDelaySeconds)) {
    where.fail(pastLimit(kMaxDelaySeconds, "seconds of delay"));
  }
}

}  // namespace earshot::synth
