#include "engine/admission.hpp"

namespace earshot {

Admission::Verdict Admission::judge(const Group& group, int priority, double now) {
  const GroupState& state = stateOf(group);
  const GroupLimit& limit = state.own_limit ? *state.own_limit : group.settings.limit;
  if (std::abs(now - state.last_start) < limit.min_interval_seconds) return {.is_admitted = false};
  if (limit.max_instances > 0 && state.count >= limit.max_instances) {
    switch (limit.when_full) {
      case GroupLimit::WhenFull::replace_oldest:
        return {.victim = state.voices.first()};
      case GroupLimit::WhenFull::replace_quietest:
        return {.victim = quietestOf(state)};
      default:
        return {.is_admitted = false};
    }
  }
  if (count_ < max_sounds_) return {};
  Voice* least = oldestOfLowestPriority();
  return priority > least->priority ? Verdict{.victim = least} : Verdict{.is_admitted = false};
}

void Admission::add(Voice& voice, double now) {
  GroupState& group = stateOf(*voice.group);
  group.voices.append(voice);
  ++group.count;
  group.last_start = now;
  if (by_bus_.size() <= voice.bus) by_bus_.resize(voice.bus + 1U);
  by_bus_[voice.bus][voice.priority].append(voice);
  ++count_;
}

void Admission::remove(Voice& voice) {
  GroupState& group = stateOf(*voice.group);
  group.voices.remove(voice);
  --group.count;
  ByPriority& bus = by_bus_[voice.bus];
  const auto peers = bus.find(voice.priority);
  peers->second.remove(voice);
  if (!peers->second.first()) bus.erase(peers);
  --count_;
}

std::vector<Voice*> Admission::voicesOn(BusId bus) const {
  std::vector<Voice*> found;
  if (bus >= by_bus_.size()) return found;
  for (const auto& [priority, voices] : by_bus_[bus]) {
    voices.forEach([&](Voice& voice) { found.push_back(&voice); });
  }
  return found;
}

Voice* Admission::oldestOfLowestPriority() const {
  Voice* least = nullptr;
  for (const ByPriority& bus : by_bus_) {
    if (bus.empty()) continue;
    Voice* voice = bus.begin()->second.first();
    if (!least || std::pair(voice->priority, voice->id) < std::pair(least->priority, least->id))
      least = voice;
  }
  return least;
}

Admission::GroupState& Admission::stateOf(const Group& group) {
  if (groups_.size() <= group.number) groups_.resize(group.number + 1);
  return groups_[group.number];
}

Voice* Admission::quietestOf(const GroupState& group) const {
  Voice* quietest = nullptr;
  float least = 0;
  group.voices.forEach([&](Voice& voice) {
    const float loudness = loudness_(voice);
    if (quietest && loudness >= least) return;
    quietest = &voice;
    least = loudness;
  });
  return quietest;
}

}  // namespace earshot
