#include "cli/script.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <thread>
#include <vector>

#include "base/timing.hpp"
#include "cli/console.hpp"
#include "cli/terminal.hpp"

namespace earshot::cli {
namespace {

/// How often the command calls `step()`, as a game would once a frame.
constexpr double kStepSeconds = 0.016;

}  // namespace

void renderScript(OfflineSoundManager& sound, const Config& config, double seconds,
                  const Script& script, const Sink& sink) {
  const int rate_hz = config.rate_hz;
  const std::int64_t total_frames = toFrames(seconds, rate_hz);
  const std::int64_t step_frames = toFrames(kStepSeconds, rate_hz);
  Progress progress("Rendering");
  std::vector<float> samples;
  for (std::int64_t frame = 0; frame < total_frames;) {
    throwIfInterrupted();
    const double now = toSeconds(frame, rate_hz);
    const std::int64_t due_frame = toFrames(std::min(script(now), seconds), rate_hz);
    if (frame % step_frames == 0) sound.step();

    const std::int64_t next_step = frame - frame % step_frames + step_frames;
    const std::int64_t end = std::clamp(due_frame, frame + 1, next_step);
    samples.resize(static_cast<std::size_t>(channelCount(config.speakers) * (end - frame)));
    sound.render(samples);
    sink(samples);
    frame = end;
    progress.show(now / seconds);
  }
}

void playLive(SoundManager& sound, const std::function<bool(double seconds)>& frame) {
  constexpr std::chrono::milliseconds kPlayOut{150};
  const double start_seconds = sound.audioTime();
  while (!interrupted() && frame(sound.audioTime() - start_seconds)) {
    sound.step();
    std::this_thread::sleep_for(std::chrono::duration<double>(kStepSeconds));
  }
  sound.stopAll();
  sound.step();
  std::this_thread::sleep_for(kPlayOut);
}

}  // namespace earshot::cli
