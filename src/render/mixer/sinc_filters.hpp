#pragma once

#include <array>
#include <vector>

#include "render/mixer/kernel.hpp"

namespace earshot {

/// Kaiser-windowed sinc filters for band-limited resampling. Each passes up to 0.8 of the lower
/// Nyquist frequency within 0.4 dB, and is 62 dB down from 1.2. Above a step of 1 the filter must
/// widen with the step, so there are eight for each octave, made when they are first needed.
///
/// One thread prepares them. Another may use those for any step that it has since been sent.
class SincFilters {
 public:
  /// No filter reaches farther to either side.
  static constexpr std::int64_t kMaxReach = 2048;

  /// Makes the filters for all steps up to this one.
  void prepare(std::uint64_t step) {
    if (step > prepared_step_) extend(step);
  }
  [[nodiscard]] const SincFilter& forStep(std::uint64_t step) const {
    return filters_[indexOf(step)];
  }

 private:
  /// Up to a step of 197: a file at 384 kHz, at pitch 4, into 8 kHz.
  static constexpr std::size_t kCount = 62;

  /// Aligned, as a load that spans two cache lines costs twice as much.
  struct alignas(64) Taps {
    std::array<float, 2 * kTapMultiple> weights;
  };

  [[nodiscard]] static std::size_t indexOf(std::uint64_t step);
  void extend(std::uint64_t step);

  std::array<SincFilter, kCount> filters_{};
  std::vector<std::vector<Taps>> tables_;
  std::uint64_t prepared_step_ = 0;
};

}  // namespace earshot
