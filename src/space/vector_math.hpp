#pragma once

#include <algorithm>
#include <cmath>

#include "earshot/vec3.hpp"

namespace earshot {

[[nodiscard]] inline Vec3 operator+(const Vec3& a, const Vec3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

[[nodiscard]] inline Vec3 operator-(const Vec3& a, const Vec3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

[[nodiscard]] inline Vec3 operator*(const Vec3& v, double scale) {
  return {v.x * scale, v.y * scale, v.z * scale};
}

[[nodiscard]] inline double dot(const Vec3& a, const Vec3& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

[[nodiscard]] inline Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

[[nodiscard]] inline double length(const Vec3& v) { return std::sqrt(dot(v, v)); }

/// Zero stays zero.
[[nodiscard]] inline Vec3 unitOf(const Vec3& v) { return v * (1 / std::max(length(v), 1e-9)); }

[[nodiscard]] inline bool isFinite(const Vec3& v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

}  // namespace earshot
