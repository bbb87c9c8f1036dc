#include "manager/outlet.hpp"

#include "render/openal/openal_renderer.hpp"

namespace earshot {
namespace {

void tick(Core& core, AudioClock& clock, Renderer& renderer) {
  core.tick(&renderer, [&](std::int64_t frame) { return clock.follow(frame, renderer.rateHz()); });
}

class SilentOutlet final : public Outlet {
 public:
  void pump(Core& core, AudioClock& clock) override {
    core.tick(nullptr, [&](std::int64_t) { return clock.coast(); });
  }
  [[nodiscard]] const AlDevice* device() const override { return nullptr; }
};

class DeviceOutlet final : public Outlet {
 public:
  DeviceOutlet(const AlDevice::Settings& settings, const Config& config)
      : renderer_(settings, config) {}

  void pump(Core& core, AudioClock& clock) override { tick(core, clock, renderer_); }
  void dozeIfIdle(Core& core, AudioClock& clock) override {
    if (renderer_.hasBedsPlaying()) return;
    core.dozeIfIdle(kDozeAfterSeconds, kDozeSeconds,
                    [&] { return clock.follow(renderer_.device().clock(), renderer_.rateHz()); });
  }
  [[nodiscard]] const AlDevice* device() const override { return &renderer_.device(); }

 private:
  OpenALRenderer renderer_;
};

/// Plays finished stereo on a real device.
class Relay {
 public:
  explicit Relay(const AlDevice::Settings& settings)
      : device_({.name = settings.name, .hrtf = settings.hrtf, .limiter = false}) {
    const AlDevice::Scope scope(device_);
    stream_ = std::make_unique<AlStream>(device_);
    device_.setDirectChannels(stream_->source(), true);
  }
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  ~Relay() {
    const AlDevice::Scope scope(device_);
    stream_.reset();
  }

  [[nodiscard]] const AlDevice& device() const { return device_; }

  void play(std::span<const float> stereo, int rate_hz) {
    const AlDevice::Scope scope(device_);
    AlStream& stream = *stream_;
    const bool is_playing = stream.isPlaying();
    if (is_playing) {
      stream.reclaim();
    } else {
      stream.clear();
      alSourcef(stream.source(), AL_PITCH,
                static_cast<float>(rate_hz) / static_cast<float>(device_.rateHz()));
      stream.appendSilence(device_.safeQueueFrames(), 2);
    }
    stream.append(stereo, 2);
    if (!is_playing) alSourcePlay(stream.source());
  }

 private:
  AlDevice device_;
  std::unique_ptr<AlStream> stream_;
};

class CaptureOutlet final : public Outlet {
 public:
  CaptureOutlet(const std::optional<AlDevice::Settings>& settings, const Config& config,
                Capture& capture)
      : capture_(capture),
        relay_(settings ? std::make_unique<Relay>(*settings) : nullptr),
        renderer_(loopbackSettings(config), config),
        block_(2 * static_cast<std::size_t>(rampFrames(renderer_.rateHz()))) {}

  void pump(Core& core, AudioClock& clock) override {
    const double due_seconds = relay_
                                   ? toSeconds(relay_->device().clock(), relay_->device().rateHz())
                                   : secondsSince(opened_at_);
    if (!start_seconds_) start_seconds_ = due_seconds;
    while (*start_seconds_ + toSeconds(frames_, renderer_.rateHz()) <= due_seconds) {
      tick(core, clock, renderer_);
      renderer_.render(block_);
      frames_ += std::ssize(block_) / 2;
      // After a stall, relaying the backlog would leave the output late for good.
      const double late_seconds =
          due_seconds - *start_seconds_ - toSeconds(frames_, renderer_.rateHz());
      if (relay_ &&
          late_seconds < toSeconds(relay_->device().safeQueueFrames(), relay_->device().rateHz()))
        relay_->play(block_, renderer_.rateHz());
      capture_.write(block_, core.log());
    }
  }
  [[nodiscard]] const AlDevice* device() const override {
    return relay_ ? &relay_->device() : nullptr;
  }

 private:
  [[nodiscard]] AlDevice::Settings loopbackSettings(const Config& config) {
    // A file keeps its rate through a change of device.
    if (capture_.rate_hz == 0)
      capture_.rate_hz = relay_ ? relay_->device().rateHz() : config.rate_hz;
    return {.is_loopback = true,
            .loopback_rate_hz = capture_.rate_hz,
            .hrtf = relay_ && relay_->device().hasHrtf() ? Hrtf::on : Hrtf::off};
  }

  Capture& capture_;
  std::unique_ptr<Relay> relay_;
  OpenALRenderer renderer_;
  std::vector<float> block_;
  Alarm::Clock::time_point opened_at_ = Alarm::Clock::now();
  std::optional<double> start_seconds_;
  std::int64_t frames_ = 0;
};

}  // namespace

double AudioClock::follow(std::int64_t frame, int rate_hz) {
  const double seconds = toSeconds(frame, rate_hz);
  if (!origin_) origin_ = coast() - seconds;
  if (*origin_ + seconds > now_) {
    now_ = *origin_ + seconds;
    moved_at_ = Alarm::Clock::now();
  }
  return now_;
}

double AudioClock::coast() {
  const auto then = std::exchange(moved_at_, Alarm::Clock::now());
  return now_ += std::chrono::duration<double>(moved_at_ - then).count();
}

void Capture::write(std::span<const float> stereo, MessageLog& log) {
  constexpr std::uint64_t kFrameBytes = 2 * sizeof(float);
  if (has_ended) return;
  const std::uint64_t frames = std::min<std::uint64_t>(stereo.size() / 2, bytes_left / kFrameBytes);
  try {
    if (!writer) writer = std::make_unique<WavWriter>(path, rate_hz, 2);
    writer->write(stereo.first(2 * static_cast<std::size_t>(frames)));
    bytes_left -= frames * kFrameBytes;
  } catch (const std::exception& error) {
    log.add(std::string("the capture failed: ") + error.what());
    writer.reset();
    has_ended = true;
    return;
  }
  if (bytes_left >= kFrameBytes) return;
  log.add(toUtf8(path) + ": the capture has reached its size limit");
  finish(log);
}

void Capture::finish(MessageLog& log) {
  if (rate_hz == 0) rate_hz = Config{}.rate_hz;
  if (!writer) write({}, log);  // Even a capture of no time leaves a file.
  has_ended = true;
  try {
    if (writer) std::exchange(writer, nullptr)->finish();
  } catch (const std::exception& error) {
    log.add(std::string("the capture failed: ") + error.what());
  }
}

std::unique_ptr<Outlet> openSilentOutlet() { return std::make_unique<SilentOutlet>(); }

std::unique_ptr<Outlet> openDeviceOutlet(const AlDevice::Settings& settings, const Config& config) {
  return std::make_unique<DeviceOutlet>(settings, config);
}

std::unique_ptr<Outlet> openCaptureOutlet(const std::optional<AlDevice::Settings>& settings,
                                          const Config& config, Capture& capture) {
  return std::make_unique<CaptureOutlet>(settings, config, capture);
}

}  // namespace earshot
