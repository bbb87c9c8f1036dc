#include "earshot/pull_sound_manager.hpp"

#include "manager/manager_thread.hpp"
#include "manager/pcm16.hpp"
#include "manager/threaded_core.hpp"
#include "render/openal/openal_panner.hpp"

namespace earshot {
namespace {

/// OpenAL needs blocks of one size. Short ones keep the host's callbacks even.
constexpr double kBlockSeconds = 256.0 / 48000;

std::unique_ptr<Renderer> makeRenderer(Core& core) {
  const Config& config = core.config();
  const OutputRequest request{config.rate_hz, config.speakers, config.hrtf == Hrtf::on,
                              kBlockSeconds};
  if (needsOpenAL(request)) return makeRendererOrStereo(config, request, core.log());
  return std::make_unique<Renderer>(config, RenderFormat{config.rate_hz, config.rate_hz},
                                    request.pace);
}

}  // namespace

/// Ticks the engine on a thread of its own, so that the host's callback only has to mix.
class PullOutput {
 public:
  explicit PullOutput(Core& core)
      : renderer_(makeRenderer(core)),
        thread_(core, {[] {}, [this, &core] { tick(core); }, [] {}}) {}

  void render(std::span<float> samples) { renderer_->render(samples); }

 private:
  void tick(Core& core) {
    MixerControl& mixer = renderer_->control();
    core.tick(&mixer, [&](std::int64_t frame) { return toSeconds(frame, mixer.rateHz()); });
  }

  const std::unique_ptr<Renderer> renderer_;
  ManagerThread thread_;
};

PullSoundManager::PullSoundManager(const Config& config)
    : SoundManager(makeThreadedCore(config)), output_(std::make_unique<PullOutput>(core())) {}

PullSoundManager::~PullSoundManager() = default;

void PullSoundManager::render(std::span<float> samples) noexcept { output_->render(samples); }

void PullSoundManager::render(std::span<std::int16_t> samples) noexcept {
  renderPcm16(samples, [&](std::span<float> block) { render(block); });
}

}  // namespace earshot
