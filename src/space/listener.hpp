#pragma once

#include <cmath>

#include "space/vector_math.hpp"

namespace earshot {

/// Beyond this, a double no longer resolves a thousandth of a node.
inline constexpr double kWorldLimit = 1e12;

/// False for NaN and infinity too.
[[nodiscard]] inline bool isInWorld(const Vec3& v) {
  return std::abs(v.x) <= kWorldLimit && std::abs(v.y) <= kWorldLimit &&
         std::abs(v.z) <= kWorldLimit;
}

/// A unit vector from the listener: +X to the right ear, +Y up, +Z ahead.
struct Direction {
  float x = 0;
  float y = 0;
  float z = 1;

  friend bool operator==(const Direction&, const Direction&) = default;
};

/// Mirrors left-handed node-space into OpenAL's right-handed sound-space.
[[nodiscard]] inline Direction toSoundSpace(const Direction& d) { return {-d.x, d.y, d.z}; }

/// Where the listener is and faces, in nodes.
class Listener {
 public:
  explicit Listener(bool right_handed) : handedness_(right_handed ? -1 : 1) {}

  /// Returns false, and changes nothing, for a bad number or an orientation that is none.
  bool update(const Vec3& position, const Vec3& velocity, const Vec3& forward, const Vec3& up);

  [[nodiscard]] const Vec3& position() const { return position_; }
  [[nodiscard]] const Vec3& velocity() const { return velocity_; }

  /// A world offset in the listener's own frame, still in the game's handedness.
  [[nodiscard]] Vec3 toOwnFrame(const Vec3& offset) const {
    return {dot(offset, side_), dot(offset, up_), dot(offset, forward_)};
  }

  /// Along the world's axes in place of the listener's, and back.
  [[nodiscard]] Direction toWorld(const Direction& d) const {
    const Vec3 world = side_ * (handedness_ * d.x) + up_ * d.y + forward_ * d.z;
    return {static_cast<float>(world.x), static_cast<float>(world.y), static_cast<float>(world.z)};
  }
  [[nodiscard]] Direction fromWorld(const Direction& d) const {
    return directionOf(toOwnFrame({d.x, d.y, d.z}), 1);
  }

  [[nodiscard]] Direction directionOf(const Vec3& own_offset, float distance) const {
    const Direction offset{handedness_ * static_cast<float>(own_offset.x),
                           static_cast<float>(own_offset.y), static_cast<float>(own_offset.z)};
    if (distance < 1) return blendToCentre(offset, distance);
    const float scale = 1 / distance;
    return {offset.x * scale, offset.y * scale, offset.z * scale};
  }

 private:
  [[nodiscard]] static Direction blendToCentre(const Direction& offset, float distance);

  float handedness_;
  Vec3 position_;
  Vec3 velocity_;
  Vec3 side_{1, 0, 0};
  Vec3 up_{0, 1, 0};
  Vec3 forward_{0, 0, 1};
};

}  // namespace earshot
