#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace earshot {

/// One frame, on a 32.32 fixed-point cursor.
inline constexpr std::uint64_t kOneFrame = std::uint64_t{1} << 32;
/// Kernels may touch this many samples beyond the ends of every array, but change none there that
/// they add to.
inline constexpr std::size_t kKernelMargin = 16;

/// The frames that cubic interpolation needs on either side of those that it passes over.
inline constexpr std::int64_t kCubicReach = 3;

/// Frames to interpolate. Output i lies `fraction + i × step` past `samples[0]`.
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
  float* samples;
  float gain;
  float slope;
};

/// y[n] = b0 x[n] + b1 x[n-1] + b2 x[n-2] - a1 y[n-1] - a2 y[n-2]
struct Biquad {
  float b0 = 1, b1 = 0, b2 = 0, a1 = 0, a2 = 0;
};

struct BiquadHistory {
  float x1 = 0, x2 = 0, y1 = 0, y2 = 0;
};

/// Filters have a multiple of this many taps, so that they fill whole vectors.
inline constexpr std::size_t kTapMultiple = 8;

/// A polyphase low-pass filter.
struct SincFilter {
  /// Positions between two phases have this many bits, which leaves room for the largest step.
  static constexpr int kPhaseBits = 18;

  /// For each phase, its taps, and then how far each changes for the least of those bits.
  const float* table = nullptr;
  std::uint32_t taps = 0;
  std::uint32_t phases = 0;

  [[nodiscard]] std::int64_t reach() const { return taps / 2; }
};

/// An impulse response for each ear, without the silence before it.
struct BinauralFilter {
  std::array<const float*, 2> responses{};
  std::array<std::size_t, 2> delays{};
  std::size_t taps = 0;
};

/// `convolve` works on this many frames at a time.
inline constexpr std::size_t kConvolutionStride = 64;

/// The mixer's inner loops, for one instruction set.
struct Kernels {
  void (*resample_sinc)(const Resampling& in, const SincFilter& filter, float* out);
  /// These four interpolate with a cubic.
  void (*resample)(const Resampling& in, float* out);
  void (*add_to_one)(const Resampling& in, const Send& send);
  void (*add_to_two)(const Resampling& in, const Send& first, const Send& second);
  void (*add_to_three)(const Resampling& in, const Send& first, const Send& second,
                       const Send& third);
  /// Overwrites the two samples before `in`, and one before `out`.
  void (*filter)(const Biquad& biquad, BiquadHistory& history, float* in, float* out,
                 std::size_t frames);
  /// Adds the whole response to `frames` of input, which is longer by the filter's delay and taps,
  /// to both ears. It reads `taps` zeros before the input, and those and a stride after it.
  void (*convolve)(const BinauralFilter& filter, const float* in, std::size_t frames,
                   std::array<float*, 2> ears);
  const char* target;
};

/// The best that this processor runs.
[[nodiscard]] Kernels chooseKernels();

}  // namespace earshot
