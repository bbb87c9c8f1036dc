// The Engine's calls on the listener, buses and groups.

#include "engine/engine.hpp"

namespace earshot {

void Engine::setListener(const Vec3& position, const Vec3& velocity, const Vec3& forward,
                         const Vec3& up) {
  expect(isInWorld(position) && hearing_.listener.update(position * nodes_per_unit_,
                                                         velocity * nodes_per_unit_, forward, up),
         "updateListener: all vectors must be numbers within 1e12, and forward and up not zero");
}

void Engine::setListenerGain(float gain) {
  if (expect(isWithin(gain, 0, kMaxArgument),
             "setListenerGain: the gain must be a number, 0 or more")) {
    hearing_.listener_gain = gain;
  }
}

std::optional<BusId> Engine::findBus(std::string_view name) {
  const std::optional<BusId> bus = buses_.find(name);
  if (!bus) log_.add("there is no bus " + inQuotes(name) + "; addBus makes one");
  return bus;
}

void Engine::addBus(std::string_view name, std::string_view parent_name) {
  const std::optional<BusId> parent = findBus(parent_name);
  if (!parent) return;
  if (const std::optional<BusId> existing = buses_.find(name)) {
    if (buses_[*existing].parent != *parent)
      log_.add("addBus: " + inQuotes(name) + " exists, under another parent");
  } else if (expect(!name.empty(), "addBus: a bus needs a name") &&
             expect(buses_.size() < Buses::kMaxBuses,
                    "addBus: there cannot be more than 1,024 buses")) {
    buses_.add(name, *parent);
  }
}

void Engine::setBusGain(std::string_view name, float gain, float ramp_seconds) {
  const std::optional<BusId> bus = findBus(name);
  if (bus && expect(isWithin(gain, 0, kMaxArgument) && isWithin(ramp_seconds, 0, kMaxArgument),
                    "setBusGain: the gain and the time must be numbers, 0 or more")) {
    buses_.setGain(*bus, gain, ramp_seconds);
  }
}

void Engine::setBusFlag(std::string_view name, bool BusInfo::*flag, bool value) {
  if (const std::optional<BusId> bus = findBus(name)) buses_[*bus].settings.*flag = value;
}

void Engine::duckBus(std::string_view name, std::string_view trigger_name, const Ducking& ducking) {
  const std::optional<BusId> bus = findBus(name);
  const std::optional<BusId> trigger = findBus(trigger_name);
  if (bus && trigger &&
      expect(!buses_.isWithin(*bus, *trigger), "duckBus: a bus cannot duck under its own sounds") &&
      expect(isWithin(ducking.depth_db, 0, 200) &&
                 isWithin(ducking.attack_seconds, 0, kMaxArgument) &&
                 isWithin(ducking.release_seconds, 0, kMaxArgument),
             "duckBus: the depth must be from 0 to 200 dB, and the times 0 or more")) {
    buses_.setDucking(*bus, *trigger, ducking);
  }
}

void Engine::setGroupLimit(std::string_view group, const GroupLimit& limit) {
  if (expect(limit.max_instances >= 0 && isWithin(limit.min_interval_seconds, 0, kMaxArgument),
             "setGroupLimit: the count and the interval must be numbers, 0 or more")) {
    admission_.setLimit(catalog_.findOrAdd(group), limit);
  }
}

void Engine::setPreloaded(std::string_view name, bool is_preloaded) {
  const Group& group = catalog_.findOrAdd(name);
  if (!is_preloaded) return preloads_.remove(group);
  if (group.members.empty())
    log_.add("preload: no pack, group or loaded sound is named " + inQuotes(name));
  preloads_.add(group);
}

void Engine::setReverb(const std::optional<Reverb>& reverb) {
  const bool is_good =
      !reverb ||
      (isWithin(reverb->level, 0, 1) && isWithin(reverb->decay_seconds, 0.1F, 20) &&
       isWithin(reverb->treble_decay, 0.1F, 1) && isWithin(reverb->delay_seconds, 0, 0.1F));
  if (expect(is_good,
             "setReverb: the level must be from 0 to 1, the decay from 0.1 to 20 s, the treble "
             "decay from 0.1 to 1, and the delay up to 0.1 s")) {
    acoustics_.setReverbByHand(reverb);
  }
}

}  // namespace earshot
