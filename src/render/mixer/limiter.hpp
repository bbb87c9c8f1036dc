#pragma once

#include <span>
#include <vector>

namespace earshot {

/// Keeps audio within full scale by turning it down just ahead of each peak. Audio that never
/// gets there passes unchanged. One thread; it allocates only when it is made.
class Limiter {
 public:
  Limiter(int rate_hz, std::size_t channels);

  /// By how much the output lags.
  [[nodiscard]] std::size_t latencyFrames() const { return 2 * segment_frames_; }
  /// In place, on interleaved frames.
  void process(std::span<float> samples);

 private:
  void planNextSegment();

  const std::size_t channels_;
  // The gain moves in a straight line over each segment, to a value that suits the next one too.
  const std::size_t segment_frames_;
  std::vector<float> delayed_;  ///< A ring of two segments.
  std::size_t position_ = 0;    ///< In frames.
  float previous_peak_ = 0;
  float gain_ = 1;
  float end_gain_ = 1;
  int held_segments_ = 0;
};

}  // namespace earshot
