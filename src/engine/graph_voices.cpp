#include "engine/graph_voices.hpp"

#include <utility>

#include "base/text.hpp"

namespace earshot {
namespace {

void applyParameter(const Voice& voice, std::string_view name, float value) {
  if (const auto index = voice.file->live_graph->findParameter(name))
    voice.graphReader()->player().setParameter(*index, value);
}

void applyEvent(const Voice& voice, std::string_view name) {
  if (const auto index = voice.file->live_graph->findEvent(name))
    voice.graphReader()->player().sendEvent(*index);
}

}  // namespace

void GraphVoices::setParameter(Voice& voice, std::string_view name, float value) {
  constexpr std::size_t kMaxNames = 256;
  auto& parameters = voice.needExtras().graph.parameters;
  // The newest goes last, so it wins over the same name in another letter case.
  std::erase_if(parameters, [&](const auto& parameter) { return parameter.first == name; });
  if (parameters.size() < kMaxNames) parameters.emplace_back(name, value);
  checkNames(voice);
  if (voice.graphReader()) applyParameter(voice, name, value);
}

void GraphVoices::sendEvent(Voice& voice, std::string_view name) {
  constexpr std::size_t kMaxEarlyEvents = 64;
  auto& early_events = voice.needExtras().graph.early_events;
  if (early_events.size() < kMaxEarlyEvents) early_events.emplace_back(name);
  checkNames(voice);
  if (!voice.has_begun) return;
  early_events.clear();
  if (voice.state() == VoiceState::playing && voice.graphReader()) applyEvent(voice, name);
}

void GraphVoices::checkNames(const Voice& voice) {
  if (!voice.has_begun || !voice.extras) return;
  const Graph* graph = voice.file->live_graph.get();
  const auto isUnknown = [&](bool is_known, const char* kind, const std::string& name) {
    if (!is_known)
      log_.error(voice.file->source->label + ": it has no " + kind + " " + inQuotes(name));
    return !is_known;
  };
  std::erase_if(voice.extras->graph.parameters, [&](const auto& parameter) {
    return isUnknown(graph && graph->findParameter(parameter.first), "parameter", parameter.first);
  });
  std::erase_if(voice.extras->graph.early_events, [&](const std::string& name) {
    return isUnknown(graph && graph->findEvent(name), "event", name);
  });
}

std::shared_ptr<GraphInstance> GraphVoices::resume(Voice& voice, bool is_at_start) {
  GraphState& state = voice.needExtras().graph;
  if (!state.instance) state.instance = std::make_shared<GraphInstance>();
  GraphInstance& instance = *state.instance;
  suspended_.remove(instance);
  instance.is_in_mixer = true;
  if (!instance.reader) {
    instance.reader = std::make_unique<GraphReader>(voice.file->live_graph, random_.bits());
    instance.bytes = sizeof(GraphReader) + voice.file->live_graph->playerBytes();
  }
  for (const auto& [name, value] : state.parameters) applyParameter(voice, name, value);
  // Events that were sent before a start that it missed are dropped, like any sent while virtual.
  for (const std::string& name : std::exchange(state.early_events, {})) {
    if (is_at_start) applyEvent(voice, name);
  }
  return state.instance;
}

void GraphVoices::suspend(GraphInstance& instance) {
  instance.is_in_mixer = false;
  suspended_.add(instance);
}

}  // namespace earshot
