#pragma once

#include "space/distance_field.hpp"

namespace earshot {

/// The two ways by which a sound can come.
struct Ways {
  std::optional<Block> unknown{};  ///< A block that must be known first. Nothing else is then set.
  std::optional<Block> unread{};   ///< One that is not known, and might open another way.
  Loss through_walls{};
  bool is_clear = false;  ///< No wall is on the straight line.
  /// The rest is the way through the air, if the straight one is blocked and there is one.
  bool has_way_round = false;
  Loss to_the_air{};  ///< What it crosses first, if it is buried or far away.
  Loss round{};       ///< After that, and without what the greater distance takes.
  float detour_nodes = 0;
  Vec3 bend{};  ///< From the unit vector towards the sound, to that along which the way arrives.
  float opening_nodes =
      std::numeric_limits<float>::infinity();  ///< How far off it comes into view.
};

/// What going round takes from a sound, which grows smoothly with how far round it is.
[[nodiscard]] Loss bendingLoss(float detour_nodes);

/// Looks up the ways of single sounds. It is made for one place of the listener.
class WayFinder {
 public:
  /// Of a sound beyond the search, this much of the land around it counts.
  static constexpr double kFarEndNodes = 32;

  /// `cells` is only a buffer. `has_lookup` says that land which is unknown can be asked for.
  WayFinder(const Terrain& terrain, const DistanceField& field, const Vec3& listener,
            std::vector<Block>& cells, bool has_lookup)
      : terrain_(terrain),
        field_(field),
        listener_(listener),
        cells_(cells),
        has_lookup_(has_lookup) {}

  /// Where the line to a sound leaves the space that is searched; the sound itself if it is within.
  [[nodiscard]] static Vec3 edgeTowards(const Vec3& listener, const Vec3& sound);
  /// A solid block that makes a sound radiates from an open face. Otherwise a footstep in the floor
  /// would be heard through the floor around it.
  [[nodiscard]] Vec3 radiatingPoint(const Vec3& sound) const;
  [[nodiscard]] Ways find(const Vec3& sound) const;
  /// For a sound that the listener's air does not reach: adds the best of a few arches, which go
  /// through walls and over hills. So a closed hut does not silence what is behind a knoll.
  void findArch(const Vec3& sound, Ways& ways) const;

 private:
  /// A cell that the search has reached, and what lies between it and the sound.
  struct Entry {
    Block block{};
    Loss loss{};
  };

  [[nodiscard]] std::optional<Entry> entryFor(const Block& sound) const;
  [[nodiscard]] std::optional<Entry> entryFromAfar(const Vec3& edge, const Vec3& sound,
                                                   Ways& ways) const;
  [[nodiscard]] std::optional<Entry> entryFromAbove(const Vec3& edge, const Vec3& start,
                                                    Ways& ways) const;
  [[nodiscard]] Crossing crossFarEnd(const Vec3& start, const Vec3& towards, Ways& ways) const;
  [[nodiscard]] std::optional<Block> reached(Block block) const;
  void findBend(const Block& block, const Vec3& sound, Ways& ways) const;

  const Terrain& terrain_;
  const DistanceField& field_;
  const Vec3 listener_;
  std::vector<Block>& cells_;
  const bool has_lookup_;
};

}  // namespace earshot
