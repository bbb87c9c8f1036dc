#include "engine/hearing.hpp"

namespace earshot {

Silence Hearing::dampen(Voice& voice, VoiceParams& params) const {
  if (!buses_[voice.bus].settings.acoustics) return Silence::none;
  const Occlusion damping = acoustics_.dampingOf(voice, params.gain);
  params.gain *= damping.gain;
  params.treble = damping.treble;
  params.has_reverb = acoustics_.reverb().level > 0;
  return params.gain < kInaudible ? Silence::muted : Silence::none;
}

float Hearing::speedOf(const Voice& voice) const {
  constexpr float kMaxPitch = 16;
  float speed = voice.pitch * voice.pack_pitch;
  if (hasDoppler() && voice.is_positional && voice.isActive()) {
    const Vec3 own = voice.extras ? voice.extras->velocity : Vec3{};
    const Vec3 listeners = voice.is_relative ? Vec3{} : listener.velocity();
    speed *= dopplerShift(offsetOf(voice) * -1, own * mach_per_velocity_,
                          listeners * mach_per_velocity_);
  }
  return std::clamp(speed, 1 / kMaxPitch, kMaxPitch);
}

}  // namespace earshot
