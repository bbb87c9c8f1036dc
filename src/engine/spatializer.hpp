#pragma once

#include <bit>

#include "base/timing.hpp"
#include "earshot/config.hpp"
#include "engine/buses.hpp"
#include "engine/voice.hpp"
#include "render/voice_params.hpp"
#include "space/attenuation.hpp"

namespace earshot {

/// -100 dB.
inline constexpr float kInaudibleGain = 1e-5F;

/// Orders voices: by priority, then those without a position, then by gain. Higher wins.
using Rank = std::uint64_t;

/// A float's bits rise with its logarithm, so adding this to a rank doubles the gain in it.
inline constexpr Rank kTwiceAsLoud = Rank{1} << 23;

[[nodiscard]] inline Rank rankOf(int priority, bool is_positional, float gain) {
  return Rank{static_cast<std::uint32_t>(priority) ^ 0x80000000U} << 32 |
         (is_positional ? 0U : 0x80000000U) | std::bit_cast<std::uint32_t>(gain);
}

[[nodiscard]] inline Rank rankOf(const Voice& voice, float gain) {
  return rankOf(voice.priority, voice.is_positional, gain);
}

/// Works out a voice's gain, direction and speed for the listener, in open air. It changes nothing.
class Spatializer {
 public:
  Spatializer(const Config& config, const Buses& buses)
      : listener(config.right_handed),
        buses_(buses),
        nodes_per_unit_(1 / config.units_per_node),
        mach_per_velocity_(config.doppler / config.speed_of_sound),
        speed_of_sound_(config.speed_of_sound) {}

  /// Fills in the params, but for the step and the tier, as they shall be at the end of the coming
  /// ramp. Returns why the voice is silent, if it is.
  Silence spatialize(const Voice& voice, VoiceParams& params) const {
    const Bus& bus = buses_[voice.bus];
    const Playhead& playhead = voice.playhead;
    if (bus.is_frozen || voice.isPaused()) return Silence::paused;
    if (playhead.anchor > bus.time + kPrerollSeconds) return Silence::loading;
    return place(voice,
                 playhead.fade_per_second == 0
                     ? playhead.gain
                     : playhead.gainAfter(playhead.elapsed(bus.time) + kRampSeconds),
                 params);
  }

  /// How loud a voice is where it is, or will be once it has started and faded in. Walls count as
  /// they were last heard.
  [[nodiscard]] float loudnessOf(const Voice& voice) const;

  /// From the listener, in nodes.
  [[nodiscard]] Vec3 offsetOf(const Voice& voice) const {
    return voice.is_relative ? voice.position : voice.position - listener.position();
  }
  /// How long after its start a sound reaches the listener, if its curve asks for that.
  [[nodiscard]] double travelSecondsOf(const Voice& voice) const {
    const bool is_delayed = voice.is_positional && voice.attenuation.travel_delay;
    return is_delayed ? std::min(kMaxTravelSeconds, length(offsetOf(voice)) / speed_of_sound_) : 0;
  }

  [[nodiscard]] bool hasDoppler() const { return mach_per_velocity_ > 0; }
  /// A voice's pitch with all its factors.
  [[nodiscard]] float speedOf(const Voice& voice) const;
  [[nodiscard]] Vec3 toNodes(const Vec3& in_units) const { return in_units * nodes_per_unit_; }
  [[nodiscard]] Vec3 toUnits(const Vec3& in_nodes) const {
    return in_nodes * (1 / nodes_per_unit_);
  }

  Listener listener;
  float listener_gain = 1;

 private:
  static constexpr double kMaxTravelSeconds = 60;

  Silence place(const Voice& voice, float own_gain, VoiceParams& params) const {
    float gain = own_gain * voice.pack_gain;
    params.is_positional = voice.is_positional;
    params.treble = 1;
    if (voice.is_positional) {
      const Vec3 offset = offsetOf(voice);
      const float distance = std::sqrt(static_cast<float>(dot(offset, offset)));
      float falloff = distanceGain(voice.attenuation, distance);
      if (voice.has_cone) falloff *= coneGain(voice.extras->cone, offset * -1);
      if (falloff < kInaudibleGain) return Silence::out_of_range;
      gain = std::min(1.0F, gain * falloff);
      if (voice.attenuation.air_absorption) params.treble = airTreble(distance);
      params.direction =
          listener.directionOf(voice.is_relative ? offset : listener.toOwnFrame(offset), distance);
    }
    gain = std::min(kMaxGain, gain * buses_[voice.bus].total_gain * listener_gain);
    params.gain = gain;
    params.echo = {};
    return gain < kInaudibleGain ? Silence::muted : Silence::none;
  }

  const Buses& buses_;
  const double nodes_per_unit_;
  const double mach_per_velocity_;
  const double speed_of_sound_;
};

}  // namespace earshot
