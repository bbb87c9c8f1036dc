#include "render/live_sound.hpp"

#include "base/timing.hpp"

namespace earshot {
namespace {

constexpr auto kTailFrames = static_cast<std::int64_t>(kTailSeconds * kGraphRateHz);

}  // namespace

const float* LiveSound::peek(std::int64_t frames) {
  float* samples = padded_.data() + kSamplePadding;
  if (frames <= buffered_) return samples;
  const std::span missing(samples + buffered_, samples + frames);
  const std::size_t computed = past_end_ > 0 ? 0 : player_.render(missing);
  if (computed > 0) last_sample_ = missing[computed - 1];
  for (float& sample : missing.subspan(computed)) {
    const std::int64_t left = std::max<std::int64_t>(0, kTailFrames - ++past_end_);
    sample = last_sample_ * static_cast<float>(left) / kTailFrames;
  }
  buffered_ = frames;
  return samples;
}

void LiveSound::advance(std::int64_t frames) {
  float* samples = padded_.data() + kSamplePadding;
  if (frames > 0) std::copy(samples + frames, samples + buffered_, samples);
  buffered_ -= frames;
  played_.store(playedFrames() + frames, std::memory_order_relaxed);
  has_ended_.store(past_end_ - buffered_ >= kTailFrames, std::memory_order_relaxed);
}

}  // namespace earshot
