#include "manager/device_relay.hpp"

#include <deque>
#include <thread>

#include "base/platform.hpp"
#include "manager/tick_timer.hpp"

namespace earshot {
namespace {

/// Mixing a longer period in one piece would make the engine's clock, and so every fade, jump.
constexpr double kLongPeriodSeconds = 0.03;
/// A queue must never run out exactly, and OpenAL's resampler looks this far ahead.
constexpr std::size_t kLookaheadFrames = 64;
/// A device may take its next period early, and a busy machine may hold our thread up, so mixing
/// that takes this share of real time needs one more period in the queue.
constexpr double kHeavyLoad = 0.03;
/// OpenAL's buffer is three periods long by default.
constexpr double kTrialSparePeriods = 2;
constexpr double kTrialSeconds = 0.25;

/// A source whose channels go straight to the speakers. Make and destroy it within a Scope.
class RelaySource {
 public:
  RelaySource(const AlDevice& device, const RenderFormat& format) {
    constexpr ALint kRemixUnmatchedChannels = 2;
    alGenSources(1, &name_);
    // Plain direct channels are silent on a mono device, and plain stereo does not need them.
    const bool is_direct = device.hasHrtf() || format.speakers != SpeakerLayout::stereo;
    alSourcei(name_, AL_DIRECT_CHANNELS_SOFT,
              alIsExtensionPresent("AL_SOFT_direct_channels_remix") ? kRemixUnmatchedChannels
                                                                    : ALint{is_direct});
    // The rates differ only if the device has changed during a capture. The last is the best.
    if (format.rate_hz != device.rateHz())
      alSourcei(name_, AL_SOURCE_RESAMPLER_SOFT, alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1);
  }
  RelaySource(const RelaySource&) = delete;
  RelaySource& operator=(const RelaySource&) = delete;
  ~RelaySource() {
    alDeleteSources(1, &name_);
    for (const ALuint buffer : buffers_) alDeleteBuffers(1, &buffer);
  }

  [[nodiscard]] ALuint name() const { return name_; }
  [[nodiscard]] ALint integer(ALenum what) const {
    ALint value = 0;
    alGetSourcei(name_, what, &value);
    return value;
  }
  /// It goes with the source.
  [[nodiscard]] ALuint makeBuffer() {
    alGenBuffers(1, &buffers_.emplace_back());
    return buffers_.back();
  }

 private:
  ALuint name_ = 0;
  std::vector<ALuint> buffers_;
};

/// OpenAL's thread asks for each period as it mixes it.
class CallbackRelay final : public DeviceRelay {
 public:
  CallbackRelay(const AlDevice& device, const RenderFormat& format, Client client)
      : device_(device),
        client_(std::move(client)),
        period_seconds_(device.periodSeconds()),
        samples_per_second_(format.rate_hz * channelCount(format.speakers)),
        silent_samples_(kLookaheadFrames *
                        static_cast<std::size_t>(channelCount(format.speakers))) {
    using SetCallback = void(AL_APIENTRY*)(ALuint buffer, ALenum format, ALsizei rate_hz,
                                           decltype(&fill) callback, void* user);
    const AlDevice::Scope scope(device);
    const ALuint buffer = source_.emplace(device, format).makeBuffer();
    alFunction<SetCallback>("alBufferCallbackSOFT")(buffer, alFormatOf(format.speakers),
                                                    format.rate_hz, fill, this);
    alSourcei(source_->name(), AL_BUFFER, static_cast<ALint>(buffer));
    ++handovers_;
    alSourcePlay(source_->name());
  }

  // OpenAL makes no callback for a source once it has been stopped.
  ~CallbackRelay() override {
    const AlDevice::Scope scope(device_);
    alSourceStop(source_->name());
    ++handovers_;
    source_.reset();
  }

  [[nodiscard]] double delaySeconds() const override { return period_seconds_; }

 private:
  static ALsizei AL_APIENTRY fill(void* user, void* samples, ALsizei bytes) noexcept {
    ++handovers_;
    auto& self = *static_cast<CallbackRelay*>(user);
    self.render({static_cast<float*>(samples), static_cast<std::size_t>(bytes) / sizeof(float)});
    ++handovers_;
    return bytes;
  }

  void render(std::span<float> out) {
    const auto began = WallClock::now();
    // OpenAL's first call asks for its lookahead too, which must not cost a whole block of delay.
    const std::size_t silent = std::min(out.size(), silent_samples_);
    silent_samples_ -= silent;
    std::fill_n(out.begin(), silent, 0.0F);
    client_.render(out.subspan(silent));

    // OpenAL reports no underrun, but a device has only about two periods in hand.
    const double seconds = static_cast<double>(out.size()) / samples_per_second_;
    behind_seconds_ = std::max(0.0, behind_seconds_ + secondsSince(began) - seconds);
    if (behind_seconds_ < 2 * period_seconds_) return;
    behind_seconds_ = 0;
    client_.note_underrun();
  }

