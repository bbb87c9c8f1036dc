#include <limits>

#include "cli/scene/events.hpp"
#include "cli/scene/scene_state.hpp"
#include "cli/scene/values.hpp"

namespace earshot::cli {
namespace {

std::optional<Vec3> findDirection(const Setting& table, std::string_view key) {
  const auto direction = findKey<Vec3>(table, key);
  if (direction == Vec3{}) table.require(key).fail("must point somewhere");
  return direction;
}

}  // namespace

Action readBus(const EventSource& event) {
  event.table.allowKeys("at, do, bus, parent, gain, ramp_seconds, muted, acoustics");
  const std::string bus = event.busAt("bus");
  const auto gain = findKey<float>(event.table, "gain");
  const float ramp_seconds = findKey<float>(event.table, "ramp_seconds").value_or(0.0F);
  const auto muted = findKey<bool>(event.table, "muted");
  const auto acoustics = findKey<bool>(event.table, "acoustics");
  return [=](SceneState& state) {
    if (gain) state.sound.setBusGain(bus, *gain, ramp_seconds);
    if (muted) state.sound.setBusMuted(bus, *muted);
    if (acoustics) state.sound.setBusAcoustics(bus, *acoustics);
  };
}

Action readDuck(const EventSource& event) {
  event.table.allowKeys("at, do, bus, trigger, depth_db, attack_seconds, release_seconds");
  const std::string bus = event.busAt("bus");
  const std::string trigger = event.busAt("trigger");
  Ducking ducking;
  readKey(event.table, "depth_db", ducking.depth_db);
  readKey(event.table, "attack_seconds", ducking.attack_seconds);
  readKey(event.table, "release_seconds", ducking.release_seconds);
  return [=](SceneState& state) { state.sound.duckBus(bus, trigger, ducking); };
}

Action readLimit(const EventSource& event) {
  event.table.allowKeys("at, do, sound, max_instances, when_full, min_interval_seconds");
  const auto group = requireKey<std::string>(event.table, "sound");
  GroupLimit limit;
  readKey(event.table, "max_instances", limit.max_instances, 0, std::numeric_limits<int>::max());
  if (const Setting* when_full = event.table.find("when_full")) {
    limit.when_full = static_cast<GroupLimit::WhenFull>(
        when_full->choice({"refuse", "replace_oldest", "replace_quietest"}));
  }
  readKey(event.table, "min_interval_seconds", limit.min_interval_seconds);
  return [=](SceneState& state) { state.sound.setGroupLimit(group, limit); };
}

Action readCluster(const EventSource& event) {
  event.table.allowKeys("at, do, sound, cluster");
  const auto group = requireKey<std::string>(event.table, "sound");
  const auto cluster = requireKey<bool>(event.table, "cluster");
  return [=](SceneState& state) { state.sound.setGroupClustering(group, cluster); };
}

Action readListener(const EventSource& event) {
  event.table.allowKeys("at, do, pos, vel, forward, up, gain, underwater");
  const auto position = findKey<Vec3>(event.table, "pos");
  const auto velocity = findKey<Vec3>(event.table, "vel");
  const auto forward = findDirection(event.table, "forward");
  const auto up = findDirection(event.table, "up");
  const auto gain = findKey<float>(event.table, "gain");
  const auto underwater = findKey<bool>(event.table, "underwater");
  return [=](SceneState& state) {
    if (SceneState::Listener& kept = state.listener; position || velocity || forward || up) {
      state.sound.updateListener(remember(kept.position, position),
                                 remember(kept.velocity, velocity), remember(kept.forward, forward),
                                 remember(kept.up, up));
    }
    if (gain) state.sound.setListenerGain(*gain);
    if (underwater) state.sound.setUnderwater(*underwater);
  };
}

Action readRoom(const EventSource& event) {
  return [reverb = readReverb(event.table)](SceneState& state) { state.sound.setReverb(reverb); };
}

Action readBlocks(const EventSource& event) {
  event.table.allowKeys("at, do, from, to, material, faces");
  const auto from = requireKey<Block>(event.table, "from");
  const auto to = requireKey<Block>(event.table, "to");
  auto material = requireKey<Material>(event.table, "material");
  if (const Setting* faces = event.table.find("faces")) {
    for (const Setting& face : faces->list())
      material.faces |=
          static_cast<std::uint8_t>(1U << face.choice({"-x", "+x", "-y", "+y", "-z", "+z"}));
  }
  return [=](SceneState& state) { state.world.fill(from, to, material); };
}

Action readWalls(const EventSource& event) {
  event.table.allowKeys("at, do, strength");
  const auto strength = requireKey<float>(event.table, "strength");
  return [=](SceneState& state) { state.sound.setWallStrength(strength); };
}

}  // namespace earshot::cli
