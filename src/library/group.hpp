#pragma once

#include "base/random.hpp"
#include "library/pack.hpp"
#include "library/sound_file.hpp"

namespace earshot {

/// What a name plays at present. It lives as long as its Catalog. The engine's thread only.
struct Group {
  struct Member {
    std::shared_ptr<SoundFile> file;
    float weight = 1;
  };

  std::string name;
  std::size_t number = 0;  ///< Counts the catalog's groups from 0.
  std::vector<Member> members{};
  GroupSettings settings{};
  std::shared_ptr<const Pack> pack{};  ///< Null if the game made the group.
  bool is_fallback = false;
  std::uint64_t revision = 0;  ///< Of the catalog, when the members were looked up.
  const SoundFile* last_pick = nullptr;
  double forgiven_at = 0;

  /// Every so often, gives failed members another try: a file may only have been late or busy.
  void forgiveFailures(double now);

  /// A random member that has not failed, or null. Among three or more, never the last one again.
  [[nodiscard]] std::shared_ptr<SoundFile> pick(Random& random);
};

}  // namespace earshot
