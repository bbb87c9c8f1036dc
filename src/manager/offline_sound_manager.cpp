#include "earshot/offline_sound_manager.hpp"

#include "library/load_service.hpp"
#include "manager/core.hpp"
#include "manager/pcm16.hpp"
#include "render/mixer/mixer_renderer.hpp"
#include "render/openal/openal_renderer.hpp"

namespace earshot {

/// Ticks and renders in fixed blocks, so that the samples do not depend on how they are asked for.
class OfflineOutput {
 public:
  OfflineOutput(Core& core, RendererKind kind) : core_(core), rate_hz_(core.config().rate_hz) {
    const Config& config = core.config();
    if (kind == RendererKind::mixer) {
      use(std::make_unique<MixerRenderer>(config));
    } else {
      use(std::make_unique<OpenALRenderer>(
          AlDevice::Settings{
              .is_loopback = true, .loopback_rate_hz = rate_hz_, .hrtf = config.hrtf},
          config));
    }
  }

  void render(std::span<float> stereo) {
    while (!stereo.empty()) {
      if (used_samples_ >= block_.size()) renderBlock();
      const std::size_t count = std::min(stereo.size(), block_.size() - used_samples_);
      std::copy_n(&block_[used_samples_], count, stereo.begin());
      used_samples_ += count;
      stereo = stereo.subspan(count);
    }
  }

 private:
  template <class Concrete>
  void use(std::unique_ptr<Concrete> renderer) {
    // Leaving out the renderer's latency puts a sound on the very frame it was scheduled for.
    used_samples_ = block_.size() + 2 * renderer->latencyFrames();
    render_ = [&concrete = *renderer](std::span<float> block) { concrete.render(block); };
    renderer_ = std::move(renderer);
  }

  void renderBlock() {
    core_.tick(renderer_.get(), [&](std::int64_t) { return toSeconds(frames_, rate_hz_); });
    render_(block_);
    used_samples_ -= block_.size();
    frames_ += std::ssize(block_) / 2;
    // A question may run the next calls early; they must find the time of the next tick.
    core_.ask([&](Engine& engine) { engine.advance(toSeconds(frames_, rate_hz_)); });
  }

  Core& core_;
  const int rate_hz_;
  std::unique_ptr<Renderer> renderer_;
  std::function<void(std::span<float>)> render_;
  std::vector<float> block_ =
      std::vector<float>(2 * static_cast<std::size_t>(rampFrames(rate_hz_)));
  std::size_t used_samples_ = 0;
  std::int64_t frames_ = 0;
};

namespace {

std::unique_ptr<Core> makeCore(Config config) {
  config.seed = config.seed.value_or(0);
  return std::make_unique<Core>(config, [](auto) { return std::make_unique<InlineLoader>(); });
}

}  // namespace

OfflineSoundManager::OfflineSoundManager(RendererKind renderer, const Config& config)
    : SoundManager(makeCore(config)), output_(std::make_unique<OfflineOutput>(core(), renderer)) {}

OfflineSoundManager::~OfflineSoundManager() = default;

void OfflineSoundManager::render(std::span<float> stereo) { output_->render(stereo); }

void OfflineSoundManager::render(std::span<std::int16_t> stereo) {
  renderPcm16(stereo, [&](std::span<float> block) { render(block); });
}

}  // namespace earshot
