#pragma once

namespace earshot {

/// A position, velocity (per second) or direction in node-space: +X right, +Y up, +Z forward.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend bool operator==(const Vec3&, const Vec3&) = default;
};

}  // namespace earshot
