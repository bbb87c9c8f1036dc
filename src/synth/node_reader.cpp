#include "synth/node_reader.hpp"

#include <algorithm>

#include "synth/compiler.hpp"
#include "synth/dsp.hpp"
#include "synth/limits.hpp"

namespace earshot::synth {

Wire NodeReader::signal(std::string_view key) {
  return compiler_.connect(require(key), Flow::signal);
}

Wire NodeReader::signal(std::string_view key, float fallback) {
  return find(key) ? signal(key) : compiler_.constant(fallback);
}

std::vector<Wire> NodeReader::signals(std::string_view key) {
  std::vector<Wire> wires;
  for (const Setting& item : itemsOf(require(key), kMaxListedInputs)) {
    wires.push_back(compiler_.connect(item, Flow::signal));
  }
  return wires;
}

Wire NodeReader::trigger() {
  return find("trigger") ? optionalTrigger("trigger") : Program::kStart;
}

Wire NodeReader::optionalTrigger(std::string_view key) {
  const Setting* input = find(key);
  return input ? compiler_.connect(*input, Flow::trigger) : compiler_.constant(0);
}

const Setting* NodeReader::find(std::string_view key) {
  accept(key);
  return node_.find(key);
}

const Setting& NodeReader::require(std::string_view key) {
  accept(key);
  return node_.require(key);
}

float NodeReader::number(std::string_view key, double low, double high, float fallback) {
  const Setting* setting = find(key);
  return setting ? flushTiny(static_cast<float>(setting->number(low, high))) : fallback;
}

int NodeReader::integer(std::string_view key, int low, int high, int fallback) {
  const Setting* setting = find(key);
  return setting ? setting->integer(low, high) : fallback;
}

std::size_t NodeReader::choice(std::string_view key,
                               std::initializer_list<std::string_view> words) {
  const Setting* setting = find(key);
  return setting ? setting->choice(words) : 0;
}

std::shared_ptr<const Recording> NodeReader::recording(std::string_view key) {
  return compiler_.recording(require(key));
}

double NodeReader::delaySeconds(const Setting& setting) {
  const double seconds = setting.number(0, kMaxDelaySeconds);
  compiler_.reserveDelay(setting, seconds);
  return seconds;
}

void NodeReader::refuseUnread() const { refuseOtherKeys(node_, keys_); }

void NodeReader::accept(std::string_view key) {
  if (std::find(keys_.begin(), keys_.end(), key) == keys_.end()) keys_.push_back(key);
}

const std::vector<Setting>& itemsOf(const Setting& list, std::size_t max_items) {
  if (list.list().empty() || list.list().size() > max_items) {
    list.fail("must have from 1 to " + std::to_string(max_items) + " items");
  }
  return list.list();
}

void refuseOtherKeys(const Setting& table, const std::vector<std::string_view>& keys) {
  std::string known;
  for (const std::string_view key : keys) known.append(known.empty() ? "" : ", ").append(key);
  table.allowKeys(known);
}

}  // namespace earshot::synth
