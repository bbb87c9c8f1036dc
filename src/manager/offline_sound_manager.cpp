#include "earshot/offline_sound_manager.hpp"

#include "library/load_service.hpp"
#include "manager/core.hpp"
#include "manager/pcm16.hpp"
#include "render/openal/openal_panner.hpp"

namespace earshot {

namespace {

std::unique_ptr<Renderer> makeRenderer(const Config& config, RendererKind kind) {
  const OutputRequest request{config.rate_hz, config.speakers, config.hrtf == Hrtf::on,
                              kRampSeconds, Renderer::Pace::offline};
  if (kind == RendererKind::openal || needsOpenAL(request))
    return makeOpenALRenderer(config, request);
  return std::make_unique<Renderer>(config, formatFor(request), request.pace);
}

}  // namespace

/// Ticks and renders in fixed blocks, so that the samples do not depend on how they are asked for.
class OfflineOutput {
 public:
  OfflineOutput(Core& core, RendererKind kind)
      : core_(core),
        renderer_(makeRenderer(core.config(), kind)),
        samples_to_skip_(renderer_->channels() * renderer_->latencyFrames()) {}

  void render(std::span<float> out) {
    while (!out.empty()) {
      if (unread_.empty()) renderBlock();
      const std::size_t count = std::min(out.size(), unread_.size());
      std::copy_n(unread_.begin(), count, out.begin());
      unread_ = unread_.subspan(count);
      out = out.subspan(count);
    }
  }

 private:
  // At a high rate, a ramp and so a tick take several blocks.
  void renderBlock() {
    MixerControl& mixer = renderer_->control();
    if (blocks_until_tick_ == 0) {
      const auto block_frames = static_cast<std::int64_t>(renderer_->format().block_frames);
      blocks_until_tick_ = rampFrames(mixer.rateHz()) / block_frames;
      core_.tick(&mixer, [&](std::int64_t frame) { return toSeconds(frame, mixer.rateHz()); });
      // A question may run the next calls early; they must find the time of the next tick.
      const std::int64_t next_tick = mixer.clock() + blocks_until_tick_ * block_frames;
      core_.ask([&](Engine& engine) { engine.advance(toSeconds(next_tick, mixer.rateHz())); });
    }
    --blocks_until_tick_;
    unread_ = renderer_->renderBlock();
    // Leaving out the renderer's latency puts a sound on the very frame it was scheduled for.
    const std::size_t skipped = std::min(samples_to_skip_, unread_.size());
    unread_ = unread_.subspan(skipped);
    samples_to_skip_ -= skipped;
  }

  Core& core_;
  const std::unique_ptr<Renderer> renderer_;
  std::size_t samples_to_skip_;
  std::span<const float> unread_;
  std::int64_t blocks_until_tick_ = 0;
};

namespace {

std::unique_ptr<Core> makeCore(Config config) {
  config.seed = config.seed.value_or(0);
  return std::make_unique<Core>(config, Core::Ticker::caller,
                                [](auto) { return std::make_unique<InlineLoader>(); });
}

}  // namespace

OfflineSoundManager::OfflineSoundManager(RendererKind renderer, const Config& config)
    : SoundManager(makeCore(config)), output_(std::make_unique<OfflineOutput>(core(), renderer)) {}

OfflineSoundManager::~OfflineSoundManager() = default;

void OfflineSoundManager::render(std::span<float> samples) { output_->render(samples); }

void OfflineSoundManager::render(std::span<std::int16_t> samples) {
  renderPcm16(samples, [&](std::span<float> block) { render(block); });
}

}  // namespace earshot
