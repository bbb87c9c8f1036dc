#include "render/mixer/mixer_renderer.hpp"

namespace earshot {

MixerRenderer::MixerRenderer(const Config& config)
    : rate_hz_(config.rate_hz),
      mixer_(rate_hz_, static_cast<std::size_t>(config.sources + config.crowd), Speakers::stereo),
      reverb_(rate_hz_) {
  if (config.limiter) limiter_.emplace(rate_hz_);
}

void MixerRenderer::setReverb(const Reverb& reverb) {
  if (reverb == sent_reverb_ || !reverb_changes_.push(reverb)) return;
  reverb_changes_.publish();
  sent_reverb_ = reverb;
}

void MixerRenderer::render(std::span<float> stereo) {
  reverb_changes_.drain([&](const Reverb& reverb) { reverb_.set(reverb); });
  float* left = mixer_.plane(kLeft);
  float* right = mixer_.plane(kRight);
  while (stereo.size() >= 2) {
    const std::size_t frames = std::min(stereo.size() / 2, kMaxMixFrames);
    mixer_.mix(frames);
    reverb_.process({mixer_.plane(kReverbSend), frames}, left, right);
    for (std::size_t i = 0; i < frames; ++i) {
      stereo[2 * i] = left[i];
      stereo[2 * i + 1] = right[i];
    }
    if (limiter_) limiter_->process(stereo.first(2 * frames));
    stereo = stereo.subspan(2 * frames);
  }
  std::fill(stereo.begin(), stereo.end(), 0.0F);
}

}  // namespace earshot
