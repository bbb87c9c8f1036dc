#include "engine/voice_controls.hpp"

#include <utility>

#include "engine/arguments.hpp"

namespace earshot {

void VoiceControls::fade(std::uint64_t id, float per_second, float gain) {
  Voice* voice = voices_.find(id);
  // As in Luanti, the rate's sign does not matter: the fade goes towards the gain.
  if (!voice ||
      !log_.expect(
          isWithin(std::abs(per_second), 1e-30, kMaxArgument) && isWithin(gain, 0, kMaxArgument),
          "fadeSound: the step must be a number other than 0, and the gain 0 or more")) {
    return;
  }
  timeline_.change(*voice, [&](Playhead& playhead) {
    playhead.target_gain = gain;
    playhead.fade_per_second = std::abs(per_second);
  });
  VoiceStates::noteGain(*voice);
}

void VoiceControls::move(std::uint64_t id, const Vec3& position, const Vec3& velocity) {
  Voice* voice = voices_.find(id);
  if (!voice) return;
  if (!isInWorld(position) || !isInWorld(velocity)) {
    return log_.error("updateSoundPosVel: the position and velocity must be numbers within 1e12");
  }
  if (!voice->is_positional && !std::exchange(has_seen_unplaced_move_, true)) {
    log_.warn("updateSoundPosVel: a sound without a position cannot move; use playSoundAt");
  }
  voice->position = spatializer_.toNodes(position);
  if (spatializer_.hasDoppler() && (voice->extras || velocity != Vec3{})) {
    voice->needExtras().velocity = spatializer_.toNodes(velocity);
  }
  VoiceStates::noteMove(*voice);
}

void VoiceControls::setGain(std::uint64_t id, float gain) {
  Voice* voice = voices_.find(id);
  if (!voice || !log_.expect(isWithin(gain, 0, kMaxArgument),
                             "setSoundGain: the gain must be a number, 0 or more"))
    return;
  timeline_.change(*voice, [&](Playhead& playhead) {
    playhead.gain = playhead.target_gain = gain;
    playhead.fade_per_second = 0;
  });
  VoiceStates::noteGain(*voice);
}

void VoiceControls::setPitch(std::uint64_t id, float pitch) {
  Voice* voice = voices_.find(id);
  if (!voice || !log_.expect(pitch > 0 && pitch <= kMaxArgument,
                             "setSoundPitch: the pitch must be a number above 0"))
    return;
  voice->pitch = pitch;
  timeline_.change(*voice,
                   [&](Playhead& playhead) { playhead.speed = spatializer_.speedOf(*voice); });
}

void VoiceControls::setLoop(std::uint64_t id, bool loops) {
  Voice* voice = voices_.find(id);
  if (!voice || voice->loops == loops) return;
  timeline_.change(*voice, [&](Playhead&) { voice->loops = loops; });
  if (loops) voices_.repartition(*voice);
  if (!voice->isActive() || voice->isLiveGraph()) return;
  // It crosses over to a new slot, since its place in the file may have wrapped.
  voices_.enter(*voice, VoiceState::virtualized);
  voices_.enter(*voice, VoiceState::joining);
}

void VoiceControls::setCone(std::uint64_t id, const Cone& cone) {
  Voice* voice = voices_.find(id);
  if (voice &&
      log_.expect(isValid(cone),
                  "setSoundCone: a cone needs a direction, angles up to 360 and a gain up to 1")) {
    voice->setCone(cone);
  }
}

void VoiceControls::setPaused(std::uint64_t id, bool is_paused) {
  if (Voice* voice = voices_.find(id)) voices_.setPaused(*voice, is_paused);
}

void VoiceControls::seek(std::uint64_t id, double seconds) {
  Voice* voice = voices_.find(id);
  if (!voice ||
      !log_.expect(isWithin(std::abs(seconds), 0, kMaxArgument),
                   "seekSound: the time must be a number of seconds") ||
      !log_.expect(!voice->isLiveGraph(),
                   "seekSound: a live graph cannot jump, as each sample needs the one before")) {
    return;
  }
  voices_.enter(*voice, VoiceState::pending);  // So that it jumps on a tick's first frame.
  voice->needs_seek = true;
  voice->playhead.seconds = seconds;
  voice->playhead.is_untouched = true;
}

void VoiceControls::setParameter(std::uint64_t id, std::string_view name, float value) {
  Voice* voice = voices_.find(id);
  if (voice && log_.expect(std::isfinite(value), "setSoundParameter: the value must be a number"))
    graphs_.setParameter(*voice, name, value);
}

void VoiceControls::sendEvent(std::uint64_t id, std::string_view name) {
  if (Voice* voice = voices_.find(id)) graphs_.sendEvent(*voice, name);
}

void VoiceControls::setOcclusion(std::uint64_t id, const std::optional<Occlusion>& occlusion) {
  Voice* voice = voices_.find(id);
  const bool is_good =
      !occlusion || (isWithin(occlusion->gain, 0, 1) && isWithin(occlusion->treble, 0, 1));
  if (voice &&
      log_.expect(is_good, "setSoundOcclusion: the gain and the treble must be from 0 to 1")) {
    Acoustics::setOcclusionByHand(*voice, occlusion);
  }
}

}  // namespace earshot
