#include "engine/spatializer.hpp"

#include "engine/voice_index.hpp"

namespace earshot {
namespace {

/// They must stay in step, or they would cancel each other.
bool isOneOfManyHums(const Voice& voice) {
  return voice.is_clustered && voice.file->is_tonal == true &&
         voice.tree->partition.cluster.is_lending;
}

}  // namespace

float Spatializer::loudnessOf(const Voice& voice) const {
  const Playhead& playhead = voice.playhead;
  const Bus& bus = buses_[voice.bus];
  const float own_gain =
      std::max(playhead.gainAfter(playhead.elapsed(bus.time)), playhead.target_gain);
  VoiceParams params;
  if (bus.is_frozen || voice.isPaused() || place(voice, own_gain, params) != Silence::none)
    return 0;
  const float gain =
      params.gain * (voice.extras ? voice.extras->occlusion.heard.occlusion.gain : 1);
  return gain < kInaudibleGain ? 0 : gain;
}

float Spatializer::speedOf(const Voice& voice) const {
  constexpr float kMaxPitch = 16;
  float speed = voice.pitch * voice.pack_pitch;
  if (hasDoppler() && voice.is_positional && voice.isActive() && !isOneOfManyHums(voice)) {
    const Vec3 own = voice.extras ? voice.extras->velocity : Vec3{};
    const Vec3 listeners = voice.is_relative ? Vec3{} : listener.velocity();
    speed *= dopplerShift(offsetOf(voice) * -1, own * mach_per_velocity_,
                          listeners * mach_per_velocity_);
  }
  return std::clamp(speed, 1 / kMaxPitch, kMaxPitch);
}

}  // namespace earshot
