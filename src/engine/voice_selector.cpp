#include "engine/voice_selector.hpp"

#include "base/prefetch.hpp"

namespace earshot {
namespace {

/// A voice that is heard keeps its place against one that is up to about 1.5 dB louder.
constexpr Rank kHysteresis = kTwiceAsLoud / 4;

}  // namespace

void VoiceSelector::select(MixerControl& mixer, std::size_t max_voices, double now) {
  gather();
  const std::size_t chosen =
      budget_.choose(candidates_, max_voices, mixer.affordableLoad(), mixer.rateHz(), now);
  mixer.setExpectedLoad(budget_.expectedLoad());
  if (budget_.shedVoices() > 0 && !std::exchange(has_shed_, true)) {
    log_.warn(
        "there is no time to mix or load every sound, so the weakest are virtual; stats() "
        "counts them");
  }
  apply(candidates_, chosen);

  // Scheduled voices take no other's place. They use what is left of the slots, soonest first.
  const std::size_t room = max_voices > 0 ? max_voices + MixerLink::kSpareSlots - chosen : 0;
  if (scheduled_.size() > room) {
    const auto secondsToGo = [&](const Candidate& candidate) {
      return candidate.voice->playhead.anchor - buses_[candidate.voice->bus].time;
    };
    std::ranges::nth_element(scheduled_, scheduled_.begin() + static_cast<std::ptrdiff_t>(room), {},
                             secondsToGo);
  }
  apply(scheduled_, std::min(room, scheduled_.size()));
}

void VoiceSelector::selectNone() {
  for (const ActiveVoice& active : voices_.active()) {
    if (active.voice) voices_.enter(*active.voice, VoiceState::virtualized);
  }
  budget_.forgetShedVoices();
}

bool VoiceSelector::isAudible(Voice& voice, VoiceParams& params) {
  if (spatializer_.spatialize(voice, params) != Silence::none) return false;
  if ((!voice.extras && acoustics_.isIdle()) || !buses_[voice.bus].settings.acoustics) return true;
  const Occlusion damping = acoustics_.dampingOf(voice, params.gain);
  params.gain *= damping.gain;
  params.treble = damping.treble;
  params.has_reverb = acoustics_.reverb().level > 0;
  return params.gain >= kInaudibleGain;
}

void VoiceSelector::gather() {
  candidates_.clear();
  scheduled_.clear();
  voices_.virtualVoices().forEachNear(spatializer_.listener.position(), [&](Voice& voice) {
    VoiceParams params;
    if (isAudible(voice, params)) addCandidate(voice, rankOf(voice, params.gain));
  });
  const std::span<ActiveVoice> all = voices_.active();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (const Voice* later = all[std::min(i + kPrefetchAhead, all.size() - 1)].voice)
      prefetch(*later);
    ActiveVoice& active = all[i];
    if (!active.voice) continue;
    if (isAudible(*active.voice, active.params)) {
      active.rank = rankOf(*active.voice, active.params.gain);
      addCandidate(*active.voice, active.rank + kHysteresis);
    } else {
      voices_.enter(*active.voice, VoiceState::virtualized);
    }
  }
}

void VoiceSelector::addCandidate(Voice& voice, Rank rank) {
  // Field by field, as copying a struct that was just put together stalls the processor.
  Candidate& candidate = (voice.is_admitted ? candidates_ : scheduled_).emplace_back();
  candidate.rank = rank;
  candidate.voice = &voice;
  candidate.is_active = voice.isActive();
}

void VoiceSelector::apply(std::span<const Candidate> candidates, std::size_t chosen) {
  for (const Candidate& loser : candidates.subspan(chosen)) {
    if (loser.is_active) voices_.enter(*loser.voice, VoiceState::virtualized);
  }
  for (const auto& [rank, voice, is_active] : candidates.first(chosen)) {
    if (is_active) continue;
    voices_.enter(*voice, VoiceState::joining);
    ActiveVoice& active = voices_.active().back();
    active.rank = rank;
    static_cast<void>(isAudible(*voice, active.params));
  }
}

}  // namespace earshot
