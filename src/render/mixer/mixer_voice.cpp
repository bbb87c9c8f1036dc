#include "render/mixer/mixer_voice.hpp"

#include <hwy/cache_control.h>

#include <bit>
#include <numbers>

namespace earshot {
namespace {

static_assert(kSamplePadding >= kKernelMargin);

/// The taps that an output needs besides the frame it stands on.
constexpr std::int64_t kOtherTaps = 3;

/// The high shelf behind EFX's low-pass filter, so that the crowd is muffled like a source.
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

template <class Visit>
void forEachPlane(unsigned planes, Visit&& visit) {
  for (; planes != 0; planes &= planes - 1)
    visit(static_cast<std::size_t>(std::countr_zero(planes)));
}

}  // namespace

void MixerVoice::start(const Entrance& entrance, const VoiceTarget& target, std::int64_t now,
                       const Workbench& bench) {
  *this = {};
  live_ = entrance.live;
  if (live_) {
    fraction_ = live_->fraction;
  } else {
    const double frame = std::floor(entrance.clip_frame);
    tape_ = Tape(*entrance.clip, static_cast<std::int64_t>(frame) - 1, entrance.loops);
    fraction_ = static_cast<std::uint32_t>((entrance.clip_frame - frame) * kOneFrame);
    channels_ = tape_.channels();
  }
  start_frame_ = entrance.frame;
  has_shelf_history_ = true;  // Of silence.
  aim(target, bench.rate_hz);

  const bool skips = entrance.keeps_time && entrance.frame < now;
  if (skips) skip(entrance.frame, now);
  ramp_frames_left_ = skips ? bench.ramp_frames : entrance.ramp_frames;
  is_entering_ = ramp_frames_left_ > 0;
  if (!is_entering_) gains_ = target_gains_;
}

void MixerVoice::update(const VoiceTarget& target, const Workbench& bench) {
  if (is_leaving_) return;
  aim(target, bench.rate_hz);
  if (is_entering_) {
    // Another lane may be fading out opposite, so this ramp keeps its end where it can.
    ramp_frames_left_ = std::max(ramp_frames_left_, bench.ramp_frames / 4);
  } else if (has_begun_) {
    ramp_frames_left_ = bench.ramp_frames;
  } else {
    gains_ = target_gains_;
  }
}

void MixerVoice::aim(const VoiceTarget& target, int rate_hz) {
  step_ = target.step;
  target_gains_ = {};
  const auto send = [&](Plane plane, float gain) {
    target_gains_[plane] = gain;
    planes_ |= (gain != 0 ? 1U : 0U) << plane;
  };
  send(target.route.planes[0], target.route.gains[0]);
  send(target.route.planes[1], target.route.gains[1]);
  send(kReverbSend, target.route.reverb_gain);
  if (target.treble == treble_) return;

  treble_ = target.treble;
  shelf_ = highShelf(treble_, rate_hz);
}

void MixerVoice::skip(std::int64_t from, std::int64_t to) {
  const std::int64_t frames = to - std::max(from, start_frame_);
  if (live_ || frames <= 0) return;
  const double cursor =
      (fraction_ + static_cast<double>(frames) * static_cast<double>(step_)) / kOneFrame;
  tape_.advance(static_cast<std::int64_t>(cursor));
  fraction_ = static_cast<std::uint32_t>((cursor - std::floor(cursor)) * kOneFrame);
}

std::uintptr_t MixerVoice::anticipate() const {
  hwy::Prefetch(tape_.clip());
  hwy::Prefetch(last_chunk_);
  return next_read_;
}

bool MixerVoice::mix(std::int64_t now, std::int64_t frames, Workbench& bench) {
  if (!has_begun_ && stop_frame_ <= std::max(now, start_frame_)) return false;
  for (std::int64_t done = std::max<std::int64_t>(0, start_frame_ - now); done < frames;) {
    has_begun_ = true;
    if (!is_leaving_ && now + done >= stop_frame_) {
      is_leaving_ = true;
      target_gains_ = {};
      ramp_frames_left_ = bench.ramp_frames;
    }
    // A piece has one slope of gain, and reads no more than fits the bench.
    std::int64_t piece = frames - done;
    if (!is_leaving_) piece = std::min(piece, stop_frame_ - (now + done));
    if (ramp_frames_left_ > 0) piece = std::min(piece, ramp_frames_left_);
    constexpr std::uint64_t kMaxTravel = (kMaxReadFrames - kOtherTaps - 2) * kOneFrame;
    if (static_cast<std::uint64_t>(piece) * step_ > kMaxTravel) {
      piece = static_cast<std::int64_t>(kMaxTravel / step_);
    }
    mixPiece(static_cast<std::size_t>(done), static_cast<std::size_t>(piece), bench);
    advanceRamp(piece);
    done += piece;
    if ((is_leaving_ && ramp_frames_left_ == 0) || hasEnded()) return false;
  }
  return true;
}

const float* MixerVoice::read(int channel, std::int64_t frames, Workbench& bench) {
  if (live_) return live_->peek(frames);
  const Tape::Run run = tape_.nextRun();
  last_chunk_ = run.chunk;
  if (const float* samples = run.samples(channel, frames)) return samples;
  tape_.copy(channel, {bench.stitched.data(), static_cast<std::size_t>(frames)});
  return bench.stitched.data();
}

void MixerVoice::mixPiece(std::size_t offset, std::size_t frames, Workbench& bench) {
  const Kernels& kernels = bench.kernels;
  const std::uint64_t end = fraction_ + frames * step_;
  const auto travel = static_cast<std::int64_t>(end >> 32);
  const float per_frame = ramp_frames_left_ > 0 ? 1 / static_cast<float>(ramp_frames_left_) : 0;
  const auto takeSend = [&](unsigned& planes) {
    const auto plane = static_cast<std::size_t>(std::countr_zero(planes));
    planes &= planes - 1;
    return Send{bench.planes[plane].data() + offset, gains_[plane],
                (target_gains_[plane] - gains_[plane]) * per_frame};
  };

  for (int channel = 0; channel < channels_; ++channel) {
    unsigned planes = channels_ == 1 ? planes_ : planes_ & (1U << channel | 1U << kReverbSend);
    Resampling in{read(channel, travel + 1 + kOtherTaps, bench), fraction_, step_, frames,
                  bench.upcoming};
    next_read_ = reinterpret_cast<std::uintptr_t>(in.samples + travel);
    // Usually one pass does it all. Otherwise, interpolate once and add from there.
    const unsigned after_first = planes & (planes - 1);
    if (treble_ < 1 || (after_first & (after_first - 1)) != 0) {
      float* samples = bench.resampled.data();
      kernels.resample(in, samples);
      if (treble_ < 1) {
        BiquadHistory& history = shelf_history_[static_cast<std::size_t>(channel)];
        if (!has_shelf_history_) history = unfilteredPast({samples, frames});
        kernels.filter(shelf_, history, samples, bench.filtered.data(), frames);
        samples = bench.filtered.data();
      }
      in = {.samples = samples - 1, .frames = frames, .upcoming = bench.upcoming};
    }
    while (planes != 0) {
      const Send first = takeSend(planes);
      planes != 0 ? kernels.add_to_two(in, first, takeSend(planes)) : kernels.add_to_one(in, first);
    }
  }

  has_shelf_history_ = treble_ < 1;
  fraction_ = static_cast<std::uint32_t>(end);
  if (!live_) return tape_.advance(travel);
  live_->advance(travel);
  live_->fraction = fraction_;
}

void MixerVoice::advanceRamp(std::int64_t frames) {
  if (ramp_frames_left_ == 0) return;
  const float share = static_cast<float>(frames) / static_cast<float>(ramp_frames_left_);
  ramp_frames_left_ -= frames;
  const bool has_arrived = ramp_frames_left_ == 0;
  if (has_arrived) is_entering_ = false;
  forEachPlane(planes_, [&](std::size_t plane) {
    float& gain = gains_[plane];
    gain = has_arrived ? target_gains_[plane] : gain + (target_gains_[plane] - gain) * share;
    // A plane that was left behind would otherwise fade for ever, one unfinished ramp after
    // another.
    if (target_gains_[plane] == 0 && gain < 1e-6F) {
      gain = 0;
      planes_ &= ~(1U << plane);
    }
  });
}

}  // namespace earshot
