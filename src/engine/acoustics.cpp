#include "engine/acoustics.hpp"

#include <utility>

#include "base/timing.hpp"
#include "render/voice_params.hpp"

namespace earshot {
namespace {

constexpr double kOcclusionSmoothingSeconds = 0.05;
constexpr double kReverbSmoothingSeconds = 0.15;
/// A trace of a voice that has been out of earshot for this long says nothing any more.
constexpr double kForgetSeconds = 0.5;
constexpr Occlusion kUnderwater{0.7F, 0.04F};

float shareAfter(double elapsed, double smoothing_seconds) {
  return static_cast<float>(1 - std::exp(-elapsed / smoothing_seconds));
}

void approach(float& value, float target, float share) {
  value = std::abs(target - value) < 1e-3F ? target : std::lerp(value, target, share);
}

void approach(Occlusion& value, const Occlusion& target, float share) {
  approach(value.gain, target.gain, share);
  approach(value.treble, target.treble, share);
}

}  // namespace

void Acoustics::setTracing(bool is_tracing) {
  is_tracing_ = is_tracing;
  if (!is_tracing) room_.level = 0;
}

void Acoustics::setOcclusionByHand(Voice& voice, const std::optional<Occlusion>& occlusion) const {
  OcclusionState& state = voice.needExtras().occlusion;
  state.is_by_hand = occlusion.has_value();
  if (occlusion) state.target = *occlusion;
}

void Acoustics::setTraced(Voice& voice, const Occlusion& occlusion) const {
  if (!isTraced(voice)) return;
  OcclusionState& state = voice.needExtras().occlusion;
  state.target = occlusion;
  state.traced_at = now_;
}

void Acoustics::update(double now) {
  // What was set before the first tick holds from the first frame.
  const double elapsed = has_ticked_ ? now - now_ : 1e9;
  has_ticked_ = true;
  now_ = now;
  jobs_.clear();
  smoothing_ = shareAfter(elapsed, kOcclusionSmoothingSeconds);
  approach(water_, is_underwater_ ? kUnderwater : Occlusion{}, smoothing_);

  const Reverb& target = by_hand_ ? *by_hand_ : room_;
  const float share = shareAfter(elapsed, kReverbSmoothingSeconds);
  const float room_share = reverb_.level == 0 ? 1 : share;
  approach(reverb_.decay_seconds, target.decay_seconds, room_share);
  approach(reverb_.treble_decay, target.treble_decay, room_share);
  approach(reverb_.delay_seconds, target.delay_seconds, room_share);
  approach(reverb_.level, target.level, share);
}

bool Acoustics::noticesNeglect() {
  constexpr double kPatienceSeconds = 3;
  if (jobs_.empty()) wanting_since_ = now_;
  return now_ - wanting_since_ > kPatienceSeconds && !std::exchange(has_been_traced_, true);
}

bool Acoustics::isTraced(const Voice& voice) const {
  return is_tracing_ && voice.is_positional && !voice.is_relative &&
         !(voice.extras && voice.extras->occlusion.is_by_hand);
}

Occlusion Acoustics::dampingOf(Voice& voice, float gain) {
  Occlusion damping = water_;
  if (isTraced(voice) || voice.extras) {
    OcclusionState& state = voice.needExtras().occlusion;
    if (now_ - state.heard_at > kForgetSeconds) state.entered_at = now_;
    state.heard_at = now_;
    if (isTraced(voice)) {
      jobs_.push_back(jobFor(voice, gain));
    } else if (!state.is_by_hand) {
      state.target = {};
    }
    const bool is_sounding =
        voice.isActive() && voice.state() != VoiceState::buffering && voice.was_heard;
    approach(state.heard, state.target, is_sounding ? smoothing_ : 1);
    damping = {damping.gain * state.heard.gain, damping.treble * state.heard.treble};
  }
  return {damping.gain, std::max(damping.treble, kMinTreble)};
}

bool Acoustics::lacksTrace(const Voice& voice) const {
  if (!isTraced(voice) || !voice.extras) return false;
  const OcclusionState& state = voice.extras->occlusion;
  return state.traced_at < state.entered_at - kForgetSeconds;
}

bool Acoustics::awaitsTrace(const Voice& voice) const {
  return lacksTrace(voice) && now_ - voice.extras->occlusion.entered_at < kTraceWaitSeconds;
}

bool Acoustics::isUntraced(const Voice& voice) const {
  return now_ - room_set_at_ < kForgetSeconds ? lacksTrace(voice) : awaitsTrace(voice);
}

TraceJob Acoustics::jobFor(const Voice& voice, float gain) const {
  return {voice.id, voice.position, traceUrgency(gain, now_ - voice.extras->occlusion.traced_at)};
}

void Acoustics::listUrgentJobs(std::vector<TraceJob>& jobs) {
  constexpr std::size_t kMaxJobs = 1024;
  const auto end = jobs_.begin() + static_cast<std::ptrdiff_t>(std::min(kMaxJobs, jobs_.size()));
  std::ranges::nth_element(jobs_, end, std::greater(), &TraceJob::urgency);
  jobs.assign(jobs_.begin(), end);
}

}  // namespace earshot
