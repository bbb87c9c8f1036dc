#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "synth/graph.hpp"

namespace earshot::synth {

inline constexpr float kRateHz = kGraphRateHz;
inline constexpr float kNyquistHz = kRateHz / 2;
inline constexpr float kPi = std::numbers::pi_v<float>;

/// What is left of a sound after its decay time: -60 dB.
inline constexpr double kDecayed = 0.001;

/// Anything smaller becomes zero. The product of two larger numbers is not yet denormal, and
/// denormals slow some processors a hundredfold.
inline constexpr float kTiny = 1e-15F;

inline float flushTiny(float value) { return std::abs(value) < kTiny ? 0 : value; }

/// A time in whole frames; a negative time is none.
inline std::int64_t framesIn(double seconds) {
  return std::llround(std::max(seconds, 0.0) * kGraphRateHz);
}

/// sin(2 pi x) for x from 0 to 1, within 1e-6. Unlike std::sin it is inlined and vectorized.
inline float sineOfTurns(float turns) {
  const float centred = 0.5F - turns;
  const float folded = 0.25F - std::abs(0.25F - std::abs(centred));
  const float x = 2 * kPi * std::copysign(folded, centred);
  const float xx = x * x;
  float series = -1 / 39916800.0F;
  series = series * xx + 1.0F / 362880;
  series = series * xx - 1.0F / 5040;
  series = series * xx + 1.0F / 120;
  series = series * xx - 1.0F / 6;
  return x + x * xx * series;
}

}  // namespace earshot::synth
