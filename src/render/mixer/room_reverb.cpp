#include "render/mixer/room_reverb.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "render/mixer/panning.hpp"

namespace earshot {
namespace {

// No two lengths are in a simple ratio, so their echoes do not pile up into a pitch.
constexpr std::array kLineSeconds{0.0131F, 0.0167F, 0.0209F, 0.0253F,
                                  0.0307F, 0.0371F, 0.0439F, 0.0521F};
constexpr float kMeanLineSeconds = 0.03F;
constexpr std::array kDiffuserSeconds{0.0013F, 0.0029F, 0.0047F};
constexpr float kDiffusion = 0.6F;
constexpr float kMaxDelaySeconds = 0.1F;
constexpr float kGlideSeconds = 0.02F;
constexpr float kTrebleHz = 5000;
constexpr float kOutputGain = 0.2F;
constexpr float kSilence = 1e-7F;
// Far below hearing, but it keeps every decaying value clear of the slow denormal numbers.
constexpr float kDenormalGuard = 1e-18F;

bool isHeard(float sample) { return std::abs(sample) > kSilence; }

float mix(float from, float to, float share) { return from + (to - from) * share; }

float gainAfter(float seconds, float decay_seconds) {
  return std::pow(0.001F, seconds / decay_seconds);
}

// The pole of the one-pole low-pass that has this gain where the frequency's cosine is `cosine`.
float poleFor(float gain, float cosine) {
  const double power = std::clamp(static_cast<double>(gain) * gain, 1e-3, 0.999999);
  const double half_sum = (1 - power * cosine) / (1 - power);
  return static_cast<float>(half_sum - std::sqrt(half_sum * half_sum - 1));
}

// Hadamard's matrix feeds every line into every other, and keeps the energy.
std::array<float, 8> scatter(const std::array<float, 8>& lines) {
  const auto butterflies = [](const std::array<float, 8>& v) {
    return std::array{v[0] + v[4], v[0] - v[4], v[1] + v[5], v[1] - v[5],
                      v[2] + v[6], v[2] - v[6], v[3] + v[7], v[3] - v[7]};
  };
  std::array<float, 8> mixed = butterflies(butterflies(butterflies(lines)));
  for (float& value : mixed) value *= std::numbers::sqrt2_v<float> / 4;
  return mixed;
}

}  // namespace

RoomReverb::RoomReverb(int rate_hz)
    : rate_hz_(static_cast<float>(rate_hz)),
      glide_frames_(static_cast<std::size_t>(kGlideSeconds * rate_hz_)),
      input_(std::bit_ceil(static_cast<std::size_t>(kMaxDelaySeconds * rate_hz_) + 1)),
      diffusers_(input_.size()),
      lines_(input_.size()),
      mask_(input_.size() - 1) {
  const auto frames = [&](float seconds) {
    return static_cast<std::size_t>(seconds * rate_hz_) | 1U;
  };
  std::transform(kLineSeconds.begin(), kLineSeconds.end(), line_frames_.begin(), frames);
  std::transform(kDiffuserSeconds.begin(), kDiffuserSeconds.end(), diffuser_frames_.begin(),
                 frames);
}

void RoomReverb::process(std::span<const float> send, const Pair& front, const Pair& rear) {
  if (send.empty()) return;
  const bool in_mid_wave = std::exchange(send_was_heard_, isHeard(send.back()));
  if (asleep_) {
    if (wanted_.reverb.level <= 0 || std::none_of(send.begin(), send.end(), isHeard)) return;
    wake(in_mid_wave);
  }
  const float glide_per_frame = 1 / static_cast<float>(glide_frames_);
  for (std::size_t frame = 0; frame < send.size(); ++frame, ++cursor_) {
    if (glide_frames_left_ == 0 && wanted_ != tuned_) startGlide();
    if (glide_frames_left_ > 0) --glide_frames_left_;
    const float glide = 1 - static_cast<float>(glide_frames_left_) * glide_per_frame;

    input_[cursor_ & mask_] =
        send[frame] * mix(from_.input_gain, to_.input_gain, glide) + kDenormalGuard;
    // Two taps are crossfaded, since one that moved would bend the pitch.
    const float delayed = mix(input_[(cursor_ - from_.delay_frames) & mask_],
                              input_[(cursor_ - to_.delay_frames) & mask_], glide);
    const PerLine out = circulate(diffuse(delayed), glide);
    const float wet_left = out[0] - out[3] + out[4] - out[7];
    const float wet_right = out[1] - out[2] - out[5] + out[6];
    const float level = mix(from_.level, to_.level, glide);
    const float left = level * mix(from_.sides[0], to_.sides[0], glide);
    const float right = level * mix(from_.sides[1], to_.sides[1], glide);
    float ahead = 1;
    if (rear[0]) {
      const float share = mix(from_.rear_share, to_.rear_share, glide);
      const float behind = std::sqrt(share);
      ahead = std::sqrt(1 - share);
      rear[0][frame] += (out[0] + out[3] - out[4] - out[7]) * left * behind;
      rear[1][frame] += (out[1] + out[2] - out[5] - out[6]) * right * behind;
    }
    front[0][frame] += wet_left * left * ahead;
    front[1][frame] += wet_right * right * ahead;

    const bool quiet = std::abs(send[frame]) + std::abs(wet_left) + std::abs(wet_right) < kSilence;
    quiet_frames_ = quiet ? quiet_frames_ + 1 : 0;
  }
  const bool turned_off = to_.level <= 0 && glide_frames_left_ == 0;
  if (turned_off || quiet_frames_ > 2 * input_.size()) fallAsleep();
}

RoomReverb::Tuning RoomReverb::tune(const ReverbParams& params) const {
  const Reverb& reverb = params.reverb;
  const float decay_seconds = std::clamp(reverb.decay_seconds, 0.1F, 20.0F);
  const float treble_seconds = decay_seconds * std::clamp(reverb.treble_decay, 0.1F, 1.0F);
  const float cosine =
      std::cos(std::numbers::pi_v<float> * std::min(2 * kTrebleHz / rate_hz_, 1.F));
  const float kept_per_pass = gainAfter(kMeanLineSeconds, decay_seconds);
  Tuning tuning{.input_gain = std::sqrt(1 - kept_per_pass * kept_per_pass),
                .level = std::clamp(reverb.level, 0.0F, 1.0F) * kOutputGain,
                .sides = sideGainsOf(params.direction),
                .rear_share = (1 - kWidestSide * params.direction.z) / 2,
                .delay_frames = static_cast<std::size_t>(
                    std::clamp(reverb.delay_seconds, 0.0F, kMaxDelaySeconds) * rate_hz_)};
  for (std::size_t line = 0; line < kLines; ++line) {
    const float seconds = static_cast<float>(line_frames_[line]) / rate_hz_;
    tuning.feedback[line] = gainAfter(seconds, decay_seconds);
    tuning.damping[line] =
        poleFor(gainAfter(seconds, treble_seconds) / tuning.feedback[line], cosine);
  }
  return tuning;
}

void RoomReverb::startGlide() {
  tuned_ = wanted_;
  from_ = to_;
  to_ = tune(tuned_);
  glide_frames_left_ = glide_frames_;
}

// All-pass filters smear a click, so that the first echoes are not heard one by one.
float RoomReverb::diffuse(float sample) {
  for (std::size_t stage = 0; stage < kDiffusers; ++stage) {
    const float delayed = diffusers_[(cursor_ - diffuser_frames_[stage]) & mask_][stage];
    const float stored = sample + kDiffusion * delayed;
    diffusers_[cursor_ & mask_][stage] = stored;
    sample = delayed - kDiffusion * stored;
  }
  return sample;
}

RoomReverb::PerLine RoomReverb::circulate(float sample, float glide) {
  PerLine out;
  for (std::size_t line = 0; line < kLines; ++line) {
    out[line] = lines_[(cursor_ - line_frames_[line]) & mask_][line];
  }
  PerLine fed_back;
  for (std::size_t line = 0; line < kLines; ++line) {
    const float damping = mix(from_.damping[line], to_.damping[line], glide);
    low_passed_[line] = mix(out[line], low_passed_[line], damping);
    fed_back[line] = low_passed_[line] * mix(from_.feedback[line], to_.feedback[line], glide);
  }
  fed_back = scatter(fed_back);
  for (float& value : fed_back) value += sample;
  lines_[cursor_ & mask_] = fed_back;
  return out;
}

void RoomReverb::wake(bool gently) {
  asleep_ = false;
  tuned_ = wanted_;
  from_ = to_ = tune(tuned_);
  if (gently) from_.input_gain = 0;
  glide_frames_left_ = glide_frames_;
}

void RoomReverb::fallAsleep() {
  std::fill(input_.begin(), input_.end(), 0.0F);
  std::fill(diffusers_.begin(), diffusers_.end(), std::array<float, kDiffusers>{});
  std::fill(lines_.begin(), lines_.end(), PerLine{});
  low_passed_ = {};
  quiet_frames_ = 0;
  asleep_ = true;
}

}  // namespace earshot
