#include "space/attenuation.hpp"

#include <numbers>

#include "space/listener.hpp"
#include "space/vector_math.hpp"

namespace earshot {

bool isValid(const Attenuation& a) {
  const bool needs_reference = a.model != Attenuation::Model::linear;
  return a.model <= Attenuation::Model::inverse_square &&
         std::isfinite(a.reference + a.max + a.rolloff) && a.max > 0 && a.rolloff >= 0 &&
         (needs_reference ? a.reference > 0 : a.reference >= 0);
}

bool isValid(const Cone& cone) {
  return isInWorld(cone.direction) && length(cone.direction) > 0 && cone.inner_degrees >= 0 &&
         cone.inner_degrees <= 360 && cone.outer_degrees >= 0 && cone.outer_degrees <= 360 &&
         cone.outer_gain >= 0 && cone.outer_gain <= 1;
}

float coneGain(const Cone& cone, const Vec3& to_listener) {
  if (cone.inner_degrees >= 360 && cone.outer_degrees >= 360) return 1;
  const double off_axis =
      std::atan2(length(cross(cone.direction, to_listener)), dot(cone.direction, to_listener));
  const auto width_degrees = static_cast<float>(off_axis * 360 / std::numbers::pi);
  if (width_degrees <= std::min(cone.inner_degrees, cone.outer_degrees)) return 1;
  if (width_degrees >= cone.outer_degrees) return cone.outer_gain;
  return std::lerp(
      1.0F, cone.outer_gain,
      (width_degrees - cone.inner_degrees) / (cone.outer_degrees - cone.inner_degrees));
}

float dopplerShift(const Vec3& to_listener, const Vec3& sound_velocity,
                   const Vec3& listener_velocity) {
  // The formula has a pole at the speed of sound, which a teleport would reach.
  constexpr double kMaxMach = 0.75;
  const double distance = length(to_listener);
  if (distance == 0) return 1;
  const auto along = [&](const Vec3& velocity) {
    return std::clamp(dot(velocity, to_listener) / distance, -kMaxMach, kMaxMach);
  };
  return static_cast<float>((1 - along(listener_velocity)) / (1 - along(sound_velocity)));
}

}  // namespace earshot
