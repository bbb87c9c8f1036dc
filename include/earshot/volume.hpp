#pragma once

#include <algorithm>
#include <cmath>

namespace earshot {

/// 0 dB is a gain of 1, and -6 dB about a half.
[[nodiscard]] inline float decibelsToGain(float decibels) { return std::pow(10.0F, decibels / 20); }

/// A gain of 0 gives minus infinity.
[[nodiscard]] inline float gainToDecibels(float gain) { return 20 * std::log10(gain); }

/// The gain for a volume slider from 0 to 1. A cube follows loudness, and still reaches silence.
[[nodiscard]] inline float sliderToGain(float slider) {
  return std::pow(std::clamp(slider, 0.0F, 1.0F), 3.0F);
}

/// The slider position that gives `gain`.
[[nodiscard]] inline float gainToSlider(float gain) {
  return std::cbrt(std::clamp(gain, 0.0F, 1.0F));
}

}  // namespace earshot
