#include "library/catalog.hpp"

namespace earshot {
namespace {

std::shared_ptr<SoundFile> makeFile(SoundSource source, const GroupSettings& settings) {
  return std::make_shared<SoundFile>(
      SoundFile{std::make_shared<const SoundSource>(std::move(source)), settings.loop_start_seconds,
                settings.loop_end_seconds});
}

bool fillFromPack(Group& group, const std::shared_ptr<const Pack>& pack) {
  if (group.pack == pack) return true;  // Unchanged, so what is decoded stays good.
  std::optional<PackGroup> found = pack->find(group.name);
  if (!found) return false;
  group.pack = pack;
  group.settings = std::move(found->settings);
  group.members.clear();
  for (PackMember& member : found->members) {
    group.members.push_back({makeFile(std::move(member.source), group.settings), member.weight});
  }
  return true;
}

bool fillFromPacks(Group& group, const std::vector<std::shared_ptr<const Pack>>& packs) {
  return std::any_of(packs.rbegin(), packs.rend(),
                     [&](const auto& pack) { return fillFromPack(group, pack); });
}

void setGameMembers(Group& group, std::vector<Group::Member> members) {
  group.members = std::move(members);
  group.settings = {};
  group.pack = nullptr;
}

}  // namespace

void Catalog::addSound(std::string_view name, SoundSource source) {
  sounds_[foldCase(name)] = makeFile(std::move(source), {});
  ++revision_;
}

void Catalog::addToGroup(std::string_view sound, std::string_view group) {
  auto& names = game_groups_[foldCase(group)];
  std::string name = foldCase(sound);
  if (std::find(names.begin(), names.end(), name) == names.end()) names.push_back(std::move(name));
  ++revision_;
}

void Catalog::setPacks(PackList packs) {
  packs_ = std::move(packs);
  ++revision_;
}

Group* Catalog::find(std::string_view name) {
  auto found = groups_.find(name);  // Most names are in lower case already.
  if (found == groups_.end()) found = groups_.find(foldCase(name));
  if (found != groups_.end()) {
    refresh(found->second);
    return &found->second;
  }
  Group group{foldCase(name), groups_.size()};
  refresh(group);
  if (group.members.empty()) return nullptr;
  return &groups_.emplace(foldCase(name), std::move(group)).first->second;
}

Group& Catalog::findOrAdd(std::string_view name) {
  if (Group* group = find(name)) return *group;
  return groups_.emplace(foldCase(name), Group{foldCase(name), groups_.size()}).first->second;
}

void Catalog::refresh(Group& group) const {
  if (group.revision == revision_) return;
  group.revision = revision_;
  group.is_fallback = !fillFromPacks(group, packs_.normal) && !fillFromGame(group);
  if (group.is_fallback && !fillFromPacks(group, packs_.fallback) && !fillFromPack(group, cues_)) {
    setGameMembers(group, {});
  }
}

bool Catalog::fillFromGame(Group& group) const {
  std::vector<Group::Member> members;
  const auto add = [&](const std::string& name) {
    if (const auto sound = sounds_.find(name); sound != sounds_.end())
      members.push_back({sound->second});
  };
  if (const auto names = game_groups_.find(group.name); names != game_groups_.end()) {
    for (const std::string& name : names->second) add(name);
  }
  if (members.empty()) add(group.name);
  if (members.empty()) return false;
  setGameMembers(group, std::move(members));
  return true;
}

}  // namespace earshot
