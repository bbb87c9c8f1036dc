#include "library/catalog.hpp"
#include "library/packs/pack_names.hpp"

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
  const std::string key = foldCase(name);
  GameSound& sound = sounds_[key];
  sound.file = makeFile(std::move(source), {});
  markChanged(key);
  for (const std::string& group : sound.groups) markChanged(group);
}

void Catalog::addToGroup(std::string_view sound, std::string_view group) {
  const std::string key = foldCase(group);
  GameSound& member = sounds_[foldCase(sound)];
  if (!member.groups.insert(key).second) return;
  game_groups_[key].push_back(&member);
  markChanged(key);
}

void Catalog::markChanged(const std::string& name) {
  const auto group = groups_.find(name);
  if (group == groups_.end()) return;
  group->second.revision = 0;
  changed_groups_.insert(name);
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

Group* Catalog::findOrAdd(std::string_view name) {
  constexpr std::size_t kMaxNeverFilled = 16384;
  if (Group* group = find(name)) return group;
  if (never_filled_.size() == kMaxNeverFilled) return nullptr;
  Group& group =
      groups_.emplace(foldCase(name), Group{foldCase(name), groups_.size()}).first->second;
  never_filled_.insert(&group);
  return &group;
}

std::string Catalog::hintFor(std::string_view name) {
  const std::string file = parseSoundName(name) ? std::string(name) : std::string(name) + ".ogg";
  const std::string_view bare = parseSoundName(file).value_or(SoundName{}).group;
  if (const Group* group = find(bare); group && !group->members.empty()) {
    return bare == name ? "; only a fallback has, and use_local_fallback is off"
                        : "; leave out the folder, number and ending: " + inQuotes(bare);
  }
  const bool has_nothing = packs_.normal.empty() && packs_.fallback.empty() && sounds_.empty();
  return has_nothing ? "; no pack has been added" : "";
}

void Catalog::refresh(Group& group) {
  if (group.revision == revision_) return;
  group.revision = revision_;
  group.is_fallback = !fillFromPacks(group, packs_.normal) && !fillFromGame(group);
  if (group.is_fallback && !fillFromPacks(group, packs_.fallback) && !fillFromPack(group, cues_)) {
    setGameMembers(group, {});
  }
  if (!group.members.empty()) never_filled_.erase(&group);
}

bool Catalog::fillFromGame(Group& group) const {
  std::vector<Group::Member> members;
  const auto add = [&](const GameSound* sound) {
    if (sound->file) members.push_back({sound->file});
  };
  if (const auto sounds = game_groups_.find(group.name); sounds != game_groups_.end()) {
    std::for_each(sounds->second.begin(), sounds->second.end(), add);
  }
  if (const auto own = sounds_.find(group.name); members.empty() && own != sounds_.end())
    add(&own->second);
  if (members.empty()) return false;
  setGameMembers(group, std::move(members));
  return true;
}

}  // namespace earshot
