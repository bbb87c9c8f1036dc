#include "render/mixer/limiter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace earshot {
namespace {

constexpr int kSegmentsPerSecond = 1500;
/// Longer than a cycle of the lowest note, so that the gain does not follow the waveform.
constexpr int kHoldSegments = kSegmentsPerSecond / 25;
/// About 45 dB a second.
constexpr float kReleasePerSegment = 1.0035F;

/// At least 1. Floats of one sign are ordered like their bits, and this loop over those vectorizes.
float peakOf(std::span<const float> samples) {
  auto peak = std::bit_cast<std::int32_t>(1.0F);
  for (const float sample : samples)
    peak = std::max(peak, std::bit_cast<std::int32_t>(sample) & 0x7FFFFFFF);
  return std::bit_cast<float>(peak);
}

}  // namespace

Limiter::Limiter(int rate_hz, std::size_t channels)
    : channels_(channels),
      segment_frames_(static_cast<std::size_t>(rate_hz / kSegmentsPerSecond)),
      delayed_(channels * latencyFrames()) {}

void Limiter::process(std::span<float> samples) {
  while (!samples.empty()) {
    const std::size_t into_segment =
        position_ - (position_ < segment_frames_ ? 0 : segment_frames_);
    const std::span piece =
        samples.first(std::min(samples.size(), channels_ * (segment_frames_ - into_segment)));
    const std::size_t frames = piece.size() / channels_;
    std::swap_ranges(piece.begin(), piece.end(), &delayed_[channels_ * position_]);
    if (gain_ < 1 || end_gain_ < 1) {
      const float slope = (end_gain_ - gain_) / static_cast<float>(segment_frames_);
      for (std::size_t frame = 0; frame < frames; ++frame) {
        const float gain = gain_ + slope * static_cast<float>(into_segment + frame);
        for (float& sample : piece.subspan(channels_ * frame, channels_))
          sample = std::min(1.0F, std::max(-1.0F, sample * gain));
      }
    }
    samples = samples.subspan(piece.size());
    position_ += frames;
    if (into_segment + frames == segment_frames_) planNextSegment();
  }
}

void Limiter::planNextSegment() {
  const float newest_peak = peakOf(std::span(delayed_).subspan(
      channels_ * (position_ - segment_frames_), channels_ * segment_frames_));
  if (position_ == latencyFrames()) position_ = 0;
  const float allowed = 1 / std::max(previous_peak_, newest_peak);
  previous_peak_ = newest_peak;

  gain_ = end_gain_;
  const float released = gain_ * kReleasePerSegment;
  held_segments_ =
      allowed < released && allowed < 1 ? kHoldSegments : std::max(0, held_segments_ - 1);
  end_gain_ = std::min(allowed, held_segments_ > 0 ? gain_ : released);
}

}  // namespace earshot
