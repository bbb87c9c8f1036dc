#pragma once

#include "engine/admission.hpp"
#include "engine/event_queue.hpp"
#include "engine/graph_voices.hpp"
#include "engine/mix_controls.hpp"
#include "engine/play_request.hpp"
#include "engine/voice_states.hpp"
#include "library/catalog.hpp"

namespace earshot {

/// How sounds begin and end.
class VoiceLifecycle {
 public:
  /// What it works with.
  struct Parts {
    VoiceStates& voices;
    Timeline& timeline;
    const Buses& buses;
    const Spatializer& spatializer;
    MixControls& mix;
    GraphVoices& graphs;
    Catalog& catalog;
    AudioCache& cache;
    EventQueue& events;
    MessageLog& log;
  };

  VoiceLifecycle(const Parts& parts, std::size_t max_sounds, std::uint64_t seed)
      : parts_(parts), admission_(max_sounds, parts.spatializer), random_(seed) {}

  void play(const PlayRequest& request, std::string_view name, std::string_view bus);
  /// Gives the end event of a sound that gets no voice.
  void refuse(std::uint64_t id, EndReason reason, std::shared_ptr<const std::string> name = {});
  void stop(std::uint64_t id);
  void stopBus(std::string_view name);
  void setGroupLimit(std::string_view group, const GroupLimit& limit);
  void setGroupClustering(std::string_view group, bool enabled);

  // For the tick.

  /// Starts the time of each pending voice whose file is known.
  void releasePending();
  /// Admits the scheduled voices whose time has come, and ends those that are over.
  void runDeadlines();
  /// For an active voice whose file has failed, or whose graph has ended.
  void handleBreakdown(Voice& voice);

 private:
  [[nodiscard]] double now() const { return parts_.buses.now(); }
  [[nodiscard]] Group* groupToPlay(const PlayRequest& request, std::string_view name);
  void setUp(Voice& voice, const PlayRequest& request, std::string_view bus);
  bool admit(Voice& voice, double start);
  void admitScheduled(Voice& voice);
  bool pickFile(Voice& voice);
  void release(Voice& voice);
  void end(Voice& voice, EndReason reason, double seconds_ago = 0);

  const Parts parts_;
  Admission admission_;
  Random random_;
};

}  // namespace earshot
