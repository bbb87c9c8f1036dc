// The Engine's answers to questions.

#include "engine/engine.hpp"

namespace earshot {
namespace {

SoundState stateOf(Silence silence) {
  switch (silence) {
    case Silence::none:
      return SoundState::playing;
    case Silence::loading:
      return SoundState::loading;
    case Silence::paused:
      return SoundState::paused;
    default:
      return SoundState::virtualized;
  }
}

}  // namespace

float Engine::loudnessOf(const Voice& voice) const {
  VoiceParams params;
  if (hearing_.hearInOpenAir(voice, params) != Silence::none) return 0;
  return params.gain * (voice.extras ? voice.extras->shadow.heard.gain : 1);
}

SoundInfo Engine::infoOf(const Voice& voice) const {
  SoundInfo info{
      .handle = {voice.id},
      .name = voice.group->name,
      .file = voice.file->source->label,
      .bus = buses_[voice.bus].name,
      .level = voice.isActive() ? active_.levelOf(active_.of(voice)) : Level::virtualized,
      .age_seconds = now_ - voice.asked_at,
      .position_seconds = std::max(0.0, timeline_.secondsInFile(voice)),
      .gain = timeline_.gain(voice),
      .pitch = voice.pitch,
      .loop = voice.loops};
  if (voice.is_positional) info.position = voice.position * (1 / nodes_per_unit_);

  VoiceParams params;
  info.silence = hearing_.hearInOpenAir(voice, params);
  const bool is_waiting = (voice.playhead.holds & kHoldWaiting) != 0;
  if (buses_.isPaused(voice.bus) || (voice.playhead.holds & kHoldPaused) != 0) {
    info.silence = Silence::paused;
  } else if (is_waiting || info.silence == Silence::paused) {
    info.silence = Silence::loading;
  } else if (info.silence == Silence::none && info.level == Level::virtualized) {
    info.silence = voice.isActive()         ? Silence::loading
                   : loudnessOf(voice) == 0 ? Silence::muted
                                            : Silence::over_budget;
  }
  info.state = stateOf(info.silence);
  if (voice.hasStarted(now_)) info.started_seconds = voice.started_at;
  return info;
}

SoundInfo Engine::soundInfo(std::uint64_t id) const {
  const Voice* voice = voices_.find(id);
  return voice ? infoOf(*voice) : SoundInfo{.handle = {id}};
}

std::vector<SoundInfo> Engine::listSounds() {
  std::vector<const Voice*> voices;
  voices_.forEach([&](const Voice& voice) { voices.push_back(&voice); });
  std::sort(voices.begin(), voices.end(),
            [](const Voice* a, const Voice* b) { return a->id < b->id; });
  std::vector<SoundInfo> sounds;
  sounds.reserve(voices.size());
  for (const Voice* voice : voices) sounds.push_back(infoOf(*voice));
  return sounds;
}

std::optional<BusInfo> Engine::busInfo(std::string_view name) const {
  const std::optional<BusId> bus = buses_.find(name);
  if (!bus) return std::nullopt;
  return buses_[*bus].settings;
}

Stats Engine::stats() {
  Stats stats{.shed = budget_.shedVoices(),
              .underruns = active_.underruns(),
              .dropped_events = events_.dropped()};
  for (const ActiveVoice& active : active_.all()) {
    if (active_.levelOf(active) == Level::source) ++stats.sources;
    if (active_.levelOf(active) == Level::crowd) ++stats.crowd;
  }
  stats.virtualized = voices_.size() - stats.sources - stats.crowd;
  cache_.addStats(stats);
  return stats;
}

void Engine::listTraceJobs(std::vector<TraceJob>& jobs) const {
  jobs = acoustics_.jobs();
  for (const std::uint64_t id : waiting_) {
    const Voice* voice = voices_.find(id);
    if (!voice || !acoustics_.isTraced(*voice) || !buses_[voice->bus].settings.acoustics) continue;
    if (const float gain = loudnessOf(*voice); gain > 0)
      jobs.push_back(acoustics_.jobFor(*voice, gain));
  }
}

}  // namespace earshot
