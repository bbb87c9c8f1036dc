#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "earshot/vec3.hpp"

namespace earshot {

/// A block's whole-number position, by axis: 0 is X, 1 is Y and 2 is Z.
using Block = std::array<std::int64_t, 3>;

[[nodiscard]] inline double along(const Vec3& v, std::size_t axis) {
  return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

[[nodiscard]] inline Vec3 unitAlong(std::size_t axis) {
  return {axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0};
}

[[nodiscard]] inline Block blockAt(const Vec3& point) {
  const auto nearest = [](double v) { return static_cast<std::int64_t>(std::floor(v + 0.5)); };
  return {nearest(point.x), nearest(point.y), nearest(point.z)};
}

[[nodiscard]] inline Vec3 centreOf(const Block& block) {
  return {static_cast<double>(block[0]), static_cast<double>(block[1]),
          static_cast<double>(block[2])};
}

/// Faces are numbered as the bits in `earshot::faces`: two for each axis, the lower first.
[[nodiscard]] inline std::size_t faceOf(std::size_t axis, int sign) {
  return 2 * axis + (sign > 0 ? 1 : 0);
}

[[nodiscard]] inline Block beyond(Block block, std::size_t face) {
  block[face / 2] += face % 2 == 0 ? -1 : 1;
  return block;
}

/// Visits the blocks along `origin + direction × time`. It crosses one face at a time, even on an
/// exact diagonal, so it cannot slip between two blocks that share only an edge.
class RayWalk {
 public:
  RayWalk() = default;
  RayWalk(const Vec3& origin, const Vec3& direction) : block_(blockAt(origin)) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double speed = along(direction, axis);
      if (std::abs(speed) < 1e-12) continue;
      sign_[axis] = speed > 0 ? 1 : -1;
      time_per_block_[axis] = 1 / std::abs(speed);
      const double offset = along(origin, axis) - static_cast<double>(block_[axis]);
      next_face_time_[axis] = (0.5 - offset * sign_[axis]) * time_per_block_[axis];
    }
  }

  /// Moves into the next block.
  void advance() {
    entry_time_ = exitTime();
    if (next_face_time_[0] == entry_time_) return crossFace(0);
    if (next_face_time_[1] == entry_time_) return crossFace(1);
    crossFace(2);
  }

  [[nodiscard]] const Block& block() const { return block_; }
  [[nodiscard]] double entryTime() const { return entry_time_; }
  [[nodiscard]] double exitTime() const {
    return std::min(next_face_time_[0], std::min(next_face_time_[1], next_face_time_[2]));
  }
  /// The axis along which the ray entered this block, and which way: 1 or -1.
  [[nodiscard]] std::size_t entryAxis() const { return entry_axis_; }
  [[nodiscard]] int entrySign() const { return sign_[entry_axis_]; }

 private:
  static constexpr double kNever = std::numeric_limits<double>::infinity();

  void crossFace(std::size_t axis) {
    entry_axis_ = axis;
    block_[axis] += sign_[axis];
    next_face_time_[axis] += time_per_block_[axis];
  }

  Block block_{};
  std::array<int, 3> sign_{};
  std::array<double, 3> time_per_block_{};
  std::array<double, 3> next_face_time_{kNever, kNever, kNever};
  double entry_time_ = 0;
  std::size_t entry_axis_ = 0;
};

}  // namespace earshot
