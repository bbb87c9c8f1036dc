#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "earshot/sound_spec.hpp"

namespace earshot {

[[nodiscard]] bool isValid(const Attenuation& attenuation);
[[nodiscard]] bool isValid(const Cone& cone);

/// Whether the curve falls to zero by `max` without help.
[[nodiscard]] inline bool reachesZero(const Attenuation& a) {
  return a.model == Attenuation::Model::linear && a.rolloff >= 1 && a.reference < a.max;
}

/// The distance from which a sound is silent; infinity if there is none.
[[nodiscard]] inline float rangeOf(const Attenuation& a) {
  return a.cutoff || reachesZero(a) ? a.max : std::numeric_limits<float>::infinity();
}

/// The model's own curve, for a distance from `reference` to `max`.
[[nodiscard]] inline float curveGain(const Attenuation& a, float distance) {
  const float beyond = a.rolloff * (distance - a.reference);
  switch (a.model) {
    case Attenuation::Model::inverse:
      return a.reference / (a.reference + beyond);
    case Attenuation::Model::linear:
      return std::max(0.0F, 1 - beyond / (a.max - a.reference));
    default:
      return std::pow(a.reference / distance, 2 * a.rolloff);
  }
}

[[nodiscard]] inline float distanceGain(const Attenuation& a, float distance) {
  constexpr float kTaperFrom = 0.75F;
  const float clamped = std::min(distance, a.max);
  const float gain = clamped > a.reference ? curveGain(a, clamped) : 1;
  if (clamped <= kTaperFrom * a.max || !a.cutoff || reachesZero(a)) return gain;
  return gain * (a.max - clamped) / ((1 - kTaperFrom) * a.max);
}

/// The gain at 5 kHz after a way through air of 20 °C and 50% humidity, as in ISO 9613-1.
[[nodiscard]] inline float airTreble(float distance) {
  constexpr float kLossPerNode = 0.0051F;
  return std::max(0.01F, std::exp(-kLossPerNode * distance));
}

/// Curves of one class have the same shape, and numbers within about a factor of two.
[[nodiscard]] inline std::uint32_t classOf(const Attenuation& a) {
  const auto octave = [](float value) {
    return std::bit_cast<std::uint32_t>(std::clamp(value, 0.25F, 4096.0F)) >> 23 & 0xFF;
  };
  return octave(a.reference) | octave(a.max) << 8 | octave(a.rolloff) << 16 |
         static_cast<std::uint32_t>(a.model) << 24 | (a.cutoff ? 1U : 0U) << 26 |
         (reachesZero(a) ? 1U : 0U) << 27;
}

/// For two curves of one class: another, which is nowhere below either.
[[nodiscard]] inline Attenuation envelopeOf(const Attenuation& a, const Attenuation& b) {
  const bool levels_off_at_max = !a.cutoff && a.model != Attenuation::Model::linear;
  return {a.model, std::max(a.reference, b.reference),
          levels_off_at_max ? std::min(a.max, b.max) : std::max(a.max, b.max),
          std::min(a.rolloff, b.rolloff), a.cutoff};
}

[[nodiscard]] float coneGain(const Cone& cone, const Vec3& to_listener);

/// The factor on pitch. Velocities are in units of the speed of sound.
[[nodiscard]] float dopplerShift(const Vec3& to_listener, const Vec3& sound_velocity,
                                 const Vec3& listener_velocity);

}  // namespace earshot
