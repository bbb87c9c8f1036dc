#include "manager/device_stream.hpp"

#include "render/openal/openal_panner.hpp"

namespace earshot {
namespace {

/// About 10 ms, in a power of two of frames, as OpenAL's periods usually are.
double blockSecondsFor(int rate_hz) {
  return toSeconds(std::bit_floor(static_cast<unsigned>(rate_hz) / 80), rate_hz);
}

}  // namespace

double AudioClock::follow(std::int64_t frame, int rate_hz) {
  if (const double time = origin_ + toSeconds(frame, rate_hz); time > now_) {
    now_ = time;
    moved_at_ = WallClock::now();
  }
  return now_;
}

double AudioClock::coast(std::int64_t frame, int rate_hz) {
  const auto then = std::exchange(moved_at_, WallClock::now());
  now_ += std::chrono::duration<double>(moved_at_ - then).count();
  origin_ = now_ - toSeconds(frame, rate_hz);
  return now_;
}

DeviceStream::DeviceStream(Core& core, AudioClock& clock, CaptureTap& tap,
                           std::unique_ptr<AlDevice> device, SpeakerLayout speakers, int rate_hz)
    : core_(core),
      clock_(clock),
      tap_(tap),
      device_(std::move(device)),
      rate_hz_(rate_hz > 0 ? rate_hz
               : device_   ? device_->rateHz()
                           : core.config().rate_hz) {
  if (!device_) return;
  if (speakers == SpeakerLayout::automatic) speakers = device_->speakers();
  makeRenderer(device_->hasHrtf() ? SpeakerLayout::stereo : speakers, device_->hasHrtf());
  const RenderFormat& format = renderer_->format();
  info_ = {device_->name(), device_->rateHz(), format.hrtf, format.speakers};
}

DeviceStream::~DeviceStream() { dropRenderer(); }

void DeviceStream::makeRenderer(SpeakerLayout speakers, bool hrtf) {
  renderer_ = makeRendererOrStereo(
      core_.config(), {rate_hz_, speakers, hrtf, blockSecondsFor(rate_hz_)}, core_.log());
  speakers_ = speakersOf(renderer_->format().speakers);
}

void DeviceStream::dropRenderer() {
  relay_.reset();
  renderer_.reset();
  core_.ask([](Engine& engine) {
    engine.dropMixer();
    engine.setOutputClosed(false);
  });
}

void DeviceStream::render(std::span<float> out) {
  renderer_->render(out);
  tap_.write(out, speakers_);
}

void DeviceStream::tick(bool is_capturing) {
  if (!device_) return tickWithoutDevice(is_capturing);
  MixerControl& mixer = renderer_->control();
  const bool is_idle = core_.tick(&mixer, [&](std::int64_t frame) {
    return relay_ ? clock_.follow(frame, mixer.rateHz()) : clock_.coast(frame, mixer.rateHz());
  });
  if (!is_idle || is_capturing || !renderer_->isSilent()) {
    busy_at_ = WallClock::now();
    if (relay_) return;
    relay_ = DeviceRelay::start(
        *device_, renderer_->format(),
        {[this](std::span<float> out) { render(out); }, [this] { core_.noteUnderrun(); }},
        last_delay_seconds_);
  } else if (relay_ && secondsSince(busy_at_) > kRestAfterSeconds + relay_->delaySeconds()) {
    last_delay_seconds_ = relay_->delaySeconds();
    relay_.reset();
  }
}

// Nobody hears a capture without a device, so this thread can mix it, by the wall clock.
void DeviceStream::tickWithoutDevice(bool is_capturing) {
  if (!is_capturing) {
    if (renderer_) dropRenderer();
    core_.tick(nullptr, [&](std::int64_t) { return clock_.coast(); });
    return;
  }
  if (!renderer_) {
    makeRenderer(SpeakerLayout::stereo, false);
    clock_.coast();
    capture_began_ = WallClock::now();
  }
  MixerControl& mixer = renderer_->control();
  core_.tick(&mixer, [&](std::int64_t frame) { return clock_.follow(frame, rate_hz_); });
  const std::int64_t due_frame = toFrames(secondsSince(capture_began_), rate_hz_);
  while (mixer.clock() < due_frame) tap_.write(renderer_->renderBlock(), speakers_);
}

void DeviceStream::fadeOut(bool is_capturing) {
  // A ramp, and the periods that the device has in hand.
  constexpr double kRampOutSeconds = 0.05;
  core_.ask([](Engine& engine) { engine.setOutputClosed(true); });
  if (!isMixing() || isLost() || renderer_->isSilent()) return;
  const double seconds = kRampOutSeconds + (relay_ ? relay_->delaySeconds() : 0);
  for (const auto began = WallClock::now(); secondsSince(began) < seconds;) {
    tick(is_capturing);
    core_.timer().sleep(kTickSeconds / 2);
  }
}

}  // namespace earshot
