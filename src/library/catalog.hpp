#pragma once

#include <set>
#include <unordered_set>
#include <utility>

#include "base/text.hpp"
#include "library/group.hpp"

namespace earshot {

/// Turns names into groups. Nothing is looked up before it is asked for, so a change of packs
/// costs the same however much they hold. The engine's thread only.
class Catalog {
 public:
  void addSound(std::string_view name, SoundSource source);
  void addToGroup(std::string_view sound, std::string_view group);
  void setPacks(PackList packs);

  /// The group with its members up to date; null if the name never had any.
  [[nodiscard]] Group* find(std::string_view name);
  /// Makes the group if need be, so that settings can be given before it has members. Null if too
  /// many have been made so, and still have none.
  [[nodiscard]] Group* findOrAdd(std::string_view name);
  /// For a name that cannot be played: what to add to the message, or nothing.
  [[nodiscard]] std::string hintFor(std::string_view name);

  /// The groups that the game's own sounds have changed since the last call.
  [[nodiscard]] std::set<std::string> takeChangedGroups() {
    return std::exchange(changed_groups_, {});
  }
  /// Rises with each change of packs, which may alter any group.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  struct GameSound {
    std::shared_ptr<SoundFile> file;  ///< Null if it was put in a group before it was loaded.
    std::set<std::string> groups;
  };

  void markChanged(const std::string& name);
  void refresh(Group& group);
  [[nodiscard]] bool fillFromGame(Group& group) const;

  PackList packs_;
  std::shared_ptr<const Pack> cues_ = cuePack();
  TextMap<GameSound> sounds_;
  TextMap<std::vector<const GameSound*>> game_groups_;
  std::set<std::string> changed_groups_;
  TextMap<Group> groups_;
  std::unordered_set<const Group*> never_filled_;
  std::uint64_t revision_ = 1;
};

}  // namespace earshot
