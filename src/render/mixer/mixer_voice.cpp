#include "render/mixer/mixer_voice.hpp"

#include <numbers>

namespace earshot {
namespace {

static_assert(kSamplePadding >= kKernelMargin);

/// A sound that ends off zero falls to it within this time.
constexpr float kMaxTailSeconds = 0.005F;
/// The shelf has rung out after this long.
constexpr double kShelfDecaySeconds = 0.004;
/// How many of a sound's last frames show how steeply it moves.
constexpr std::int64_t kSlopeFrames = 32;

Biquad highShelf(float gain_at_5khz, int rate_hz) {
  const float a = gain_at_5khz;
  const float angle =
      2 * std::numbers::pi_v<float> * std::min(0.45F, 5000.0F / static_cast<float>(rate_hz));
  const float cosine = std::cos(angle);
  const float width = std::sqrt(2 * a) * std::sin(angle);
  const float zeros = (a + 1) + (a - 1) * cosine;
  const float poles = (a + 1) - (a - 1) * cosine;
  const float scale = 1 / (poles + width);
  return {.b0 = a * (zeros + width) * scale,
          .b1 = -2 * a * ((a - 1) + (a + 1) * cosine) * scale,
          .b2 = a * (zeros - width) * scale,
          .a1 = 2 * ((a - 1) - (a + 1) * cosine) * scale,
          .a2 = (poles - width) * scale};
}

/// Lets a filter set in on a sound that is under way, by a straight line back from its samples.
BiquadHistory unfilteredPast(std::span<const float> samples) {
  const float slope = samples.size() > 1 ? samples[1] - samples[0] : 0;
  const float last = samples[0] - slope;
  return {last, last - slope, last, last - slope};
}

// A moving voice may begin each ramp before the last has ended, so the last bit is a jump.
std::uint64_t towards(std::uint64_t step, std::uint64_t target, float share) {
  const auto difference = static_cast<double>(static_cast<std::int64_t>(target - step));
  if (std::abs(difference) < 1e-5 * static_cast<double>(step)) return target;
  return step + static_cast<std::uint64_t>(static_cast<std::int64_t>(difference * share));
}

}  // namespace

void MixerVoice::start(const VoiceStart& start, const VoiceTarget& target, std::int64_t now,
                       MixContext& context) {
  *this = {};
  live_ = start.live;
  if (!live_) {
    const double frame = std::floor(start.clip_frame);
    clip_reader_ = ClipReader(*start.clip, static_cast<std::int64_t>(frame), start.loops);
    clip_reader_.fraction = static_cast<std::uint32_t>((start.clip_frame - frame) * kOneFrame);
    channels_ = start.clip->channels();
  }
  const bool is_late = start.keeps_time && start.frame < now;
  start_frame_ = std::max(start.frame, now);
  ramps_in_ = start.ramps_in || is_late;
  update(target, context);
  if (is_late && !live_) skip(now - start.frame);

  if (ramps_in_ || live_ || context.attacks.size() == context.attacks.capacity()) return;
  Attack& attack = context.attacks.emplace_back(Attack{start_frame_, &gain_});
  for (int channel = 0; channel < 2; ++channel) {
    attack.samples[static_cast<std::size_t>(channel)] =
        *peek(std::min(channel, channels_ - 1), 1, 0, context).samples;
  }
}

void MixerVoice::update(const VoiceTarget& target, const MixContext& context) {
  if (is_stopping_) return;
  if (phase_ != Phase::waiting && (sends_.isRerouting() || sinc_share_ != targetSincShare())) {
    next_target_ = target;
    has_next_target_ = true;
    return;
  }
  if (phase_ != Phase::waiting) return aim(target, context);

  // Nothing has been heard that would need a ramp, but for the ramp in.
  aim(target, context);
  step_ = target_step_;
  sinc_share_ = targetSincShare();
  if (!ramps_in_) arrive();
}

void MixerVoice::stop(const MixContext& context) {
  if (phase_ == Phase::waiting) phase_ = Phase::done;
  is_stopping_ = true;
  gain_ = 0;
  sends_.aimAtSilence();
  ramp_frames_left_ = context.ramp_frames;
}

void MixerVoice::aim(const VoiceTarget& target, const MixContext& context) {
  ramp_frames_left_ = context.ramp_frames;
  target_step_ = target.step;
  gain_ = target.gain;
  is_band_limited_ = target.is_band_limited;
  sends_.aimAt(target.route);
  if (target.treble == treble_) return;
  treble_ = target.treble;
  shelf_ = highShelf(treble_, context.rate_hz);
}

void MixerVoice::skip(std::int64_t frames) {
  const double cursor =
      (clip_reader_.fraction + static_cast<double>(frames) * static_cast<double>(step_)) /
      kOneFrame;
  clip_reader_.advance(static_cast<std::int64_t>(cursor));
  clip_reader_.fraction = static_cast<std::uint32_t>((cursor - std::floor(cursor)) * kOneFrame);
}

// Naming the clip reader's type lets the compiler inline it.
SoundReader::Window MixerVoice::peek(int channel, std::int64_t frames, std::int64_t reach,
                                     MixContext& context) {
  float* scratch = context.stitched.data();
  return live_ ? live_->peek(channel, frames, reach, scratch)
               : clip_reader_.peek(channel, frames, reach, scratch);
}

bool MixerVoice::mix(std::int64_t now, MixContext& context) {
  const auto frames = static_cast<std::int64_t>(context.planes.frames());
  std::int64_t done = 0;
  if (phase_ == Phase::waiting) {
    done = start_frame_ - now;
    if (done < frames) phase_ = Phase::playing;
  }
  // The block is mixed in pieces, each with one step and one slope of gain.
  while (done < frames && phase_ != Phase::done) {
    std::int64_t piece = frames - done;
    if (ramp_frames_left_ > 0) piece = std::min(piece, ramp_frames_left_);
    share_per_frame_ = ramp_frames_left_ > 0 ? 1 / static_cast<float>(ramp_frames_left_) : 0;
    if (phase_ == Phase::at_end) beginTail(now + done, context);
    const auto offset = static_cast<std::size_t>(done);
    piece = phase_ == Phase::playing ? mixSound(now + done, offset, piece, context)
                                     : mixTail(offset, piece, context);
    has_shelf_history_ = treble_ < 1 && (has_shelf_history_ || piece > 0);
    advanceRamp(piece, context);
    done += piece;
  }
  return phase_ != Phase::done;
}

// A glide is a stair whose steps are too small to hear: under two cents, or under 0.4 ms.
std::int64_t MixerVoice::glideFrames() const {
  constexpr double kMaxChange = 0.001;
  constexpr std::int64_t kMultiple = 16;
  const double change =
      std::abs(static_cast<double>(target_step_) / static_cast<double>(step_) - 1);
  const double frames = kMaxChange / std::max(change * share_per_frame_, 1e-9);
  return std::max(kMultiple, static_cast<std::int64_t>(frames) / kMultiple * kMultiple);
}

std::int64_t MixerVoice::mixSound(std::int64_t frame, std::size_t offset, std::int64_t frames,
                                  MixContext& context) {
  std::uint64_t step = step_;
  if (step_ != target_step_) {
    frames = std::min(frames, glideFrames());
    step = towards(step_, target_step_, 0.5F * static_cast<float>(frames) * share_per_frame_);
  }
  constexpr std::uint64_t kMaxTravel = (kMaxReadFrames - 2) * kOneFrame;
  if (static_cast<std::uint64_t>(frames) * step > kMaxTravel)
    frames = std::max<std::int64_t>(1, static_cast<std::int64_t>(kMaxTravel / step));

  SoundReader& sound = reader();
  const std::uint32_t fraction = sound.fraction;
  const bool is_copy = step == kOneFrame && fraction == 0;
  const SincFilter* filter =
      (is_band_limited_ || sinc_share_ > 0) && !is_copy ? &context.filters.forStep(step) : nullptr;
  const std::int64_t reach = filter ? filter->reach() : kCubicReach;
  const auto positionAfter = [&](std::int64_t count) {
    return fraction + static_cast<std::uint64_t>(count) * step;
  };
  const auto wanted = static_cast<std::int64_t>(positionAfter(frames - 1) >> 32) + 1;
  const std::int64_t peeked =
      std::max(wanted, static_cast<std::int64_t>(positionAfter(frames) >> 32));
  SoundReader::Window window = peek(0, peeked, reach, context);

  if (window.frames_left <= peeked) {
    const auto end = static_cast<std::uint64_t>(std::max<std::int64_t>(0, window.frames_left))
                     << 32;
    const auto until_end =
        end > fraction ? static_cast<std::int64_t>((end - fraction + step - 1) / step) : 0;
    if (until_end <= frames) {
      // Rounding to frames can put the start of a sound that follows on this one's last frame.
      const bool overlaps = !is_copy && until_end > 0 && context.attackAt(frame + until_end - 1);
      frames = until_end - (overlaps ? 1 : 0);
      phase_ = Phase::at_end;
    }
  }

  for (int channel = 0; channel < channels_ && frames > 0; ++channel) {
    if (channel > 0) window = peek(channel, peeked, reach, context);
    Resampling in{window.samples, fraction, step, static_cast<std::size_t>(frames),
                  context.upcoming};
    if (filter) {
      resample(in, *filter, context);
      in = {.samples = context.resampled.data(), .frames = in.frames, .upcoming = in.upcoming};
    }
    send(channel, in, offset, context);
  }

  const auto travel = static_cast<std::int64_t>(positionAfter(frames) >> 32);
  next_read_ = reinterpret_cast<std::uintptr_t>(window.samples + travel);
  sound.fraction = static_cast<std::uint32_t>(positionAfter(frames));
  live_ ? live_->advance(travel) : clip_reader_.advance(travel);
  return frames;
}

// The two resamplers differ in the treble, so a voice crossfades from one to the other.
void MixerVoice::resample(const Resampling& in, const SincFilter& filter,
                          MixContext& context) const {
  float* out = context.resampled.data();
  const float target = targetSincShare();
  if (sinc_share_ == target) return context.kernels.resample_sinc(in, filter, out);

  float* band_limited = context.processed.data();
  context.kernels.resample_sinc(in, filter, band_limited);
  const float slope = (target - sinc_share_) * share_per_frame_;
  std::fill_n(out, in.frames, 0.0F);
  context.kernels.add_to_one(in, {out, 1 - sinc_share_, -slope});
  context.kernels.add_to_one({.samples = band_limited, .frames = in.frames},
                             {out, sinc_share_, slope});
}

void MixerVoice::send(int channel, Resampling& in, std::size_t offset, MixContext& context) {
  const Kernels& kernels = context.kernels;
  std::array<Send, SendRamps::kCapacity> sends;
  const std::size_t count =
      sends_.list(channel, share_per_frame_, context.planes, offset, sends.data());

  // Usually one pass interpolates and adds. Otherwise, interpolate once and add from there.
  if (treble_ < 1 || count > 3) {
    float* samples = context.resampled.data();
    if (in.samples != samples) kernels.resample(in, samples);
    if (treble_ < 1) {
      BiquadHistory& history = shelf_history_[static_cast<std::size_t>(channel)];
      if (!has_shelf_history_) history = unfilteredPast({samples, in.frames});
      kernels.filter(shelf_, history, samples, context.processed.data(), in.frames);
      samples = context.processed.data();
    }
    in = {.samples = samples, .frames = in.frames, .upcoming = in.upcoming};
  }
  std::size_t i = 0;
  for (; i + 3 <= count; i += 3) kernels.add_to_three(in, sends[i], sends[i + 1], sends[i + 2]);
  if (count - i == 2) kernels.add_to_two(in, sends[i], sends[i + 1]);
  if (count - i == 1) kernels.add_to_one(in, sends[i]);
}

// Only a real step is softened: one that is much steeper than the sound itself, and that no sound
// starting on this frame makes up for. The tail then falls as steeply as the sound did.
void MixerVoice::beginTail(std::int64_t frame, MixContext& context) {
  const Attack* next = context.attackAt(frame);
  const float step = static_cast<float>(step_) / static_cast<float>(kOneFrame);
  const float max_frames = kMaxTailSeconds * static_cast<float>(context.rate_hz);
  float frames = 0;
  for (int channel = 0; channel < channels_; ++channel) {
    const auto reach = kSlopeFrames + static_cast<std::int64_t>(step);
    const float* end = peek(channel, 1, reach, context).samples;
    float slope = 0;
    for (const float* at = end - reach; at < end; ++at)
      slope = std::max(slope, std::abs(at[1] - at[0]) * step);

    float sample = *end;
    if (next && gain_ > 0) {
      const float rest =
          sample - next->samples[static_cast<std::size_t>(channel)] * *next->gain / gain_;
      if (std::abs(rest) < std::abs(sample)) sample = rest;
    }
    if (std::abs(sample) <= 2 * slope) continue;
    const float fall = std::max(slope, std::abs(sample) / max_frames);
    tails_[static_cast<std::size_t>(channel)] = {sample, fall};
    frames = std::max(frames, std::abs(sample) / fall);
  }
  tail_frames_left_ = static_cast<std::int64_t>(frames) +
                      (treble_ < 1 ? toFrames(kShelfDecaySeconds, context.rate_hz) : 0);
  phase_ = Phase::tail;
}

std::int64_t MixerVoice::mixTail(std::size_t offset, std::int64_t frames, MixContext& context) {
  frames = std::min(frames, tail_frames_left_);
  const std::span samples(context.resampled.data(), static_cast<std::size_t>(frames));
  for (int channel = 0; channel < channels_ && frames > 0; ++channel) {
    Tail& tail = tails_[static_cast<std::size_t>(channel)];
    for (float& sample : samples)
      sample = tail.sample -= std::clamp(tail.sample, -tail.fall_per_frame, tail.fall_per_frame);
    Resampling in{.samples = samples.data(), .frames = samples.size()};
    send(channel, in, offset, context);
  }
  tail_frames_left_ -= frames;
  if (tail_frames_left_ == 0) phase_ = Phase::done;
  return frames;
}

void MixerVoice::advanceRamp(std::int64_t frames, const MixContext& context) {
  if (ramp_frames_left_ == 0) return;
  ramp_frames_left_ -= frames;
  if (ramp_frames_left_ > 0) {
    const float share = static_cast<float>(frames) * share_per_frame_;
    sends_.advance(share);
    sinc_share_ += (targetSincShare() - sinc_share_) * share;
    step_ = towards(step_, target_step_, share);
    return;
  }
  arrive();
  if (is_stopping_) {
    phase_ = Phase::done;
  } else if (std::exchange(has_next_target_, false)) {
    aim(next_target_, context);
  }
}

void MixerVoice::arrive() {
  ramp_frames_left_ = 0;
  sends_.arrive();
  step_ = target_step_;
  sinc_share_ = targetSincShare();
}

}  // namespace earshot
