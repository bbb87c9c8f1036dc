#include "engine/preloads.hpp"

namespace earshot {

void Preloads::add(std::string_view name) {
  const Group* group = catalog_.findOrAdd(name);
  if (!log_.expect(group, "preload: too many of the names so far belong to no sound")) return;
  if (group->members.empty())
    log_.warn("preload: no pack, group or loaded sound is named " + inQuotes(name));
  if (pins_.try_emplace(group->name).second) unfinished_.insert(group->name);
}

void Preloads::remove(std::string_view name) {
  const Group* group = catalog_.find(name);
  if (!group) return;
  pins_.erase(group->name);
  unfinished_.erase(group->name);
  for (const Group::Member& member : group->members) cache_.discard(*member.file);
}

void Preloads::update(double now) {
  // After the sounds that are wanted now, but not behind every stream for ever.
  constexpr double kPatienceSeconds = 1;
  const Urgency urgency{0, now + kPatienceSeconds};
  if (std::exchange(revision_, catalog_.revision()) != catalog_.revision()) {
    for (const auto& [name, pins] : pins_) unfinished_.insert(name);
  }
  for (const std::string& name : catalog_.takeChangedGroups()) {
    if (pins_.contains(name)) unfinished_.insert(name);
  }
  if (unfinished_.empty()) return;
  for (const std::string& name : unfinished_) {
    for (const Group::Member& member : catalog_.find(name)->members)
      cache_.probe(member.file, urgency);
  }
  cache_.receive();
  std::erase_if(unfinished_, [&](const std::string& name) {
    return pinMembers(*catalog_.find(name), pins_.at(name), urgency);
  });
}

bool Preloads::pinMembers(const Group& group, std::vector<AudioCache::Pin>& pins,
                          const Urgency& urgency) {
  std::vector<AudioCache::Pin> new_pins;
  bool is_finished = true;
  for (const auto& [file, weight] : group.members) {
    is_finished &= file->state != SoundFile::State::probing;
    if (file->state != SoundFile::State::ready || file->live_graph) continue;
    // It may be played with a position or without.
    for (const bool mono : {true, false})
      new_pins.push_back(cache_.pin(file, file->clip(mono), 0, urgency));
  }
  pins.swap(new_pins);
  return is_finished;
}

}  // namespace earshot
