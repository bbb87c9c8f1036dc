#pragma once

#include "base/message_log.hpp"
#include "base/random.hpp"
#include "engine/voice.hpp"

namespace earshot {

/// What is particular to voices that are live graphs: their parameters, events and instances. It
/// must outlive the voices.
class GraphVoices {
 public:
  GraphVoices(MessageLog& log, std::uint64_t seed) : log_(log), random_(seed) {}

  /// These take any voice, as what it plays may not be known yet.
  void setParameter(Voice& voice, std::string_view name, float value);
  void sendEvent(Voice& voice, std::string_view name);
  /// Reports and forgets the names that its file, now that it is known, does not have.
  void checkNames(const Voice& voice);

  /// Whether `resume` may be called: a graph has one state, so the slot before must be done.
  [[nodiscard]] static bool canResume(const Voice& voice) {
    return !voice.extras || !voice.extras->graph.instance ||
           !voice.extras->graph.instance->is_in_mixer;
  }
  /// The voice's instance, ready for the mixer. `is_at_start` keeps the events sent before then.
  [[nodiscard]] std::shared_ptr<GraphInstance> resume(Voice& voice, bool is_at_start);
  /// Call when the mixer has let go of it.
  void suspend(GraphInstance& instance);

 private:
  MessageLog& log_;
  Random random_;
  SuspendedGraphs suspended_;
};

}  // namespace earshot
