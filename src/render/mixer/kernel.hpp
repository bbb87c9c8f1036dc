#pragma once

#include <cstddef>
#include <cstdint>

namespace earshot {

/// One frame, on a 32.32 fixed-point cursor.
inline constexpr std::uint64_t kOneFrame = std::uint64_t{1} << 32;
/// Kernels may touch this many samples beyond the ends of every array, but change none there that
/// they add to.
inline constexpr std::size_t kKernelMargin = 16;

/// Frames to interpolate. Output i lies `fraction + i × step` past `samples[1]`.
struct Resampling {
  const float* samples = nullptr;
  std::uint32_t fraction = 0;
  std::uint64_t step = kOneFrame;
  std::size_t frames = 0;
  /// The address of what is likely to be read next, to be fetched into the cache meanwhile.
  std::uintptr_t upcoming = 0;
};

/// Output i is added to `samples[i]`, times `gain + i × slope`.
struct Send {
  float* samples = nullptr;
  float gain = 0;
  float slope = 0;
};

/// y[n] = b0 x[n] + b1 x[n-1] + b2 x[n-2] - a1 y[n-1] - a2 y[n-2]
struct Biquad {
  float b0 = 1, b1 = 0, b2 = 0, a1 = 0, a2 = 0;
};

struct BiquadHistory {
  float x1 = 0, x2 = 0, y1 = 0, y2 = 0;
};

/// The mixer's inner loops, for one instruction set. Interpolation is cubic (Catmull-Rom).
struct Kernels {
  void (*resample)(const Resampling& in, float* out);
  void (*add_to_one)(const Resampling& in, const Send& send);
  void (*add_to_two)(const Resampling& in, const Send& first, const Send& second);
  /// Overwrites the two samples before `in` and before `out`.
  void (*filter)(const Biquad& biquad, BiquadHistory& history, float* in, float* out,
                 std::size_t frames);
  const char* target;
};

/// The best that this processor runs.
[[nodiscard]] Kernels chooseKernels();

}  // namespace earshot
