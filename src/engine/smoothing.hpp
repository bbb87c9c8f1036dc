#pragma once

#include <cmath>

namespace earshot {

/// The share of the way to its target that a value goes in this time.
[[nodiscard]] inline float shareAfter(double elapsed_seconds, double smoothing_seconds) {
  return static_cast<float>(1 - std::exp(-elapsed_seconds / smoothing_seconds));
}

/// Goes a share of the way, and all of it once it is near.
inline void approach(float& value, float target, float share) {
  value = std::abs(target - value) < 1e-3F * std::abs(target) + 1e-5F
              ? target
              : value + (target - value) * share;
}

}  // namespace earshot
