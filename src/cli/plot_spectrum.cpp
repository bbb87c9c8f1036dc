#include "cli/plot_spectrum.hpp"

#include <numbers>

namespace earshot::cli {

Spectrum::Spectrum() : frames_(kWindowFrames) {
  for (std::size_t i = 0; i < kWindowFrames; ++i) {
    const float turns = static_cast<float>(i) / kWindowFrames;
    roots_.push_back(std::polar(1.0F, -2 * std::numbers::pi_v<float> * turns));
  }
}

void Spectrum::push(float left, float right) {
  frames_[oldest_] = {left, right};
  oldest_ = (oldest_ + 1) % kWindowFrames;
}

Spectrum::Powers Spectrum::powers() const {
  constexpr std::size_t kHalf = kWindowFrames / 2;
  std::vector<Complex> bins(kWindowFrames);
  for (std::size_t i = 0; i < kWindowFrames; ++i) {
    const float hann = (1 - roots_[i].real()) / kHalf;
    bins[i] = hann * frames_[(oldest_ + i) % kWindowFrames];
  }

  // Stockham's FFT, which needs no reordering.
  std::vector<Complex> next(kWindowFrames);
  for (std::size_t stride = 1; stride < kWindowFrames; stride *= 2) {
    for (std::size_t i = 0; i < kHalf; ++i) {
      const std::size_t group = i & ~(stride - 1);
      next[i + group] = bins[i] + bins[i + kHalf];
      next[i + group + stride] = (bins[i] - bins[i + kHalf]) * roots_[group];
    }
    bins.swap(next);
  }

  // A bin and its mirror image hold the two channels' powers between them, whatever their phases.
  Powers result{};
  for (std::size_t i = 0; i < kHalf; ++i) {
    result[i] = (std::norm(bins[i]) + std::norm(bins[(kWindowFrames - i) % kWindowFrames])) / 4;
  }
  return result;
}

}  // namespace earshot::cli
