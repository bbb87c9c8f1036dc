#include "synth/graph.hpp"

#include <algorithm>

#include "synth/compiler.hpp"

namespace earshot {
namespace {

/// Folds as it compares, because a game may look a name up on every frame.
template <class Control>
std::optional<std::size_t> indexOf(const std::vector<Control>& controls, std::string_view name) {
  const auto matches = [](char folded, char given) {
    return folded == (given >= 'A' && given <= 'Z' ? given - 'A' + 'a' : given);
  };
  for (std::size_t i = 0; i < controls.size(); ++i) {
    const std::string& own = controls[i].name;
    if (std::equal(own.begin(), own.end(), name.begin(), name.end(), matches)) return i;
  }
  return std::nullopt;
}

}  // namespace

std::shared_ptr<const Graph> Graph::parse(std::string_view toml, const RecordingFinder& find) {
  const Setting file = Setting::parse(toml, kMaxGraphBytes);
  return std::make_shared<const Graph>(
      std::make_shared<const synth::Program>(synth::Compiler::compile(file, find)));
}

Graph::Graph(std::shared_ptr<const synth::Program> program) : program_(std::move(program)) {}

std::optional<std::int64_t> Graph::frames() const {
  return program_->until ? std::nullopt : program_->max_frames;
}

std::optional<std::int64_t> Graph::maxFrames() const { return program_->max_frames; }

std::size_t Graph::playerBytes() const {
  constexpr std::size_t kUsualNodeBytes = 256;
  std::size_t bytes = program_->wire_values.size() * sizeof(synth::Block);
  for (const synth::Step& step : program_->steps)
    bytes += kUsualNodeBytes + step.node->bufferBytes();
  return bytes;
}

bool Graph::isLive() const {
  return !program_->parameters.empty() || !program_->events.empty() || !frames();
}

std::uint64_t Graph::seed() const { return program_->seed; }

std::optional<std::size_t> Graph::findParameter(std::string_view name) const {
  return indexOf(program_->parameters, name);
}

std::optional<std::size_t> Graph::findEvent(std::string_view name) const {
  return indexOf(program_->events, name);
}

}  // namespace earshot
