#pragma once

#include <span>

#include "engine/spatializer.hpp"
#include "engine/stream_limit.hpp"

namespace earshot {

/// A voice that would be heard if there were room.
struct Candidate {
  Rank rank = 0;
  Voice* voice = nullptr;
  std::uint32_t offer = kNowhere;  ///< Where the selector keeps its part in a cluster.
  bool is_active = false;
};

/// Decides which voices the mixer plays: no more than the config allows, and no more than can be
/// mixed and loaded in time. It predicts their cost, so a burst of costly voices never reaches the
/// mixer.
class VoiceBudget {
 public:
  explicit VoiceBudget(const Loader& loader) : loader_(loader) {}

  /// Moves those that fit to the front, and returns how many they are. `affordable_load` is as
  /// `MixerControl` gives it.
  std::size_t choose(std::span<Candidate> candidates, std::size_t max_voices, float affordable_load,
                     int rate_hz, double now);

  /// Of those chosen, as a share of a core.
  [[nodiscard]] float expectedLoad() const { return expected_load_; }
  /// How many were left out for lack of time alone.
  [[nodiscard]] std::size_t shedVoices() const { return shed_voices_; }
  void forgetShedVoices() { shed_voices_ = 0; }

 private:
  std::size_t shed(std::span<Candidate> candidates, float affordable_load, float voice_load);

  const Loader& loader_;
  StreamLimit streams_;
  float expected_load_ = 0;
  std::size_t shed_voices_ = 0;
};

}  // namespace earshot
