#include "engine/active_voices.hpp"

#include <utility>

namespace earshot {

ActiveVoice& ActiveVoices::add(Voice& voice) {
  voice.active = static_cast<std::uint32_t>(voices_.size());
  if (voice.isLiveGraph()) timeline_.schedule(voice);
  return voices_.emplace_back(ActiveVoice{&voice});
}

void ActiveVoices::remove(Voice& voice, bool rings_out) {
  ActiveVoice& active = voices_[std::exchange(voice.active, kNowhere)];
  active.voice = nullptr;
  active.rings_out = rings_out;
  has_removed_ = true;
  timeline_.change(voice, [&](Playhead& playhead) {
    playhead.holds &= static_cast<std::uint8_t>(~kHoldStarved);
    playhead.speed = hearing_.speedOf(voice);
    if (voice.isLiveGraph()) playhead.seconds = 0;
    // After a pause it waits for its audio to be loaded again, rather than skip any.
    if ((playhead.holds & kHoldPaused) != 0 || buses_[voice.bus].is_frozen)
      playhead.is_untouched = true;
  });
}

Level ActiveVoices::levelOf(const ActiveVoice& active) const {
  if (!active.voice || !active.slot) return Level::virtualized;
  return active.params.is_foreground && has_panner_ ? Level::source : Level::crowd;
}

const ActiveVoices::Ended& ActiveVoices::update(MixerControl& mixer, std::int64_t frame,
                                                double now) {
  mixer_ = &mixer;
  has_panner_ = mixer.hasPanner();
  frame_ = frame;
  now_ = now;
  to_check_.clear();
  to_launch_.clear();
  foreground_.clear();
  background_.clear();
  best_in_background_ = 0;
  ended_.clear();

  retireRemoved();
  for (ActiveVoice& active : voices_) follow(active);
  if (!to_check_.empty()) cache_.receive();
  for (ActiveVoice* active : to_check_) check(*active);
  chooseForeground();
  for (ActiveVoice* active : to_launch_) launch(*active);
  return ended_;
}

void ActiveVoices::dropMixer() {
  voices_.clear();
  leaving_.clear();
}

void ActiveVoices::retireRemoved() {
  for (std::size_t i = 0; has_removed_ && i < voices_.size();) {
    ActiveVoice& active = voices_[i];
    if (active.voice) {
      ++i;
      continue;
    }
    if (active.slot && !active.rings_out) mixer_->stop(*active.slot);
    std::swap(active, voices_.back());
    if (active.voice) active.voice->active = static_cast<std::uint32_t>(i);
    if (voices_.back().slot) leaving_.push_back(std::move(voices_.back()));
    voices_.pop_back();
  }
  has_removed_ = false;
  std::erase_if(leaving_, [&](const ActiveVoice& old) {
    const bool is_done = mixer_->isDone(*old.slot);
    if (is_done) mixer_->free(*old.slot);
    return is_done;
  });
}

// The path of nearly every voice in nearly every tick.
void ActiveVoices::follow(ActiveVoice& active) {
  Voice& voice = *active.voice;
  if (hearing_.hasDoppler()) {
    const float speed = hearing_.speedOf(voice);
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
  if (active.slot) {
    mixer_->update(*active.slot, active.params);
    buses_[active.voice->bus].is_sounding = true;
  }
  if (active.params.is_foreground) return foreground_.push_back({active.rank, &active});
  background_.push_back({active.rank, &active});
  best_in_background_ = std::max(best_in_background_, active.rank);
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
  // A sound that can wait does so where it is.
  if (!voice.is_exact && voice.playhead.isAtStart(timeline_.now(voice)))
    timeline_.hold(voice, kHoldStarved, true);
}

bool ActiveVoices::isReady(ActiveVoice& active) {
  Voice& voice = *active.voice;
  if (!active.slot && buses_[voice.bus].settings.acoustics && acoustics_.awaitsTrace(voice))
    return false;
  if (voice.isLiveGraph()) {
    // A graph has one state, which a slot that is still ramping out may be using.
    return active.slot || !voice.extras || voice.extras->graph.reader.use_count() <= 1;
  }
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
  if (!voice.is_exact) timeline_.hold(voice, kHoldStarved, true);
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
  const bool was_starved = (voice.playhead.holds & kHoldStarved) != 0;
  timeline_.hold(voice, kHoldStarved, false);
  const double now = timeline_.now(voice);
  const bool is_at_start = voice.playhead.isAtStart(now);
  const bool can_wait = !voice.is_exact && (was_starved || is_at_start);
  if (voice.isLiveGraph()) active.graph = prepareGraph(voice);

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
    buses_[voice.bus].is_sounding = true;
    voice.was_heard = true;
    return;
  }
  // Every slot is still ramping out. The next tick tries again.
  active.graph = nullptr;
  if (can_wait) timeline_.hold(voice, kHoldStarved, true);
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

std::shared_ptr<GraphReader> ActiveVoices::prepareGraph(Voice& voice) {
  GraphState& state = voice.needExtras().graph;
  const Graph& graph = *voice.file->live_graph;
  if (!state.reader)
    state.reader = std::make_shared<GraphReader>(voice.file->live_graph, random_.bits());
  for (const auto& [name, value] : state.parameters) {
    if (const auto index = graph.findParameter(name))
      state.reader->player().setParameter(*index, value);
  }
  // Events that were sent before a start that it missed are dropped, like any sent while virtual.
  if (!voice.playhead.isAtStart(timeline_.now(voice))) state.early_events.clear();
  for (const std::string& name : std::exchange(state.early_events, {})) {
    if (const auto index = graph.findEvent(name)) state.reader->player().sendEvent(*index);
  }
  return state.reader;
}

}  // namespace earshot
