#pragma once

#include <algorithm>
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

[[nodiscard]] float coneGain(const Cone& cone, const Vec3& to_listener);

/// The factor on pitch. Velocities are in units of the speed of sound.
[[nodiscard]] float dopplerShift(const Vec3& to_listener, const Vec3& sound_velocity,
                                 const Vec3& listener_velocity);

}  // namespace earshot
