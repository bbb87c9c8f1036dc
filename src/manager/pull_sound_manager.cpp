#include "earshot/pull_sound_manager.hpp"

#include "manager/pcm16.hpp"
#include "manager/threaded_core.hpp"
#include "render/mixer/mixer_renderer.hpp"

namespace earshot {

/// Ticks the engine on a thread of its own, so that the host's callback only has to mix.
class PullOutput {
 public:
  explicit PullOutput(Core& core)
      : core_(core), renderer_(core.config()), thread_([this] { run(); }) {}
  PullOutput(const PullOutput&) = delete;
  PullOutput& operator=(const PullOutput&) = delete;

  ~PullOutput() {
    is_stopping_ = true;
    core_.alarm().ring();
    thread_.join();
  }

  void render(std::span<float> stereo) { renderer_.render(stereo); }

 private:
  void run() {
    while (!is_stopping_) {
      core_.tick(&renderer_,
                 [&](std::int64_t frame) { return toSeconds(frame, renderer_.rateHz()); });
      core_.alarm().sleep(kTickSeconds);
    }
  }

  Core& core_;
  MixerRenderer renderer_;
  std::atomic<bool> is_stopping_ = false;
  std::thread thread_;
};

PullSoundManager::PullSoundManager(const Config& config)
    : SoundManager(makeThreadedCore(config)), output_(std::make_unique<PullOutput>(core())) {}

PullSoundManager::~PullSoundManager() = default;

void PullSoundManager::render(std::span<float> stereo) noexcept { output_->render(stereo); }

void PullSoundManager::render(std::span<std::int16_t> stereo) noexcept {
  renderPcm16(stereo, [&](std::span<float> block) { render(block); });
}

}  // namespace earshot
