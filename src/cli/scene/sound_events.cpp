#include <utility>

#include "cli/scene/events.hpp"
#include "cli/scene/stage.hpp"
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
    return [=](Stage& stage) { (stage.sound.*on_bus)(name); };
  }
  if (bus != nullptr) bus->fail("cannot stand beside \"id\"; give one of the two");
  const std::size_t actor = event.actorAt("id");
  return [=](Stage& stage) { (stage.sound.*on_sound)(stage.actors[actor].handle); };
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
  return [=, actor = event.actor](Stage& stage) {
    const SoundHandle handle =
        position ? stage.sound.playSoundAt(spec, *position, velocity) : stage.sound.playSound(spec);
    stage.actors[actor] = {handle, position.value_or(Vec3{}), velocity};
  };
}

Action readCrossfade(const EventSource& event) {
  event.table.allowKeys("at, do, id, from, seconds, " + std::string(kSpecKeys));
  const std::size_t old = event.actorAt("from");
  const SoundSpec spec = readSpecOnKnownBus(event);
  const auto seconds = requireKey<float>(event.table, "seconds");
  return [=, actor = event.actor](Stage& stage) {
    stage.actors[actor].handle = stage.sound.crossfade(stage.actors[old].handle, spec, seconds);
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
  const std::size_t actor = event.actorAt("id");
  const auto step = requireKey<float>(event.table, "step");
  const auto gain = requireKey<float>(event.table, "gain");
  return [=](Stage& stage) { stage.sound.fadeSound(stage.actors[actor].handle, step, gain); };
}

Action readSet(const EventSource& event) {
  const Setting& table = event.table;
  table.allowKeys("at, do, id, gain, pitch, pos, vel, loop, cone, occlusion, parameters");
  const std::size_t index = event.actorAt("id");
  const auto gain = findKey<float>(table, "gain");
  const auto pitch = findKey<float>(table, "pitch");
  const auto position = findKey<Vec3>(table, "pos");
  const auto velocity = findKey<Vec3>(table, "vel");
  const auto loop = findKey<bool>(table, "loop");
  const auto cone = findKey<Cone>(table, "cone");
  const bool sets_occlusion = table.find("occlusion") != nullptr;
  const auto occlusion = sets_occlusion ? readOcclusion(table.require("occlusion")) : std::nullopt;
  const auto parameters = readParameters(table.find("parameters"));

  return [=](Stage& stage) {
    SoundManager& sound = stage.sound;
    Stage::Actor& actor = stage.actors[index];
    if (gain) sound.setSoundGain(actor.handle, *gain);
    if (pitch) sound.setSoundPitch(actor.handle, *pitch);
    if (position || velocity) {
      sound.updateSoundPosVel(actor.handle, remember(actor.position, position),
                              remember(actor.velocity, velocity));
    }
    if (loop) sound.setSoundLoop(actor.handle, *loop);
    if (cone) sound.setSoundCone(actor.handle, *cone);
    if (sets_occlusion) sound.setSoundOcclusion(actor.handle, occlusion);
    for (const auto& [name, value] : parameters) sound.setSoundParameter(actor.handle, name, value);
  };
}

Action readSeek(const EventSource& event) {
  event.table.allowKeys("at, do, id, time");
  const std::size_t actor = event.actorAt("id");
  const auto seconds = requireKey<double>(event.table, "time");
  return [=](Stage& stage) { stage.sound.seekSound(stage.actors[actor].handle, seconds); };
}

Action readSend(const EventSource& event) {
  event.table.allowKeys("at, do, id, event");
  const std::size_t actor = event.actorAt("id");
  const auto name = requireKey<std::string>(event.table, "event");
  return [=](Stage& stage) { stage.sound.sendSoundEvent(stage.actors[actor].handle, name); };
}

}  // namespace earshot::cli
