#pragma once

namespace earshot {

/// The largest gain, rate or time that a call takes, which keeps all products finite.
inline constexpr double kMaxArgument = 1e9;

/// False for NaN too.
[[nodiscard]] inline bool isWithin(double value, double low, double high) {
  return value >= low && value <= high;
}

}  // namespace earshot
