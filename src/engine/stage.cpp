#include "engine/stage.hpp"

#include <utility>

namespace earshot {

Playback& Stage::admit(Voice& voice) {
  voice.playback = static_cast<std::uint32_t>(playbacks_.size());
  if (voice.isLiveGraph()) timeline_.schedule(voice);
  return playbacks_.emplace_back(Playback{&voice});
}

void Stage::dismiss(Voice& voice, bool rings_out) {
  Playback& playback = playbacks_[std::exchange(voice.playback, kNowhere)];
  playback.voice = nullptr;
  playback.rings_out = rings_out && !playback.wants_new_track;  // The old track may still loop.
  has_dismissed_ = true;
  timeline_.change(voice, [&](Playhead& playhead) {
    playhead.holds &= static_cast<std::uint8_t>(~kHoldStarved);
    playhead.speed = hearing_.speedOf(voice);
    if (voice.isLiveGraph()) playhead.seconds = 0;
    // After a pause it waits for its audio to be loaded again, rather than skip any.
    if ((playhead.holds & kHoldPaused) != 0 || buses_[voice.bus].is_frozen) {
      playhead.is_untouched = true;
      if (!voice.is_exact) playhead.seconds += secondsMixedAhead(playback) * playhead.speed;
    }
  });
}

// What the crowd has mixed will be heard whatever happens, and must not be played again.
double Stage::secondsMixedAhead(const Playback& playback) const {
  const bool is_in_crowd = playback.track && !playback.is_on_source && !playback.live;
  return is_in_crowd ? crowd_lead_seconds_ : 0;
}

void Stage::restart(Voice& voice, bool can_wait) {
  if (can_wait) {
    playbacks_[voice.playback].wants_new_track = true;
  } else {
    const Track old = playbacks_[voice.playback].track;
    dismiss(voice);
    admit(voice).ramp_frames = old.stop_frames;
  }
}

const Stage::Ended& Stage::update(Renderer& renderer, std::int64_t frame, double now) {
  renderer_ = &renderer;
  frame_ = frame;
  now_ = now;
  crowd_lead_seconds_ =
      std::max(0.0, toSeconds(renderer.crowd().earliestFrame() - frame, renderer.rateHz()));
  to_check_.clear();
  to_launch_.clear();
  on_sources_.clear();
  ended_.clear();

  retireDismissed();
  for (Playback& playback : playbacks_) follow(playback);
  if (!to_check_.empty()) cache_.receive();
  for (Playback* playback : to_check_) check(*playback);
  launchReady();
  rebalance();
  return ended_;
}

void Stage::dropRenderer() {
  playbacks_.clear();
  retired_.clear();
}

void Stage::retireDismissed() {
  for (std::size_t i = 0; has_dismissed_ && i < playbacks_.size();) {
    Playback& playback = playbacks_[i];
    if (playback.voice) {
      playback.voice->playback = static_cast<std::uint32_t>(i++);
      continue;
    }
    if (!playback.rings_out) {
      playback.track.stop();
      playback.leaving.stop();
    }
    std::swap(playback, playbacks_.back());
    retired_.push_back(std::move(playbacks_.back()));
    playbacks_.pop_back();
  }
  has_dismissed_ = false;
  std::erase_if(retired_, [](Playback& old) {
    const bool is_done = old.track.freeIfDone();
    return old.leaving.freeIfDone() && is_done;
  });
}

// The path of nearly every voice in nearly every tick.
void Stage::follow(Playback& playback) {
  Voice& voice = *playback.voice;
  if (hearing_.hasDoppler()) {
    const float speed = hearing_.speedOf(voice);
    if (speed != voice.playhead.speed)
      timeline_.change(voice, [&](Playhead& playhead) { playhead.speed = speed; });
  }
  playback.placement.step = playback.step_per_speed * voice.playhead.speed;

  const bool is_plain = playback.track &&
                        !playback.read_ahead.needsCare(now_, voice.playhead.speed) &&
                        !playback.leaving && !playback.wants_new_track && !playback.is_on_source;
  if (is_plain) {
    playback.track.update(playback.placement);
    buses_[voice.bus].is_sounding = true;
    return;
  }
  if (!playback.read_ahead.isComplete() && !voice.isLiveGraph()) {
    playback.read_ahead.refill(cache_, voice, timeline_.secondsInFile(voice), now_);
  }
  to_check_.push_back(&playback);
}

void Stage::check(Playback& playback) {
  Voice& voice = *playback.voice;
  if (voice.file->state == SoundFile::State::failed ||
      (playback.live && playback.live->hasEnded())) {
    return ended_.push_back(&voice);
  }
  const bool is_ready = isReady(playback);
  if (playback.track) {
    // A handover was planned for one speed; at another, its two sides would be far apart.
    const bool handover_is_off =
        !playback.leaving.freeIfDone() &&
        std::abs(voice.playhead.speed / playback.handover_speed - 1) > 0.1F;
    if (!is_ready) ++underruns_;
    if (!is_ready || handover_is_off || (playback.is_on_source && !fitsSource(playback)) ||
        (playback.wants_new_track && !handOver(playback, playback.is_on_source))) {
      playback.ramp_frames = is_ready ? playback.track.stop_frames : 0;
      silence(playback);
    }
  }

  if (playback.track) {
    playback.leaving.update(playback.placement);
    if (!playback.track.update(playback.placement)) handOver(playback, false);
    buses_[voice.bus].is_sounding = true;
    if (playback.is_on_source) on_sources_.push_back(&playback);
  } else if (is_ready) {
    to_launch_.push_back(&playback);
  } else if (!voice.is_exact && voice.playhead.isAtStart(timeline_.now(voice))) {
    timeline_.hold(voice, kHoldStarved, true);
  }
}

bool Stage::isReady(Playback& playback) {
  const Voice& voice = *playback.voice;
  if (!playback.track && buses_[voice.bus].settings.acoustics && acoustics_.awaitsTrace(voice))
    return false;
  if (voice.isLiveGraph()) {
    // A graph has one state, which a track that is still ramping out may be using.
    return playback.track || !voice.extras || voice.extras->graph.sound.use_count() <= 1;
  }
  if (playback.read_ahead.isComplete()) return true;
  const double needed_seconds =
      playback.track ? kStarvedSeconds + crowd_lead_seconds_ : kStartAheadSeconds;
  const bool is_ready =
      playback.read_ahead.isReady(voice, timeline_.secondsInFile(voice), needed_seconds);
  timeline_.schedule(*playback.voice);  // Decoding may have corrected the length.
  // A stream that starves waits where it is.
  if (!is_ready && playback.track && !voice.is_exact) {
    timeline_.change(*playback.voice, [&](Playhead& playhead) {
      playhead.holds |= kHoldStarved;
      playhead.seconds += secondsMixedAhead(playback) * playhead.speed;
    });
  }
  return is_ready;
}

// The tracks ramp out with pins of their own, while the playback waits to be launched anew.
void Stage::silence(Playback& playback) {
  playback.track.stop();
  playback.leaving.stop();
  Playback& old = retired_.emplace_back(Playback{.track = std::exchange(playback.track, {}),
                                                 .leaving = std::exchange(playback.leaving, {})});
  old.read_ahead = std::exchange(playback.read_ahead, {});
  playback.read_ahead.refill(cache_, *playback.voice, timeline_.secondsInFile(*playback.voice),
                             now_);
  playback.is_on_source = false;
}

}  // namespace earshot
