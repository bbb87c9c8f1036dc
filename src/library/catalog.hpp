#pragma once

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
  /// Makes the group if need be, so that settings can be given before it has members.
  [[nodiscard]] Group& findOrAdd(std::string_view name);
  /// Rises with every change that may alter a group.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  void refresh(Group& group) const;
  [[nodiscard]] bool fillFromGame(Group& group) const;

  PackList packs_;
  std::shared_ptr<const Pack> cues_ = cuePack();
  TextMap<std::shared_ptr<SoundFile>> sounds_;
  TextMap<std::vector<std::string>> game_groups_;
  TextMap<Group> groups_;
  std::uint64_t revision_ = 1;
};

}  // namespace earshot