  const AlDevice& device_;
  const Client client_;
  const double period_seconds_;
  const double samples_per_second_;
  std::optional<RelaySource> source_;
  std::size_t silent_samples_;
  double behind_seconds_ = 0;
  /// Orders the mixing thread's work with ours where a sanitizer can see it. It is static, since
  /// its own construction would need that order too.
  static inline std::atomic<unsigned> handovers_ = 0;
};

/// A thread of ours keeps one period queued, and more for a while under heavy load, after waking
/// late, or after an underrun.
class QueueRelay final : public DeviceRelay {
 public:
  QueueRelay(const AlDevice& device, const RenderFormat& format, Client client,
             std::optional<double> last_delay_seconds)
      : device_(device),
        format_(format),
        client_(std::move(client)),
        period_seconds_(device.periodSeconds()),
        spare_seconds_(std::max(0.0, last_delay_seconds.value_or(0) - 2 * period_seconds_)),
        is_on_trial_(!last_delay_seconds),
        thread_([this] { run(); }) {}

  ~QueueRelay() override {
    is_stopping_ = true;
    timer_.wake();
    thread_.join();
  }

  [[nodiscard]] double delaySeconds() const override {
    return 2 * period_seconds_ + spareSeconds();
  }

 private:
  struct Queued {
    ALuint buffer = 0;
    std::int64_t frames = 0;
  };

  void run() {
    constexpr double kWakeSeconds = 0.004;
    constexpr auto kLeastSleep = std::chrono::microseconds(200);
    nameThread("earshot-mix");
    raiseThreadPriority();
    const AlDevice::Scope scope(device_);
    RelaySource source(device_, format_);
    // The queue begins as silence, so that the mixer's clock does not jump.
    for (const auto wanted = wantedFrames() + std::int64_t{kLookaheadFrames / 2};
         ahead_frames_ < wanted;)
      ahead_frames_ += append(source, std::min(blockFrames(), wanted - ahead_frames_), false);
    alSourcePlay(source.name());
    while (!is_stopping_) {
      // A thread of real-time priority that never blocks may be killed.
      std::this_thread::sleep_for(kLeastSleep);
      const auto slept_at = WallClock::now();
      timer_.sleep(kWakeSeconds);
      if (secondsSince(slept_at) > 2 * kWakeSeconds) keepSpare(period_seconds_);
      const std::int64_t ahead = framesAhead(source);
      if (source.integer(AL_SOURCE_STATE) == AL_PLAYING) {
        noteTaken(ahead_frames_ - ahead);
        topUp(source, ahead);
      } else if (device_.isConnected()) {
        lengthenQueue();
        restart(source);
      }
    }
  }

  /// Takes back the buffers that have been played, and says how much is left.
  std::int64_t framesAhead(const RelaySource& source) {
    for (ALint played = source.integer(AL_BUFFERS_PROCESSED); played > 0; --played) {
      alSourceUnqueueBuffers(source.name(), 1, &spare_buffers_.emplace_back());
      played_frames_ += queue_.front().frames;
      queue_.pop_front();
      taken_at_ = WallClock::now();
    }
    std::int64_t frames = queue_.empty() ? 0 : -offsetInFirstBuffer();
    for (const Queued& queued : queue_) frames += queued.frames;
    return frames;
  }

  // AL_SAMPLE_OFFSET would say, but it spins while OpenAL's thread is mixing. If ours, with its
  // higher priority, has just taken that thread's core, both then stand still for 100 ms. So this
  // counts on the device taking whole periods, and where that does not fit, assumes the worst.
  [[nodiscard]] std::int64_t offsetInFirstBuffer() const {
    const std::int64_t period = toFrames(period_seconds_, format_.rate_hz);
    const std::int64_t frames = queue_.front().frames;
    const std::int64_t offset = (played_frames_ + frames - 1) / period * period - played_frames_;
    return offset >= 0 ? offset : frames;
  }

  [[nodiscard]] std::int64_t wantedFrames() const {
    // A long period is mixed bit by bit while the one before it waits in the queue.
    const double next_period = period_seconds_ > kLongPeriodSeconds
                                   ? std::min(period_seconds_, secondsSince(taken_at_))
                                   : 0;
    return toFrames(period_seconds_ + next_period + spareSeconds(), format_.rate_hz) +
           std::int64_t{kLookaheadFrames / 2};
  }

