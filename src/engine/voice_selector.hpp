#pragma once

#include "engine/acoustics.hpp"
#include "engine/voice_budget.hpp"
#include "engine/voice_states.hpp"
#include "render/mixer_control.hpp"

namespace earshot {

/// Chooses each tick which voices are active. It looks only at those that are, and at the virtual
/// ones near the listener.
class VoiceSelector {
 public:
  VoiceSelector(VoiceStates& voices, const Buses& buses, const Spatializer& spatializer,
                Acoustics& acoustics, const Loader& loader, MessageLog& log)
      : voices_(voices),
        buses_(buses),
        spatializer_(spatializer),
        acoustics_(acoustics),
        log_(log),
        budget_(loader) {}

  /// Also brings the params and the rank of each active voice up to date.
  void select(MixerControl& mixer, std::size_t max_voices, double now);
  /// Makes all virtual.
  void selectNone();
  [[nodiscard]] std::size_t shedVoices() const { return budget_.shedVoices(); }

 private:
  [[nodiscard]] bool isAudible(Voice& voice, VoiceParams& params);
  void gather();
  void addCandidate(Voice& voice, Rank rank);
  void apply(std::span<const Candidate> candidates, std::size_t chosen);

  VoiceStates& voices_;
  const Buses& buses_;
  const Spatializer& spatializer_;
  Acoustics& acoustics_;
  MessageLog& log_;
  VoiceBudget budget_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> scheduled_;  ///< Those whose time has not yet come.
  bool has_shed_ = false;
};

}  // namespace earshot
