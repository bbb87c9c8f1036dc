#include "engine/acoustics.hpp"

#include <utility>

#include "base/timing.hpp"

namespace earshot {
namespace {

constexpr double kOcclusionSmoothingSeconds = 0.05;
constexpr double kReverbSmoothingSeconds = 0.15;
/// A trace of a voice that has been out of earshot for this long says nothing any more.
constexpr double kForgetSeconds = 0.5;
constexpr Occlusion kUnderwater{0.7F, 0.04F};
/// Below this the shelf filter would reach down into the bass.
constexpr float kMinTreble = 0.01F;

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
  Shadow& shadow = voice.needExtras().shadow;
  shadow.is_by_hand = occlusion.has_value();
  if (occlusion) shadow.target = *occlusion;
}

void Acoustics::setTraced(Voice& voice, const Occlusion& occlusion) const {
  if (!isTraced(voice)) return;
  Shadow& shadow = voice.needExtras().shadow;
  shadow.target = occlusion;
  shadow.traced_at = now_;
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
         !(voice.extras && voice.extras->shadow.is_by_hand);
}

Occlusion Acoustics::dampingOf(Voice& voice, float gain) {
  Occlusion damping = water_;
  if (isTraced(voice) || voice.extras) {
    Shadow& shadow = voice.needExtras().shadow;
    if (now_ - shadow.heard_at > kForgetSeconds) shadow.entered_at = now_;
    shadow.heard_at = now_;
    if (isTraced(voice)) {
      jobs_.push_back(jobFor(voice, gain));
    } else if (!shadow.is_by_hand) {
      shadow.target = {};
    }
    const bool is_sounding =
        voice.isActive() && (voice.playhead.holds & kHoldStarved) == 0 && voice.was_heard;
    approach(shadow.heard, shadow.target, is_sounding ? smoothing_ : 1);
    damping = {damping.gain * shadow.heard.gain, damping.treble * shadow.heard.treble};
  }
  return {damping.gain, std::max(damping.treble, kMinTreble)};
}

bool Acoustics::awaitsTrace(const Voice& voice) const {
  if (!isTraced(voice) || !voice.extras) return false;
  const Shadow& shadow = voice.extras->shadow;
  return shadow.traced_at < shadow.entered_at - kForgetSeconds &&
         now_ - shadow.entered_at < kTraceWaitSeconds;
}

// The root lets quiet sounds have their turn too.
TraceJob Acoustics::jobFor(const Voice& voice, float gain) const {
  constexpr double kUntraced = 1000;
  const double staleness =
      voice.extras ? std::min(kUntraced, now_ - voice.extras->shadow.traced_at) : kUntraced;
  return {voice.id, voice.position, static_cast<float>(staleness) * std::sqrt(gain)};
}

}  // namespace earshot
