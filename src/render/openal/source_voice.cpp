#include "render/openal/source_voice.hpp"

namespace earshot {
namespace {

/// OpenAL Soft 1.19.1 rounds a step down to a multiple of one over this.
constexpr double kStepResolution = 4096;

/// OpenAL does not ramp a filter, so each change makes a step in the waveform. These are shares of
/// the treble: what is inaudible in one tick, and how far it may fall behind.
constexpr float kMaxTrebleChange = 0.005F;
constexpr float kMaxTrebleLag = 0.15F;

}  // namespace

SourceVoice::SourceVoice(SourceTools& tools) : tools_(tools), stream_(tools.device) {
  alSourcef(source(), AL_MAX_GAIN, kMaxGain);
}

void SourceVoice::start(const Entrance& entrance, const Placement& placement) {
  phase_ = Phase::starting;
  channels_ = placement.is_positional ? 1 : 2;
  tape_ = Tape(*entrance.clip, std::llround(entrance.clip_frame), entrance.loops);
  const auto toPosition = [&](std::int64_t frames) {
    return std::llround(static_cast<double>(frames) * placement.step);
  };
  silence_end_ = toPosition(entrance.frame - tools_.clock);
  ramp_in_end_ = silence_end_ + toPosition(entrance.ramp_frames);
  ramp_out_start_ = ramp_out_end_ = mute_frame_ = kNever;
  anchor_position_ = 0;
  anchor_frame_ = tools_.clock;
  is_behind_ = false;

  tools_.device.setDirectChannels(source(), !placement.is_positional);
  tools_.efx.connect(source(), placement.treble, placement.has_reverb);
  placement_ = placement;
  // Values unlike any make the update set them.
  placement_.step = 0;
  placement_.gain = -1;
  placement_.direction = {0, 0, 0};
  update(placement);
}

bool SourceVoice::update(const Placement& placement) {
  if (phase_ > Phase::playing) return true;
  const Placement old = placement_;
  if (placement.step != old.step) {
    anchor_position_ = idealPosition(tools_.clock);
    anchor_frame_ = tools_.clock;
  }
  placement_ = placement;
  if (placement.step != old.step) setPitch();
  if (placement.gain != old.gain) alSourcef(source(), AL_GAIN, placement.gain);
  if (placement.direction != old.direction) {
    const Direction at = toSoundSpace(placement.direction);
    alSource3f(source(), AL_POSITION, at.x, at.y, at.z);
  }
  const float treble = placement_.treble = std::clamp(
      placement.treble, old.treble * (1 - kMaxTrebleChange), old.treble * (1 + kMaxTrebleChange));
  if (treble != old.treble || placement.has_reverb != old.has_reverb) {
    tools_.efx.connect(source(), treble, placement.has_reverb);
  }
  return std::abs(placement.treble - treble) <= kMaxTrebleLag * treble;
}

void SourceVoice::stopAt(std::int64_t frame) {
  if (phase_ == Phase::starting && frame <= tools_.clock) return finish();
  if (phase_ > Phase::playing) return;
  const std::int64_t position = frame > tools_.clock ? std::llround(idealPosition(frame)) : -1;
  if (position >= stream_.appendedFrames()) {
    ramp_out_start_ = position;
    ramp_out_end_ = std::llround(idealPosition(frame + rampFrames(tools_.device.rateHz())));
  } else {
    mute_frame_ = frame;
  }
}

bool SourceVoice::serve() {
  switch (phase_) {
    case Phase::starting:
      phase_ = Phase::playing;
      refill();
      return true;
    case Phase::playing:
      tools_.clock >= mute_frame_ ? mute() : keepPlaying();
      return phase_ == Phase::starting && serve();
    case Phase::muted:
      // Only a clock that was read after the gain was set can tell that it has been mixed.
      phase_ = Phase::mixing_out;
      mute_frame_ = tools_.clock;
      return false;
    case Phase::mixing_out:
      if (tools_.clock > mute_frame_) finish();
      return false;
    default:
      return false;
  }
}

double SourceVoice::idealPosition(std::int64_t frame) const {
  return anchor_position_ + static_cast<double>(frame - anchor_frame_) * placement_.step;
}

double SourceVoice::bufferFrames() const {
  return kSourceBufferSeconds * tools_.device.rateHz() * placement_.step;
}

std::int64_t SourceVoice::framesLeft() const {
  const std::int64_t silence = std::max<std::int64_t>(0, silence_end_ - stream_.appendedFrames());
  return std::min(silence + std::max<std::int64_t>(0, tape_.framesLeft()),
                  ramp_out_end_ - stream_.appendedFrames());
}

// The ideal position says when there is work to do, so most ticks ask OpenAL nothing.
void SourceVoice::keepPlaying() {
  const double ahead = static_cast<double>(stream_.appendedFrames()) - idealPosition(tools_.clock);
  if (ahead >= 2 * bufferFrames()) return;
  if (framesLeft() <= 0) {
    if (ahead <= 0 && !stream_.isPlaying()) finish();
    return;
  }
  if (stream_.isPlaying()) {
    stream_.reclaim();
    steer();
    return refill();
  }
  // A tick came so late that the source ran dry. It joins in where it should be by now.
  if (ramp_out_start_ != kNever) return finish();
  ++tools_.underruns;
  tape_.advance(std::max<std::int64_t>(0, std::llround(-ahead)));
  stream_.clear();
  phase_ = Phase::starting;
  silence_end_ = 0;
  ramp_in_end_ = std::llround(bufferFrames() * kRampSeconds / kSourceBufferSeconds);
  anchor_position_ = 0;
  anchor_frame_ = tools_.clock;
}

void SourceVoice::refill() {
  const std::int64_t first = stream_.appendedFrames();
  const auto wanted = std::llround(idealPosition(tools_.clock) + 3 * bufferFrames()) - first;
  const std::int64_t most = std::min<std::int64_t>(wanted, framesLeft());
  const std::int64_t silence =
      std::clamp<std::int64_t>(silence_end_ - first, 0, std::max<std::int64_t>(0, most));
  const std::int64_t frames = silence + tape_.loadedFrames(most - silence);
  if (frames <= 0) return;

  const std::size_t count = static_cast<std::size_t>(frames) * channels_;
  if (tools_.samples.size() < count) tools_.samples.resize(count);
  const std::span samples = std::span(tools_.samples).first(count);
  const bool is_plain =
      channels_ == 1 && first >= ramp_in_end_ && first + frames <= ramp_out_start_;
  if (const float* in_place = is_plain ? tape_.nextRun().samples(0, frames) : nullptr) {
    stream_.append({in_place, count}, 1);
  } else {
    const std::size_t silent_samples = static_cast<std::size_t>(silence) * channels_;
    std::fill_n(samples.begin(), silent_samples, 0.0F);
    copyFromTape(samples.subspan(silent_samples));
    applyRamps(samples, first);
    stream_.append(samples, channels_);
  }
  tape_.advance(frames - silence);
}

void SourceVoice::copyFromTape(std::span<float> out) {
  if (channels_ == 1) return tape_.copy(0, out);
  // OpenAL would pan a mono sound and put it through HRTF, so that goes to both channels.
  const bool is_mono = tape_.channels() == 1;
  const float gain = is_mono ? kCentreGain : 1;
  std::vector<float>& samples = tools_.one_channel;
  samples.resize(out.size() / 2);
  for (std::size_t channel = 0; channel < 2; ++channel) {
    tape_.copy(is_mono ? 0 : static_cast<int>(channel), samples);
    for (std::size_t i = 0; i < samples.size(); ++i) out[2 * i + channel] = gain * samples[i];
  }
}

void SourceVoice::applyRamps(std::span<float> out, std::int64_t first) const {
  const std::int64_t end = first + static_cast<std::int64_t>(out.size() / channels_);
  const auto ramp = [&](std::int64_t from, std::int64_t to, float from_gain) {
    for (std::int64_t position = std::max(from, first); position < std::min(to, end); ++position) {
      const float share = static_cast<float>(position - from) / static_cast<float>(to - from);
      const auto index = static_cast<std::size_t>(position - first) * channels_;
      for (float& sample : out.subspan(index, channels_)) sample *= std::abs(from_gain - share);
    }
  };
  ramp(silence_end_, ramp_in_end_, 0);
  ramp(ramp_out_start_, ramp_out_end_, 1);
}

// OpenAL's coarse step would drift from the engine's clock by milliseconds a minute. Choosing the
// step just below or just above the true one, by OpenAL's own offset, keeps it within two frames.
void SourceVoice::steer() {
  std::array<ALint64SOFT, 2> offset_and_clock{};
  tools_.get_source_integer64(source(), AL_SAMPLE_OFFSET_CLOCK_SOFT, offset_and_clock.data());
  const double position = static_cast<double>(stream_.reclaimedFrames()) +
                          static_cast<double>(offset_and_clock[0]) * 0x1p-32;
  is_behind_ = position < idealPosition(tools_.device.framesOf(offset_and_clock[1]));
  setPitch();
}

void SourceVoice::setPitch() {
  const double units = placement_.step * kStepResolution;
  const auto pitch =
      static_cast<float>((is_behind_ ? std::ceil(units) : std::floor(units)) / kStepResolution);
  if (pitch != pitch_) alSourcef(source(), AL_PITCH, pitch);
  pitch_ = pitch;
}

void SourceVoice::mute() {
  phase_ = Phase::muted;
  alSourcef(source(), AL_GAIN, 0);
}

void SourceVoice::finish() {
  phase_ = Phase::done;
  stream_.clear();
}

}  // namespace earshot
