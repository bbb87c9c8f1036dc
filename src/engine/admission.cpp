#include "engine/admission.hpp"

namespace earshot {
namespace {

bool hasEnded(const std::pair<std::uint64_t, Voice*>& entry) {
  return entry.second->id != entry.first;
}

}  // namespace

Admission::Verdict Admission::judge(const Voice& voice, double start) {
  const GroupState& group = stateOf(*voice.group);
  const GroupLimit& limit = limitOf(*voice.group);
  if (std::abs(start - group.last_start) < limit.min_interval_seconds)
    return {.is_admitted = false};
  if (isFull(*voice.group)) {
    switch (limit.when_full) {
      case GroupLimit::WhenFull::replace_oldest:
        return {.victim = voicesOf(*voice.group).front().second};
      case GroupLimit::WhenFull::replace_quietest:
        return replaceQuietest(voice);
      default:
        return {.is_admitted = false};
    }
  }
  if (count_ < max_sounds_) return {};
  Voice* least = oldestOfLowestPriority();
  return voice.priority > least->priority ? Verdict{.victim = least}
                                          : Verdict{.is_admitted = false};
}

void Admission::add(Voice& voice) {
  if (buses_.size() <= voice.bus) buses_.resize(voice.bus + 1U);
  buses_[voice.bus].scheduled.append(voice);
  ++scheduled_count_;
}

void Admission::admit(Voice& voice, double start) {
  remove(voice);
  voice.is_admitted = true;
  GroupState& group = stateOf(*voice.group);
  if (group.count == 0 && limitOf(*voice.group).max_instances > 0 && !group.voices)
    group.voices = std::make_unique<VoiceList>();
  if (group.voices) {
    if (std::ssize(*group.voices) > 2 * std::ptrdiff_t{group.count})
      std::erase_if(*group.voices, hasEnded);
    group.voices->emplace_back(voice.id, &voice);
  }
  ++group.count;
  group.last_start = start;
  buses_[voice.bus].by_priority[voice.priority].append(voice);
  ++count_;
}

void Admission::remove(Voice& voice) {
  BusState& bus = buses_[voice.bus];
  if (!voice.is_admitted) {
    bus.scheduled.remove(voice);
    --scheduled_count_;
    return;
  }
  --stateOf(*voice.group).count;
  const auto peers = bus.by_priority.find(voice.priority);
  peers->second.remove(voice);
  if (!peers->second.first()) bus.by_priority.erase(peers);
  --count_;
}

std::vector<Voice*> Admission::voicesOn(BusId bus) const {
  std::vector<Voice*> found;
  if (bus >= buses_.size()) return found;
  const auto take = [&](Voice& voice) { found.push_back(&voice); };
  for (const auto& [priority, voices] : buses_[bus].by_priority) voices.forEach(take);
  buses_[bus].scheduled.forEach(take);
  return found;
}

std::vector<Voice*> Admission::voicesOfFull(const Group& group) {
  std::vector<Voice*> found;
  if (!isFull(group)) return found;
  for (const auto& entry : voicesOf(group)) {
    if (!hasEnded(entry)) found.push_back(entry.second);
  }
  return found;
}

Admission::VoiceList& Admission::voicesOf(const Group& group) {
  std::unique_ptr<VoiceList>& list = stateOf(group).voices;
  // It got its limit while it had voices.
  if (!list) {
    list = std::make_unique<VoiceList>();
    for (std::size_t bus = 0; bus < buses_.size(); ++bus) {
      for (Voice* voice : voicesOn(static_cast<BusId>(bus))) {
        if (voice->group == &group && voice->is_admitted) list->emplace_back(voice->id, voice);
      }
    }
    std::ranges::sort(*list);
  }
  while (hasEnded(list->front())) list->pop_front();
  return *list;
}

void Admission::addGroups(std::size_t count) { groups_.resize(count); }

const GroupLimit& Admission::limitOf(const Group& group) {
  const GroupState& state = stateOf(group);
  return state.own_limit ? *state.own_limit : group.settings.limit;
}

bool Admission::isFull(const Group& group) {
  const int max_instances = limitOf(group).max_instances;
  return max_instances > 0 && stateOf(group).count >= max_instances;
}

Voice* Admission::oldestOfLowestPriority() const {
  Voice* least = nullptr;
  for (const BusState& bus : buses_) {
    if (bus.by_priority.empty()) continue;
    Voice* voice = bus.by_priority.begin()->second.first();
    if (!least || std::pair(voice->priority, voice->id) < std::pair(least->priority, least->id))
      least = voice;
  }
  return least;
}

// The newcomer may itself be the quietest.
Admission::Verdict Admission::replaceQuietest(const Voice& newcomer) {
  Voice* quietest = nullptr;
  float least = 0;
  for (const auto& entry : voicesOf(*newcomer.group)) {
    if (hasEnded(entry)) continue;
    const float loudness = spatializer_.loudnessOf(*entry.second);
    if (quietest && loudness >= least) continue;
    quietest = entry.second;
    least = loudness;
  }
  if (spatializer_.loudnessOf(newcomer) < least) return {.is_admitted = false};
  return {.victim = quietest};
}

}  // namespace earshot
