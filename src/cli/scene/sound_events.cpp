#include <utility>

#include "cli/scene/events.hpp"
#include "cli/scene/scene_state.hpp"
#include "cli/scene/values.hpp"

namespace earshot::cli {
namespace {

SoundSpec readSpecOnKnownBus(const EventSource& event) {
  SoundSpec spec = readSpec(event.table);
  if (!spec.bus.empty()) spec.bus = event.busAt("bus");
  return spec;
}

/// Stop, pause and resume each apply to one sound, to a bus, or to everything.
Action readTransport(const EventSource& event, void (SoundManager::*on_sound)(SoundHandle),
                     void (SoundManager::*on_bus)(std::string_view)) {
  event.table.allowKeys("at, do, id, bus");
  const Setting* bus = event.table.find("bus");
  if (event.table.find("id") == nullptr) {
    const std::string name = bus != nullptr ? event.busAt("bus") : "master";
    return [=](SceneState& state) { (state.sound.*on_bus)(name); };
  }
  if (bus != nullptr) bus->fail("cannot stand beside \"id\"; give one of the two");
  const std::size_t play = event.playAt("id");
  return [=](SceneState& state) { (state.sound.*on_sound)(state.plays[play].handle); };
}

std::vector<std::pair<std::string, float>> readParameters(const Setting* table) {
  std::vector<std::pair<std::string, float>> parameters;
  if (table == nullptr) return parameters;
  for (const Setting& entry : table->table()) {
    parameters.emplace_back(entry.key(), static_cast<float>(entry.number()));
  }
  return parameters;
}

}  // namespace

Action readPlay(const EventSource& event) {
  event.table.allowKeys("at, do, id, pos, vel, exact, " + std::string(kSpecKeys));
  SoundSpec spec = readSpecOnKnownBus(event);
  if (findKey<bool>(event.table, "exact").value_or(false)) {
    if (spec.start_at) event.table.require("start_at").fail("cannot stand beside \"exact\"");
    spec.start_at = event.at;
  }
  const auto position = findKey<Vec3>(event.table, "pos");
  const Vec3 velocity = findKey<Vec3>(event.table, "vel").value_or(Vec3{});
  return [=, play = event.play](SceneState& state) {
    const SoundHandle handle =
        position ? state.sound.playSoundAt(spec, *position, velocity) : state.sound.playSound(spec);
    state.plays[play] = {handle, position.value_or(Vec3{}), velocity};
  };
}

Action readCrossfade(const EventSource& event) {
  event.table.allowKeys("at, do, id, from, seconds, " + std::string(kSpecKeys));
  const std::size_t old = event.playAt("from");
  const SoundSpec spec = readSpecOnKnownBus(event);
  const auto seconds = requireKey<float>(event.table, "seconds");
  return [=, play = event.play](SceneState& state) {
    state.plays[play].handle = state.sound.crossfade(state.plays[old].handle, spec, seconds);
  };
}

Action readStop(const EventSource& event) {
  return readTransport(event, &SoundManager::stopSound, &SoundManager::stopBus);
}

Action readPause(const EventSource& event) {
  return readTransport(event, &SoundManager::pauseSound, &SoundManager::pauseBus);
}

Action readResume(const EventSource& event) {
  return readTransport(event, &SoundManager::resumeSound, &SoundManager::resumeBus);
}

Action readFade(const EventSource& event) {
  event.table.allowKeys("at, do, id, step, gain");
  const std::size_t play = event.playAt("id");
  const auto step = requireKey<float>(event.table, "step");
  const auto gain = requireKey<float>(event.table, "gain");
  return [=](SceneState& state) { state.sound.fadeSound(state.plays[play].handle, step, gain); };
}

Action readSet(const EventSource& event) {
  const Setting& table = event.table;
  table.allowKeys("at, do, id, gain, pitch, pos, vel, loop, cone, occlusion, parameters");
  const std::size_t index = event.playAt("id");
  const auto gain = findKey<float>(table, "gain");
  const auto pitch = findKey<float>(table, "pitch");
  const auto position = findKey<Vec3>(table, "pos");
  const auto velocity = findKey<Vec3>(table, "vel");
  const auto loop = findKey<bool>(table, "loop");
  const auto cone = findKey<Cone>(table, "cone");
  const bool sets_occlusion = table.find("occlusion") != nullptr;
  const auto occlusion = sets_occlusion ? readOcclusion(table.require("occlusion")) : std::nullopt;
  const auto parameters = readParameters(table.find("parameters"));

  return [=](SceneState& state) {
    SoundManager& sound = state.sound;
    SceneState::PlayedSound& play = state.plays[index];
    if (gain) sound.setSoundGain(play.handle, *gain);
    if (pitch) sound.setSoundPitch(play.handle, *pitch);
    if (position || velocity) {
      sound.updateSoundPosVel(play.handle, remember(play.position, position),
                              remember(play.velocity, velocity));
    }
    if (loop) sound.setSoundLoop(play.handle, *loop);
    if (cone) sound.setSoundCone(play.handle, *cone);
    if (sets_occlusion) sound.setSoundOcclusion(play.handle, occlusion);
    for (const auto& [name, value] : parameters) sound.setSoundParameter(play.handle, name, value);
  };
}

Action readSeek(const EventSource& event) {
  event.table.allowKeys("at, do, id, time");
  const std::size_t play = event.playAt("id");
  const auto seconds = requireKey<double>(event.table, "time");
  return [=](SceneState& state) { state.sound.seekSound(state.plays[play].handle, seconds); };
}

Action readSend(const EventSource& event) {
  event.table.allowKeys("at, do, id, event");
  const std::size_t play = event.playAt("id");
  const auto name = requireKey<std::string>(event.table, "event");
  return [=](SceneState& state) { state.sound.sendSoundEvent(state.plays[play].handle, name); };
}

}  // namespace earshot::cli