  void topUp(RelaySource& source, std::int64_t ahead) {
    if (secondsSince(lengthened_at_) > calm_seconds_) {
      lengthened_at_ = WallClock::now();
      spare_seconds_ = std::max(0.0, spare_seconds_ - period_seconds_);
    }
    for (std::int64_t wanted = wantedFrames(); ahead < wanted && !is_stopping_;) {
      const auto began = WallClock::now();
      ahead += append(source, blockFrames(), true);
      if (secondsSince(began) < kHeavyLoad * toSeconds(blockFrames(), format_.rate_hz)) continue;
      keepSpare(period_seconds_);
      wanted = wantedFrames();
    }
    ahead_frames_ = ahead;
  }

  void keepSpare(double seconds) {
    if (spare_seconds_ > seconds) return;
    lengthened_at_ = WallClock::now();
    spare_seconds_ = seconds;
  }

  [[nodiscard]] double spareSeconds() const {
    return std::max(spare_seconds_.load(), is_on_trial_ ? kTrialSparePeriods * period_seconds_ : 0);
  }

  // A device that has taken several periods at once will do so again.
  void noteTaken(std::int64_t frames) {
    const double periods = std::round(toSeconds(frames, format_.rate_hz) / period_seconds_);
    if (periods > 1) keepSpare(std::min(kTrialSparePeriods, periods - 1) * period_seconds_);
    taken_seconds_ += toSeconds(frames, format_.rate_hz);
    if (taken_seconds_ > kTrialSeconds) is_on_trial_ = false;
  }

  // The device takes whole periods, so only a whole one more helps.
  void lengthenQueue() {
    constexpr double kMaxSpareSeconds = 0.25;
    client_.note_underrun();
    lengthened_at_ = WallClock::now();
    calm_seconds_ *= 2;
    spare_seconds_ = std::min(kMaxSpareSeconds, 2 * spare_seconds_ + period_seconds_);
  }

  // A source that has run dry would play its whole queue again.
  void restart(RelaySource& source) {
    alSourceRewind(source.name());
    alSourcei(source.name(), AL_BUFFER, 0);
    for (; !queue_.empty(); queue_.pop_front()) spare_buffers_.push_back(queue_.front().buffer);
    played_frames_ = 0;
    topUp(source, 0);
    alSourcePlay(source.name());
  }

  [[nodiscard]] std::int64_t blockFrames() const {
    return static_cast<std::int64_t>(format_.block_frames) * format_.rate_hz / format_.mix_rate_hz;
  }

  std::int64_t append(RelaySource& source, std::int64_t frames, bool is_mixed) {
    samples_.assign(static_cast<std::size_t>(frames * channelCount(format_.speakers)), 0);
    if (is_mixed) client_.render(samples_);
    if (spare_buffers_.empty()) spare_buffers_.push_back(source.makeBuffer());
    const ALuint buffer = queue_.emplace_back(Queued{spare_buffers_.back(), frames}).buffer;
    spare_buffers_.pop_back();
    alBufferData(buffer, alFormatOf(format_.speakers), samples_.data(),
                 static_cast<ALsizei>(samples_.size() * sizeof(float)), format_.rate_hz);
    alSourceQueueBuffers(source.name(), 1, &buffer);
    return frames;
  }

  const AlDevice& device_;
  const RenderFormat format_;
  const Client client_;
  const double period_seconds_;
  std::atomic<double> spare_seconds_;
  /// For its first moments, the device is expected to take its whole buffer at once, as some do.
  std::atomic<bool> is_on_trial_;
  std::atomic<bool> is_stopping_ = false;
  TickTimer timer_;

  // The thread's own.
  std::deque<Queued> queue_;
  std::vector<ALuint> spare_buffers_;
  std::vector<float> samples_;
  std::int64_t ahead_frames_ = 0;   ///< After the last top-up.
  std::int64_t played_frames_ = 0;  ///< Of the buffers taken back since the source was started.
  double taken_seconds_ = 0;
  WallClock::time_point taken_at_ = WallClock::now();
  WallClock::time_point lengthened_at_ = WallClock::now();
  double calm_seconds_ = 30;  ///< Without an underrun, before the queue is shortened again.
  std::thread thread_;
};

}  // namespace

std::unique_ptr<DeviceRelay> DeviceRelay::start(const AlDevice& device, const RenderFormat& format,
                                                Client client,
                                                std::optional<double> last_delay_seconds) {
  const AlDevice::Scope scope(device);
  if (alIsExtensionPresent("AL_SOFT_callback_buffer") &&
      device.periodSeconds() <= kLongPeriodSeconds)
    return std::make_unique<CallbackRelay>(device, format, std::move(client));
  return std::make_unique<QueueRelay>(device, format, std::move(client), last_delay_seconds);
}

}  // namespace earshot
