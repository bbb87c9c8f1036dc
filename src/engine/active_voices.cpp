#include "engine/active_voices.hpp"

#include <utility>

namespace earshot {

const ActiveVoices::Ended& ActiveVoices::update(MixerControl& mixer, std::int64_t frame) {
  mixer_ = &mixer;
  has_panner_ = mixer.hasPanner();
  frame_ = frame;
  now_ = buses_.now();
  to_check_.clear();
  to_launch_.clear();
  foreground_.clear();
  background_.clear();
  best_in_background_ = 0;
  ended_.clear();

  stopLeavers();
  for (ActiveVoice& active : voices_.active()) follow(active);
  if (!to_check_.empty()) cache_.receive();
  for (ActiveVoice* active : to_check_) check(*active);
  chooseForeground();
  for (ActiveVoice* active : to_launch_) launch(*active);
  return ended_;
}

void ActiveVoices::dropMixer() {
  voices_.sweepActive([&](ActiveVoice&& left) { leaving_.push_back(std::move(left)); });
  for (const ActiveVoice& left : leaving_) {
    if (left.graph) graphs_.suspend(*left.graph);
  }
  leaving_.clear();
}

void ActiveVoices::stopLeavers() {
  voices_.sweepActive([&](ActiveVoice&& left) {
    if (!left.slot) return;
    if (!left.rings_out) mixer_->stop(*left.slot);
    leaving_.push_back(std::move(left));
  });
  std::erase_if(leaving_, [&](const ActiveVoice& left) {
    if (!mixer_->isDone(*left.slot)) return false;
    mixer_->free(*left.slot);
    if (left.graph) graphs_.suspend(*left.graph);
    return true;
  });
}

// The path of nearly every voice in nearly every tick.
void ActiveVoices::follow(ActiveVoice& active) {
  Voice& voice = *active.voice;
  if (spatializer_.hasDoppler()) {
    const float speed = spatializer_.speedOf(voice);
    if (speed != voice.playhead.speed)
      timeline_.change(voice, [&](Playhead& playhead) { playhead.speed = speed; });
  }
  active.params.step = active.step_per_speed * voice.playhead.speed;
  if (active.slot && !active.read_ahead.needsCare(now_, voice.playhead.speed))
    return keepPlaying(active);

  if (!active.read_ahead.isComplete() && !voice.isLiveGraph())
    active.read_ahead.refill(cache_, voice, timeline_.secondsInFile(voice), now_);
  to_check_.push_back(&active);
}

void ActiveVoices::keepPlaying(ActiveVoice& active) {
  if (active.slot) mixer_->update(*active.slot, active.params);
  if (!active.voice->is_admitted) return;
  buses_[active.voice->bus].is_sounding = true;
  const bool is_foreground = active.params.is_foreground;
  Ranked& ranked = (is_foreground ? foreground_ : background_).emplace_back();
  ranked.rank = active.rank;
  ranked.voice = &active;
  if (!is_foreground) best_in_background_ = std::max(best_in_background_, active.rank);
}

void ActiveVoices::check(ActiveVoice& active) {
  Voice& voice = *active.voice;
  if (voice.file->state == SoundFile::State::failed ||
      (active.graph && active.slot && mixer_->isDone(*active.slot))) {
    return ended_.push_back(&voice);
  }
  if (isReady(active)) {
    if (!active.slot) to_launch_.push_back(&active);
    return keepPlaying(active);
  }
  active.params.is_foreground = false;
  if (active.slot) starve(active);
  // A sound that has not begun can wait, and then be heard whole.
  if (!voice.is_exact && voice.playhead.isAtStart(timeline_.now(voice)))
    voices_.enter(voice, VoiceState::buffering);
}

bool ActiveVoices::isReady(ActiveVoice& active) {
  Voice& voice = *active.voice;
  if (!active.slot && buses_[voice.bus].settings.acoustics && acoustics_.isWaiting(voice))
    return false;
  if (voice.isLiveGraph()) return active.slot || GraphVoices::canResume(voice);
  if (active.read_ahead.isComplete()) return true;
  const bool is_ready = active.read_ahead.isReady(
      voice, timeline_.secondsInFile(voice), active.slot ? kStarvedSeconds : kStartAheadSeconds);
  timeline_.schedule(voice);  // Decoding may have corrected the length.
  return is_ready;
}

// The slot ramps out with pins of its own, while the voice waits to be launched anew.
void ActiveVoices::starve(ActiveVoice& active) {
  Voice& voice = *active.voice;
  ++underruns_;
  voices_.enter(voice, voice.is_exact ? VoiceState::joining : VoiceState::buffering);
  mixer_->stop(*active.slot);
  leaving_.push_back(
      {.slot = std::exchange(active.slot, {}), .read_ahead = std::exchange(active.read_ahead, {})});
  active.read_ahead.refill(cache_, voice, timeline_.secondsInFile(voice), now_);
}

// A voice gives up its place only to one that is twice as loud, so near-equals never swap.
void ActiveVoices::chooseForeground() {
  const auto stronger = [](const Ranked& a, const Ranked& b) { return a.rank > b.rank; };
  const auto hasPlaceFor = [&](Rank rank) {
    return foreground_.size() < max_foreground_ || rank > foreground_.front().rank + kTwiceAsLoud;
  };
  const auto move = [&](ActiveVoice& active, bool is_foreground) {
    active.params.is_foreground = is_foreground;
    if (active.slot) mixer_->update(*active.slot, active.params);
  };
  if (background_.empty() || max_foreground_ == 0) return;
  std::make_heap(foreground_.begin(), foreground_.end(), stronger);  // The weakest comes first.
  if (!hasPlaceFor(best_in_background_)) return;

  const std::span best =
      std::span(background_).first(std::min(max_foreground_, background_.size()));
  std::partial_sort(background_.begin(), background_.begin() + std::ssize(best), background_.end(),
                    stronger);
  for (const Ranked& challenger : best) {
    if (!hasPlaceFor(challenger.rank)) break;
    if (foreground_.size() == max_foreground_) {
      std::pop_heap(foreground_.begin(), foreground_.end(), stronger);
      move(*foreground_.back().voice, false);
      foreground_.pop_back();
    }
    move(*challenger.voice, true);
    foreground_.push_back(challenger);
    std::push_heap(foreground_.begin(), foreground_.end(), stronger);
  }
}

// A voice that can wait has its time put back to the mixer's next frame. Any other joins in there.
void ActiveVoices::launch(ActiveVoice& active) {
  Voice& voice = *active.voice;
  const int rate_hz = mixer_->rateHz();
  const int own_rate_hz = voice.isLiveGraph() ? kGraphRateHz : voice.clip().rateHz();
  active.step_per_speed = static_cast<double>(own_rate_hz) / rate_hz;
  active.params.step = active.step_per_speed * voice.playhead.speed;
  const bool was_buffering = voice.state() == VoiceState::buffering;
  voices_.enter(voice, VoiceState::playing);
  const double now = timeline_.now(voice);
  const bool is_at_start = voice.playhead.isAtStart(now);
  const bool can_wait = !voice.is_exact && (was_buffering || is_at_start);
  if (voice.isLiveGraph()) active.graph = graphs_.resume(voice, is_at_start);

  const std::int64_t own_frame =
      frame_ + toFrames(std::max(0.0, voice.playhead.anchor - now), rate_hz);
  const std::int64_t frame = std::max(own_frame, mixer_->clock());
  if (can_wait || (frame == own_frame && is_at_start)) {
    const double delay_seconds = toSeconds(frame - frame_, rate_hz);
    voice.playhead.anchor = now + delay_seconds;
    timeline_.schedule(voice);
    if (!voice.was_heard) voice.started_at = now_ + delay_seconds;
  }
  VoiceStart start = startAt(voice, frame);
  start.keeps_time = !can_wait;
  active.slot = mixer_->start(start, active.params);
  if (active.slot) {
    voice.was_heard = true;
    return;
  }
  // Every slot is still ramping out. The next tick tries again.
  if (active.graph) graphs_.suspend(*std::exchange(active.graph, nullptr));
  voices_.enter(voice, can_wait ? VoiceState::buffering : VoiceState::joining);
}

VoiceStart ActiveVoices::startAt(const Voice& voice, std::int64_t frame) const {
  const Playhead& playhead = voice.playhead;
  const double ahead = toSeconds(frame - frame_, mixer_->rateHz());
  const double seconds = timeline_.secondsInFile(voice, ahead);
  const bool is_attack = seconds == 0 && playhead.gain > 0 &&
                         (voice.isLiveGraph() || playhead.isAtStart(timeline_.now(voice) + ahead));
  VoiceStart start{
      .live = voice.graphReader(), .frame = frame, .ramps_in = !is_attack, .loops = voice.loops};
  if (start.live) return start;
  start.clip = &voice.clip();
  // Rounding brings a whole frame back whole from its trip through seconds.
  start.clip_frame = std::round(seconds * start.clip->rateHz() * 4096) / 4096;
  return start;
}

}  // namespace earshot
