#include "engine/inspector.hpp"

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

std::vector<AudibleSound> Snapshot::audibleSounds() const {
  std::vector<const Sound*> sorted;
  sorted.reserve(sounds.size());
  for (const Sound& sound : sounds) sorted.push_back(&sound);
  std::sort(sorted.begin(), sorted.end(), [](const Sound* a, const Sound* b) {
    return std::pair(b->gain, a->id) < std::pair(a->gain, b->id);
  });
  std::vector<AudibleSound> audible;
  audible.reserve(sounds.size());
  for (const Sound* sound : sorted) {
    audible.push_back({{sound->id}, *sound->name, *sound->bus, sound->level, sound->gain});
    const auto [x, y, z] = sound->direction;
    if (sound->is_positional) audible.back().direction = Vec3{x, y, z};
  }
  return audible;
}

Silence Inspector::silenceOf(const Voice& voice) const {
  if (parts_.buses.isPaused(voice.bus) || voice.isPaused()) return Silence::paused;
  VoiceParams params;
  const Silence silence = parts_.spatializer.spatialize(voice, params);
  // A bus that has just been resumed is still frozen until the next tick.
  if (voice.state() == VoiceState::pending || silence == Silence::paused) return Silence::loading;
  if (silence != Silence::none) return silence;
  if (!voice.is_admitted) return Silence::loading;
  if (voice.isActive())
    return voice.state() == VoiceState::playing ? Silence::none : Silence::loading;
  if (parts_.spatializer.loudnessOf(voice) == 0) {
    const bool is_occluded =
        voice.extras && params.gain * voice.extras->occlusion.heard.occlusion.gain < kInaudibleGain;
    return is_occluded ? Silence::occluded : Silence::muted;
  }
  const Partition& partition = voice.tree->partition;
  return partition.cluster.is_lending && partition.active_members > 0 ? Silence::none
                                                                      : Silence::over_budget;
}

SoundInfo Inspector::infoOf(const Voice& voice) const {
  const double now = parts_.buses.now();
  const Silence silence = silenceOf(voice);
  SoundInfo info{.handle = {voice.id},
                 .name = voice.group->name,
                 .file = voice.file->source->label,
                 .bus = *parts_.buses[voice.bus].name,
                 .state = stateOf(silence),
                 .level = parts_.active.levelOf(voice),
                 .silence = silence,
                 .age_seconds = now - voice.asked_at,
                 .position_seconds = std::max(0.0, parts_.timeline.secondsInFile(voice)),
                 .gain = parts_.timeline.gain(voice),
                 .pitch = voice.pitch,
                 .loop = voice.loops};
  if (silence == Silence::none && !voice.isActive()) info.level = Level::clustered;
  if (voice.extras) info.occlusion = voice.extras->occlusion.heard.occlusion;
  if (voice.is_positional) addArrival(voice, info);
  if (voice.hasStarted(now)) info.started_seconds = voice.started_at;
  return info;
}

void Inspector::addArrival(const Voice& voice, SoundInfo& info) const {
  static const OcclusionState in_open_air;
  const OcclusionState& state = voice.extras ? voice.extras->occlusion : in_open_air;
  const Spatializer& spatializer = parts_.spatializer;
  const Listener& listener = spatializer.listener;
  const Vec3 offset = spatializer.offsetOf(voice);
  const double distance = length(offset);
  const auto [x, y, z] = parts_.acoustics.bent(
      listener.directionOf(voice.is_relative ? offset : listener.toOwnFrame(offset),
                           static_cast<float>(distance)),
      state.heard.bend);
  info.position = spatializer.toUnits(voice.position);
  info.path_length = spatializer.toUnits({distance + state.detour_nodes}).x;
  info.direction = Vec3{x, y, z};
}

SoundInfo Inspector::soundInfo(std::uint64_t id) const {
  const Voice* voice = parts_.voices.find(id);
  return voice ? infoOf(*voice) : SoundInfo{.handle = {id}};
}

std::vector<SoundInfo> Inspector::listSounds() const {
  std::vector<std::pair<std::uint64_t, const Voice*>> voices;
  voices.reserve(parts_.voices.size());
  parts_.voices.table().forEach([&](const Voice& voice) { voices.emplace_back(voice.id, &voice); });
  if (!std::is_sorted(voices.begin(), voices.end())) std::sort(voices.begin(), voices.end());
  std::vector<SoundInfo> sounds;
  sounds.reserve(voices.size());
  for (const auto& [id, voice] : voices) sounds.push_back(infoOf(*voice));
  return sounds;
}

std::optional<BusInfo> Inspector::busInfo(std::string_view name) const {
  const std::optional<BusId> bus = parts_.buses.find(name);
  if (!bus) return std::nullopt;
  return parts_.buses[*bus].settings;
}

void Inspector::takeSnapshot(Snapshot& snapshot) const {
  snapshot.seconds = parts_.buses.now();
  snapshot.surroundings = parts_.rooms.surroundings();
  snapshot.sounds.clear();
  Stats& stats = snapshot.stats = {.shed = parts_.selector.shedVoices(),
                                   .underruns = parts_.active.underruns(),
                                   .dropped_events = parts_.events.dropped()};
  for (const ActiveVoice& active : parts_.voices.active()) {
    const Level level = active.voice ? parts_.active.levelOf(*active.voice) : Level::virtualized;
    if (level == Level::virtualized) continue;
    ++(level == Level::source ? stats.sources : stats.crowd);
    const Voice& voice = *active.voice;
    snapshot.sounds.push_back({voice.id, &voice.group->name, parts_.buses[voice.bus].name,
                               active.params.gain, active.params.direction, level,
                               voice.is_positional});
  }
  stats.virtualized = parts_.voices.size() - snapshot.sounds.size();
  parts_.cache.addStats(stats);
}

}  // namespace earshot
