#pragma once

#include <tuple>

#include "engine/crossfades.hpp"
#include "engine/inspector.hpp"
#include "engine/preloads.hpp"

namespace earshot {

/// All playback state and logic: it wires the parts together, and runs them in order each tick. It
/// owns no thread, keeps no clock and knows no device; one thread at a time calls it. A call goes
/// to one of the parts and changes only them: the mixer hears of it in `tick`.
class Engine {
 public:
  /// The config must be valid and have a seed.
  Engine(const Config& config, Loader& loader, MessageLog& log, EventQueue& events);

  /// One of the parts that take calls or questions.
  template <class Part>
  [[nodiscard]] Part& part() {
    return std::get<Part&>(std::tie(catalog_, preloads_, blocks_, acoustics_, mix_, controls_,
                                    lifecycle_, crossfades_, inspector_));
  }

  /// A hint that a call on this sound is coming.
  void anticipate(std::uint64_t id) { voices_.anticipate(id); }

  /// Sets the audio clock, for the calls and the tick that follow.
  void advance(double now) { buses_.advance(now); }
  [[nodiscard]] double now() const { return buses_.now(); }
  /// `frame` is the mixer's clock. Without a mixer, all sounds are virtual.
  void tick(MixerControl* mixer, std::int64_t frame);
  /// While closed, every sound ramps out and goes virtual, and new ones wait.
  void setOutputClosed(bool is_closed) { is_output_closed_ = is_closed; }
  /// Call once the mixer has been destroyed.
  void dropMixer();
  /// Whether there is no sound, not even one that is ramping out.
  [[nodiscard]] bool isIdle() const { return voices_.size() == 0 && active_.isEmpty(); }

 private:
  [[nodiscard]] Reverbs audibleReverbs() const;

  const std::size_t max_voices_;
  const std::size_t cache_budget_bytes_;
  Random seeds_;
  bool is_output_closed_ = false;

  // Each part uses only those above it.
  Catalog catalog_;
  AudioCache cache_;
  Preloads preloads_;
  Buses buses_;
  Spatializer spatializer_;
  BlockControls blocks_;
  Acoustics acoustics_;
  Rooms rooms_;
  Timeline timeline_;
  GraphVoices graphs_;
  VoiceStates voices_;
  Audibility audibility_;
  Clusters clusters_;
  VoiceSelector selector_;
  ActiveVoices active_;
  MixControls mix_;
  VoiceControls controls_;
  VoiceLifecycle lifecycle_;
  Crossfades crossfades_;
  Inspector inspector_;
};

}  // namespace earshot
