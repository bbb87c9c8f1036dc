#include "render/mixer_control.hpp"

#include <numeric>

namespace earshot {
namespace {

/// A voice of the crowd lets changes too small to hear add up, for at most this many ticks.
constexpr int kMaxTicksPutOff = 3;

/// Within 0.1 dB and 3°.
bool soundsAlike(const VoiceParams& a, const VoiceParams& b) {
  const auto squared = [](float value) { return value * value; };
  const float turn = squared(a.direction.x - b.direction.x) +
                     squared(a.direction.y - b.direction.y) +
                     squared(a.direction.z - b.direction.z);
  return turn < squared(0.052F) && std::abs(a.gain - b.gain) < 0.01F * a.gain &&
         std::abs(a.treble - b.treble) < 0.01F * a.treble && a.step == b.step &&
         std::abs(a.echo.here - b.echo.here) + std::abs(a.echo.elsewhere - b.echo.elsewhere) <
             0.02F &&
         a.echo.reverb == b.echo.reverb && a.is_foreground == b.is_foreground;
}

}  // namespace

MixerControl::MixerControl(MixerLink& link, Panner* panner)
    : link_(link),
      panner_(panner),
      first_object_plane_(kFirstPannerPlane + (panner ? panner->bedPlanes() : 0)),
      objects_(panner ? panner->objects() : 0),
      sent_(link.slots),
      free_slots_(link.slots) {
  std::iota(free_slots_.rbegin(), free_slots_.rend(), Slot{0});
}

std::optional<Slot> MixerControl::start(const VoiceStart& start, const VoiceParams& params) {
  if (free_slots_.empty()) return std::nullopt;
  const Slot slot = free_slots_.back();
  free_slots_.pop_back();
  link_.starts[slot] = start;
  link_.is_done[slot].store(false, std::memory_order_relaxed);
  sent_[slot] = {params, static_cast<std::uint8_t>(start.clip ? start.clip->channels() : 1)};
  Command command{.kind = Command::Kind::start, .slot = slot};
  aim(sent_[slot], command.target);
  send(command);
  return slot;
}

// An update that finds no room is dropped: the next tick brings a newer one.
void MixerControl::update(Slot slot, const VoiceParams& params) {
  SentVoice& voice = sent_[slot];
  if (!params.is_foreground && soundsAlike(params, voice.params) &&
      voice.ticks_put_off++ < kMaxTicksPutOff)
    return;
  voice.ticks_put_off = 0;
  const bool lacks_object =
      params.is_foreground && params.is_positional && panner_ && voice.object == ObjectPool::kNone;
  if ((params == voice.params && !lacks_object) || !backlog_.empty()) return;
  // In place, as copying a target that was just put together stalls the processor.
  if (Command* command = link_.commands.claim()) {
    command->kind = Command::Kind::update;
    command->slot = slot;
    voice.params = params;
    aim(voice, command->target);
  }
}

void MixerControl::stop(Slot slot) {
  releaseObject(sent_[slot]);
  send({.kind = Command::Kind::stop, .slot = slot});
}

void MixerControl::free(Slot slot) {
  releaseObject(sent_[slot]);
  free_slots_.push_back(slot);
}

void MixerControl::setReverbs(const Reverbs& reverbs) {
  if (reverbs != sent_reverbs_ && link_.reverbs.push(reverbs)) sent_reverbs_ = reverbs;
}

// Objects are in place before the mixer hears of the voices that use them.
void MixerControl::commit() {
  if (panner_) panner_->placeObjects(objects_.directions());
  while (!backlog_.empty() && link_.commands.push(backlog_.front())) backlog_.pop_front();
  link_.commands.publish();
  link_.reverbs.publish();
  if (!panner_ || !backlog_.empty()) return;
  // A voice may finish one ramp before it begins the next, and the clock is a block ahead.
  objects_.collect(clock(), 3 * rampFrames(rateHz()));
}

void MixerControl::aim(SentVoice& voice, VoiceTarget& target) {
  const VoiceParams& params = voice.params;
  target.step = static_cast<std::uint64_t>(static_cast<std::int64_t>(params.step * kOneFrame));
  target.gain = params.gain;
  target.treble = params.treble;
  target.is_band_limited = params.is_foreground;
  // A voice that has just left the foreground, or is about to enter, uses them at any step it had.
  link_.filters.prepare(target.step);

  if (params.is_foreground && params.is_positional) {
    if (voice.object == ObjectPool::kNone) voice.object = objects_.acquire();
    if (voice.object != ObjectPool::kNone) objects_.place(voice.object, params.direction);
  } else {
    releaseObject(voice);
  }
  route(voice, target.route);
}

void MixerControl::route(const SentVoice& voice, Route& route) const {
  const VoiceParams& params = voice.params;
  route.count = 0;
  if (!params.is_positional) {
    const float gain = voice.channels == 1 ? kCentreGain * params.gain : params.gain;
    route.add(kLeftPlane, gain);
    route.add(kRightPlane, gain, voice.channels - 1);
    if (params.echo.here == 0) return;
    // Both sides go to the reverb, so that a mono sound echoes like its stereo twin.
    for (int channel = 0; channel < voice.channels; ++channel)
      route.add(kFirstReverbPlane, params.echo.here * (voice.channels == 1 ? 2 * gain : gain),
                channel);
    return;
  }
  if (voice.object != ObjectPool::kNone) {
    route.add(static_cast<Plane>(first_object_plane_ + voice.object), params.gain);
  } else if (first_object_plane_ > kFirstPannerPlane) {
    panner_->panToBed(params.direction, params.gain, route);
  } else {
    panToStereo(params.direction, params.gain, route);
  }
  const EchoSends& echo = params.echo;
  if (echo.here > 0) route.add(kFirstReverbPlane, echo.here * params.gain);
  if (echo.elsewhere > 0) route.add(kFirstReverbPlane + echo.reverb, echo.elsewhere * params.gain);
}

void MixerControl::releaseObject(SentVoice& voice) {
  if (voice.object != ObjectPool::kNone)
    objects_.release(std::exchange(voice.object, ObjectPool::kNone));
}

void MixerControl::send(const Command& command) {
  if (!backlog_.empty() || !link_.commands.push(command)) backlog_.push_back(command);
}

}  // namespace earshot
