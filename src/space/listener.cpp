#include "space/listener.hpp"

#include <algorithm>

namespace earshot {

bool Listener::update(const Vec3& position, const Vec3& velocity, const Vec3& forward,
                      const Vec3& up) {
  constexpr double kTiny = 1e-100;
  if (!isInWorld(position) || !isInWorld(velocity) || !isInWorld(forward) || !isInWorld(up) ||
      length(forward) < kTiny || length(up) < kTiny) {
    return false;
  }
  position_ = position;
  velocity_ = velocity;
  forward_ = forward * (1 / length(forward));

  // A player who looks straight down, with a fixed `up`, keeps the ears where they were.
  constexpr double kParallel = 1e-6;
  Vec3 side = cross(up * (1 / length(up)), forward_);
  if (length(side) < kParallel) side = side_ - forward_ * dot(side_, forward_);
  if (length(side) < kParallel) side = cross(up_, forward_);
  side_ = side * (1 / length(side));
  up_ = cross(forward_, side_);
  return true;
}

// The side shrinks with the distance; what it gives up goes to the front.
Direction Listener::blendToCentre(const Direction& offset, float distance) {
  const float ahead = offset.z + (1 - distance);
  const float median = std::hypot(offset.y, ahead);
  const float rest = std::sqrt(std::max(0.0F, 1 - offset.x * offset.x));
  if (median < 1e-6F) return {offset.x, 0, rest};
  return {offset.x, offset.y * rest / median, ahead * rest / median};
}

}  // namespace earshot
