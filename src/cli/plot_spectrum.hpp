#pragma once

#include <array>
#include <complex>
#include <cstddef>
#include <vector>

namespace earshot::cli {

/// The spectrum of the latest frames of a stereo signal.
class Spectrum {
 public:
  static constexpr std::size_t kWindowFrames = 1024;
  /// From 0 Hz to below half the rate. A full-scale sine in both channels has a power of 1.
  using Powers = std::array<float, kWindowFrames / 2>;

  Spectrum();

  void push(float left, float right);
  [[nodiscard]] Powers powers() const;

 private:
  using Complex = std::complex<float>;

  std::vector<Complex> frames_;  ///< A ring, with left as the real part and right as the imaginary.
  std::size_t oldest_ = 0;
  std::vector<Complex> roots_;
};

}  // namespace earshot::cli
