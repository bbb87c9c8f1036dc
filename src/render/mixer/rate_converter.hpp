#pragma once

#include "render/mixer/mix_context.hpp"

namespace earshot {

/// Changes the sample rate of a stereo stream, band-limited and without shifting it in time. One
/// thread; it allocates only when it is made.
class RateConverter {
 public:
  RateConverter(int from_hz, int to_hz);

  /// Takes at most kMaxMixFrames, interleaved. Returns the frames that they complete, which last
  /// until the next call.
  [[nodiscard]] std::span<float> convert(std::span<const float> stereo);

 private:
  const Kernels kernels_ = chooseKernels();
  const std::uint64_t step_;
  SincFilters filters_;
  std::array<std::vector<float>, 2> inputs_;  ///< From the filter's reach before the position.
  std::uint64_t position_ = 0;
  std::vector<float> channel_;
  std::vector<float> output_;
};

}  // namespace earshot
