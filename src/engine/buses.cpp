#include "engine/buses.hpp"

#include "base/timing.hpp"
#include "earshot/volume.hpp"

namespace earshot {

float Bus::gainAt(double now) const {
  if (now >= ramp_start + ramp_seconds) return settings.gain;
  return std::lerp(ramp_from, settings.gain, static_cast<float>((now - ramp_start) / ramp_seconds));
}

Buses::Buses() {
  buses_.emplace_back().name = &ids_.emplace("master", kMaster).first->first;
  add("sfx", kMaster);
  add("ambient", kMaster);
  buses_[add("music", kMaster)].settings.acoustics = false;
  buses_[add("ui", kMaster)].settings.acoustics = false;
}

std::optional<BusId> Buses::find(std::string_view name) const {
  auto found = ids_.find(name);
  if (found == ids_.end()) found = ids_.find(foldCase(name));
  if (found == ids_.end()) return std::nullopt;
  return found->second;
}

bool Buses::isWithin(BusId bus, BusId ancestor) const {
  while (bus > ancestor) bus = buses_[bus].parent;
  return bus == ancestor;
}

bool Buses::isPaused(BusId bus) const {
  while (bus != kMaster && !buses_[bus].settings.paused) bus = buses_[bus].parent;
  return buses_[bus].settings.paused;
}

BusId Buses::add(std::string_view name, BusId parent) {
  const auto id = static_cast<BusId>(buses_.size());
  Bus& bus = buses_.emplace_back();
  bus.name = &ids_.emplace(foldCase(name), id).first->first;
  bus.parent = parent;
  bus.time = now_;
  bus.settings.parent = *buses_[parent].name;
  bus.settings.acoustics = buses_[parent].settings.acoustics;
  return id;
}

void Buses::setGain(BusId id, float gain, double ramp_seconds) {
  Bus& bus = buses_[id];
  bus.ramp_from = bus.gainAt(now_);
  bus.ramp_start = now_;
  bus.ramp_seconds = ramp_seconds;
  bus.settings.gain = gain;
}

void Buses::setDucking(BusId bus, BusId trigger, const Ducking& ducking) {
  const auto same = std::find_if(ducks_.begin(), ducks_.end(), [&](const Duck& duck) {
    return duck.bus == bus && duck.trigger == trigger;
  });
  (same != ducks_.end() ? *same : ducks_.emplace_back(Duck{bus, trigger})).settings = ducking;
}

void Buses::advance(double now) {
  now_ = now;
  for (Bus& bus : buses_) {
    if (bus.is_frozen) {
      bus.paused_seconds = now - bus.time;
    } else {
      bus.time = std::max(bus.time, now - bus.paused_seconds);
    }
  }
}

void Buses::update() {
  for (Bus& bus : buses_) bus.total_gain = bus.settings.muted ? 0 : bus.gainAt(now_ + kRampSeconds);
  updateDucks();
  for (Bus& bus : buses_) {
    bus.is_sounding = false;
    bus.is_frozen = bus.settings.paused;
    if (&bus == &buses_[kMaster]) continue;
    // The cap keeps a deep tree of loud buses finite.
    bus.total_gain = std::min(bus.total_gain * buses_[bus.parent].total_gain, 1e9F);
    bus.is_frozen |= buses_[bus.parent].is_frozen;
  }
  updated_at_ = now_;
}

void Buses::updateDucks() {
  if (ducks_.empty()) return;
  for (std::size_t id = buses_.size() - 1; id > kMaster; --id) {
    buses_[buses_[id].parent].is_sounding |= buses_[id].is_sounding;
  }
  const auto elapsed = static_cast<float>(now_ - updated_at_);
  for (Duck& duck : ducks_) {
    const Ducking& settings = duck.settings;
    const bool is_down = buses_[duck.trigger].is_sounding;
    const float seconds = is_down ? settings.attack_seconds : settings.release_seconds;
    const float change = settings.depth_db * (seconds > elapsed ? elapsed / seconds : 1);
    duck.depth_db =
        std::clamp(duck.depth_db + (is_down ? change : -change), 0.0F, settings.depth_db);
    buses_[duck.bus].total_gain *= decibelsToGain(-duck.depth_db);
  }
}

}  // namespace earshot
