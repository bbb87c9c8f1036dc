#pragma once

#include <bit>

#include "base/timing.hpp"
#include "earshot/config.hpp"
#include "engine/acoustics.hpp"
#include "engine/buses.hpp"
#include "render/voice_params.hpp"
#include "space/attenuation.hpp"

namespace earshot {

/// Orders voices: by priority, then those without a position, then by gain. Higher wins.
using Rank = std::uint64_t;

/// A float's bits rise with its logarithm, so adding this to a rank doubles the gain in it.
inline constexpr Rank kTwiceAsLoud = Rank{1} << 23;

[[nodiscard]] inline Rank rankOf(const Voice& voice, float gain) {
  const std::uint32_t priority = static_cast<std::uint32_t>(voice.priority) ^ 0x80000000U;
  return Rank{priority} << 32 | (voice.is_positional ? 0U : 0x80000000U) |
         std::bit_cast<std::uint32_t>(gain);
}

/// Works out how a voice reaches the listener: all of its gain, direction and filtering.
class Hearing {
 public:
  Hearing(const Config& config, const Buses& buses, Acoustics& acoustics)
      : listener(config.right_handed),
        buses_(buses),
        acoustics_(acoustics),
        mach_per_velocity_(config.doppler / config.speed_of_sound) {}

  /// Fills in the params, but for the step and the tier, as they shall be at the end of the coming
  /// ramp. Returns why the voice is silent, if it is.
  Silence hear(Voice& voice, VoiceParams& params) const {
    const Silence silence = hearInOpenAir(voice, params);
    if (silence != Silence::none || (!voice.extras && acoustics_.isIdle())) return silence;
    return dampen(voice, params);
  }

  /// The same without walls or water, which changes nothing in the voice.
  Silence hearInOpenAir(const Voice& voice, VoiceParams& params) const {
    const Bus& bus = buses_[voice.bus];
    const Playhead& playhead = voice.playhead;
    if (bus.is_frozen || (playhead.holds & kHoldPaused) != 0) return Silence::paused;
    if (playhead.anchor > bus.time + kEarlySeconds) return Silence::loading;

    float gain = playhead.fade_step == 0
                     ? playhead.gain
                     : playhead.gainAfter(playhead.elapsed(bus.time) + kRampSeconds);
    gain *= voice.pack_gain;
    params.is_positional = voice.is_positional;
    if (voice.is_positional) {
      const Vec3 offset = offsetOf(voice);
      const float distance = std::sqrt(static_cast<float>(dot(offset, offset)));
      float falloff = distanceGain(voice.attenuation, distance);
      if (voice.extras) falloff *= coneGain(voice.extras->cone, offset * -1);
      if (falloff < kInaudible) return Silence::out_of_range;
      gain = std::min(1.0F, gain * falloff);
      params.direction =
          listener.directionOf(voice.is_relative ? offset : listener.toOwnFrame(offset), distance);
    }
    params.gain = std::min(kMaxGain, gain * bus.total_gain * listener_gain);
    params.treble = 1;
    params.has_reverb = false;
    return params.gain < kInaudible ? Silence::muted : Silence::none;
  }

  [[nodiscard]] bool hasDoppler() const { return mach_per_velocity_ > 0; }
  /// A voice's pitch with all its factors.
  [[nodiscard]] float speedOf(const Voice& voice) const;

  Listener listener;
  float listener_gain = 1;

 private:
  /// -100 dB.
  static constexpr float kInaudible = 1e-5F;
  /// A scheduled sound takes its place this long before its time.
  static constexpr double kEarlySeconds = 0.4;

  [[nodiscard]] Vec3 offsetOf(const Voice& voice) const {
    return voice.is_relative ? voice.position : voice.position - listener.position();
  }
  Silence dampen(Voice& voice, VoiceParams& params) const;

  const Buses& buses_;
  Acoustics& acoustics_;
  const double mach_per_velocity_;
};

}  // namespace earshot
