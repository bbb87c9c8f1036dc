#pragma once

#include <cmath>
#include <cstdlib>
#include <span>
#include <string_view>

/// Each fuzzer defines this. It may refuse its input with an Error, but with nothing else.
void fuzz(std::string_view input);

inline void require(bool holds) {
  if (!holds) std::abort();
}

inline void requireWithin(std::span<const float> samples, float limit) {
  for (const float sample : samples) require(std::abs(sample) <= limit);
}
