// How the Stage starts tracks, and moves voices between the sources and the crowd.

#include <utility>

#include "engine/stage.hpp"

namespace earshot {
namespace {

/// Current OpenAL Soft caps a step at 10, and 1.19.1 resolves a small one poorly.
constexpr double kMinSourceStep = 0.1;
constexpr double kMaxSourceStep = 10;
constexpr double kRebalanceSeconds = 0.1;
/// A sound that ends sooner than this is not worth moving up.
constexpr double kWorthMovingSeconds = 1;

bool byRank(const Playback* a, const Playback* b) { return a->rank > b->rank; }

}  // namespace

bool Stage::fitsSource(const Playback& playback) {
  return playback.placement.step >= kMinSourceStep && playback.placement.step <= kMaxSourceStep &&
         !playback.voice->is_exact && !playback.voice->isLiveGraph();
}

void Stage::launchReady() {
  if (renderer_->maxSources() > 0) std::sort(to_launch_.begin(), to_launch_.end(), byRank);
  for (Playback* playback : to_launch_) launch(*playback);
}

void Stage::launch(Playback& playback) {
  Voice& voice = *playback.voice;
  const int own_rate_hz = voice.isLiveGraph() ? kGraphRateHz : voice.clip().rateHz();
  playback.step_per_speed = static_cast<double>(own_rate_hz) / renderer_->rateHz();
  playback.placement.step = playback.step_per_speed * voice.playhead.speed;
  playback.wants_new_track = false;
  const bool was_starved = (voice.playhead.holds & kHoldStarved) != 0;
  timeline_.hold(voice, kHoldStarved, false);
  const bool can_wait =
      !voice.is_exact && (was_starved || voice.playhead.isAtStart(timeline_.now(voice)));
  if (voice.isLiveGraph()) playback.live = prepareGraph(voice);

  const bool gets_source = fitsSource(playback) && makeRoomOnSources(playback.rank);
  if ((gets_source && launchIn(playback, true, can_wait)) || launchIn(playback, false, can_wait)) {
    if (playback.is_on_source) on_sources_.push_back(&playback);
    buses_[voice.bus].is_sounding = true;
    voice.was_heard = true;
    return;
  }
  // Every slot is still ramping out. The next tick tries again.
  playback.live = nullptr;
  if (can_wait) timeline_.hold(voice, kHoldStarved, true);
}

// A voice that can wait has its time put back to the lane's first frame. Any other joins in there.
bool Stage::launchIn(Playback& playback, bool on_source, bool can_wait) {
  Voice& voice = *playback.voice;
  const int rate_hz = renderer_->rateHz();
  const double now = timeline_.now(voice);
  const std::int64_t own_frame =
      frame_ + toFrames(std::max(0.0, voice.playhead.anchor - now), rate_hz);
  const std::int64_t frame = std::max(own_frame, laneFor(on_source).earliestFrame());
  if (can_wait || (frame == own_frame && voice.playhead.isAtStart(now))) {
    const double delay_seconds = toSeconds(frame - frame_, rate_hz);
    voice.playhead.anchor = now + delay_seconds;
    timeline_.schedule(voice);
    if (!voice.was_heard) voice.started_at = now_ + delay_seconds;
  }
  Entrance entrance = entranceAt(voice, frame);
  entrance.keeps_time = !can_wait;
  if (playback.ramp_frames > 0 && entrance.ramp_frames > 0)
    entrance.ramp_frames = playback.ramp_frames;
  return startTrack(playback, on_source, entrance);
}

Entrance Stage::entranceAt(const Voice& voice, std::int64_t frame) const {
  const Playhead& playhead = voice.playhead;
  const double ahead = toSeconds(frame - frame_, renderer_->rateHz());
  const double seconds = timeline_.secondsInFile(voice, ahead);
  const bool is_attack = seconds == 0 && playhead.gain > 0 &&
                         (voice.isLiveGraph() || playhead.isAtStart(timeline_.now(voice) + ahead));
  Entrance entrance{.live = voice.liveSound(),
                    .frame = frame,
                    .ramp_frames = is_attack ? 0 : rampFrames(renderer_->rateHz()),
                    .loops = voice.loops,
                    .keeps_time = true};
  if (entrance.live) return entrance;
  entrance.clip = &voice.clip();
  // Rounding brings a whole frame back whole from its trip through seconds.
  entrance.clip_frame = std::round(seconds * entrance.clip->rateHz() * 4096) / 4096;
  return entrance;
}

bool Stage::startTrack(Playback& playback, bool on_source, const Entrance& entrance) {
  Lane& lane = laneFor(on_source);
  const std::optional<Slot> slot = lane.start(entrance, playback.placement);
  if (!slot) return false;
  playback.leaving = std::exchange(playback.track, {&lane, *slot, lane.stopFrames()});
  playback.is_on_source = on_source;
  return true;
}

std::shared_ptr<LiveSound> Stage::prepareGraph(Voice& voice) {
  GraphState& state = voice.needExtras().graph;
  const Graph& graph = *voice.file->live_graph;
  if (!state.sound)
    state.sound = std::make_shared<LiveSound>(voice.file->live_graph, random_.bits());
  for (const auto& [name, value] : state.parameters) {
    if (const auto index = graph.findParameter(name))
      state.sound->player().setParameter(*index, value);
  }
  // Events that were sent before a start that it missed are dropped, like any sent while virtual.
  if (!voice.playhead.isAtStart(timeline_.now(voice))) state.early_events.clear();
  for (const std::string& name : std::exchange(state.early_events, {})) {
    if (const auto index = graph.findEvent(name)) state.sound->player().sendEvent(*index);
  }
  return state.sound;
}

// Both tracks play the same frames at the same time, and cross over on one frame of the clock.
bool Stage::handOver(Playback& playback, bool to_source) {
  if (playback.leaving) return false;
  const std::int64_t frame = frame_ + toFrames(kHandoverSeconds, renderer_->rateHz());
  if (!startTrack(playback, to_source, entranceAt(*playback.voice, frame))) return false;
  playback.leaving.stop(frame);
  playback.handover_speed = playback.voice->playhead.speed;
  playback.wants_new_track = false;
  return true;
}

// A voice gives up its source only for one that is twice as loud, so near-equals never swap.
bool Stage::makeRoomOnSources(Rank rank) {
  if (on_sources_.size() < renderer_->maxSources()) return true;
  const auto weakest = std::max_element(on_sources_.begin(), on_sources_.end(), byRank);
  if (weakest == on_sources_.end() || rank <= (*weakest)->rank + kTwiceAsLoud) return false;
  if (!handOver(**weakest, false)) return false;
  on_sources_.erase(weakest);
  return true;
}

void Stage::rebalance() {
  if (now_ < next_rebalance_ || renderer_->maxSources() == 0 ||
      playbacks_.size() == on_sources_.size())
    return;
  next_rebalance_ = now_ + kRebalanceSeconds;
  Playback* best = nullptr;
  for (Playback& playback : playbacks_) {
    if (best && playback.rank <= best->rank) continue;
    if (!playback.track || playback.is_on_source || playback.leaving || !fitsSource(playback))
      continue;
    const Voice& voice = *playback.voice;
    if (voice.loops || timeline_.secondsInFile(voice, kWorthMovingSeconds) < voice.file->seconds())
      best = &playback;
  }
  if (best && makeRoomOnSources(best->rank)) handOver(*best, true);
}

}  // namespace earshot
