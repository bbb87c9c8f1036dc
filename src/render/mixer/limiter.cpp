#include "render/mixer/limiter.hpp"

#include <algorithm>
#include <cmath>

namespace earshot {
namespace {

constexpr int kSegmentsPerSecond = 1500;
/// Longer than a cycle of the lowest note, so that the gain does not follow the waveform.
constexpr int kHoldSegments = kSegmentsPerSecond / 25;
/// About 45 dB a second.
constexpr float kReleasePerSegment = 1.0035F;

}  // namespace

Limiter::Limiter(int rate_hz)
    : segment_frames_(static_cast<std::size_t>(rate_hz / kSegmentsPerSecond)),
      delayed_(2 * latencyFrames()) {}

void Limiter::process(std::span<float> stereo) {
  while (stereo.size() >= 2) {
    const std::size_t into_segment = position_ % segment_frames_;
    const std::size_t frames = std::min(stereo.size() / 2, segment_frames_ - into_segment);
    const std::span piece = stereo.first(2 * frames);
    std::swap_ranges(piece.begin(), piece.end(), &delayed_[2 * position_]);
    if (gain_ < 1 || end_gain_ < 1) {
      const float slope = (end_gain_ - gain_) / static_cast<float>(segment_frames_);
      const auto first = static_cast<int>(into_segment);
      for (int i = 0; i < static_cast<int>(piece.size()); ++i) {
        const int frame = first + i / 2;
        float& sample = piece[static_cast<std::size_t>(i)];
        sample = std::clamp(sample * (gain_ + slope * static_cast<float>(frame)), -1.0F, 1.0F);
      }
    }
    stereo = stereo.subspan(piece.size());
    position_ += frames;
    if (into_segment + frames == segment_frames_) planNextSegment();
  }
}

void Limiter::planNextSegment() {
  float newest_peak = 0;
  for (std::size_t i = 2 * (position_ - segment_frames_); i < 2 * position_; ++i) {
    newest_peak = std::max(newest_peak, std::abs(delayed_[i]));
  }
  position_ %= latencyFrames();
  const float allowed = 1 / std::max({1.0F, previous_peak_, newest_peak});
  previous_peak_ = newest_peak;

  gain_ = end_gain_;
  const float released = gain_ * kReleasePerSegment;
  held_segments_ =
      allowed < released && allowed < 1 ? kHoldSegments : std::max(0, held_segments_ - 1);
  end_gain_ = std::min(allowed, held_segments_ > 0 ? gain_ : released);
}

}  // namespace earshot
