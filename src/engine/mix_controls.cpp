#include "engine/mix_controls.hpp"

#include "engine/arguments.hpp"

namespace earshot {

void MixControls::setListener(const Vec3& position, const Vec3& velocity, const Vec3& forward,
                              const Vec3& up) {
  log_.expect(
      isInWorld(position) &&
          spatializer_.listener.update(spatializer_.toNodes(position),
                                       spatializer_.toNodes(velocity), forward, up),
      "updateListener: all vectors must be numbers within 1e12, and forward and up not zero");
}

void MixControls::setListenerGain(float gain) {
  if (log_.expect(isWithin(gain, 0, kMaxArgument),
                  "setListenerGain: the gain must be a number, 0 or more")) {
    spatializer_.listener_gain = gain;
  }
}

std::optional<BusId> MixControls::findBus(std::string_view name) {
  const std::optional<BusId> bus = buses_.find(name);
  if (!bus) log_.error("there is no bus " + inQuotes(name) + "; addBus makes one");
  return bus;
}

void MixControls::addBus(std::string_view name, std::string_view parent_name) {
  const std::optional<BusId> parent = findBus(parent_name);
  if (!parent) return;
  if (const std::optional<BusId> existing = buses_.find(name)) {
    if (buses_[*existing].parent != *parent)
      log_.error("addBus: " + inQuotes(name) + " exists, under another parent");
  } else if (log_.expect(!name.empty(), "addBus: a bus needs a name") &&
             log_.expect(buses_.size() < Buses::kMaxBuses,
                         "addBus: there cannot be more than 1,024 buses")) {
    buses_.add(name, *parent);
  }
}

void MixControls::setBusGain(std::string_view name, float gain, float ramp_seconds) {
  const std::optional<BusId> bus = findBus(name);
  if (bus && log_.expect(isWithin(gain, 0, kMaxArgument) && isWithin(ramp_seconds, 0, kMaxArgument),
                         "setBusGain: the gain and the time must be numbers, 0 or more")) {
    buses_.setGain(*bus, gain, ramp_seconds);
  }
}

void MixControls::setBusFlag(std::string_view name, bool BusInfo::*flag, bool value) {
  if (const std::optional<BusId> bus = findBus(name)) buses_[*bus].settings.*flag = value;
}

void MixControls::duckBus(std::string_view name, std::string_view trigger_name,
                          const Ducking& ducking) {
  const std::optional<BusId> bus = findBus(name);
  const std::optional<BusId> trigger = findBus(trigger_name);
  if (bus && trigger &&
      log_.expect(!buses_.isWithin(*bus, *trigger),
                  "duckBus: a bus cannot duck under its own sounds") &&
      log_.expect(isWithin(ducking.depth_db, 0, 200) &&
                      isWithin(ducking.attack_seconds, 0, kMaxArgument) &&
                      isWithin(ducking.release_seconds, 0, kMaxArgument),
                  "duckBus: the depth must be from 0 to 200 dB, and the times 0 or more")) {
    buses_.setDucking(*bus, *trigger, ducking);
  }
}

void MixControls::setReverb(const std::optional<Reverb>& reverb) {
  const bool is_good =
      !reverb ||
      (isWithin(reverb->level, 0, 1) && isWithin(reverb->decay_seconds, 0.1F, 20) &&
       isWithin(reverb->treble_decay, 0.1F, 1) && isWithin(reverb->delay_seconds, 0, 0.1F));
  if (log_.expect(
          is_good,
          "setReverb: the level must be from 0 to 1, the decay from 0.1 to 20 s, the treble "
          "decay from 0.1 to 1, and the delay up to 0.1 s")) {
    rooms_.setReverbByHand(reverb);
  }
}

}  // namespace earshot
