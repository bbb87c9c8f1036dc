#pragma once

#include <optional>

#include "space/block_kinds.hpp"
#include "space/block_map.hpp"

namespace earshot {

/// What lies on a straight line.
struct Crossing {
  Loss loss{};
  Loss porous{};  ///< The part of that which leaves and fences take.
  bool has_wall = false;
  std::optional<Block> unknown{};  ///< The block at which it ended early.
};

/// The blocks, as a listener in one medium meets them.
class Terrain {
 public:
  Terrain(const BlockMap& blocks, const BlockKinds& kinds) : map(blocks), kinds_(kinds) {}

  [[nodiscard]] const BlockKind& kindOf(BlockId id) const { return kinds_[id]; }
  [[nodiscard]] const BlockKind& at(const Block& block) const { return kinds_[map.at(block)]; }
  /// What is in the way from a block into its neighbour beyond `face`, or null.
  [[nodiscard]] static const BlockKind* barrier(const BlockKind& from, const BlockKind& into,
                                                std::size_t face) {
    if (from.type == BlockKind::Type::thin && (from.closed_faces >> face & 1) != 0) return &from;
    return (into.closed_faces >> (face ^ 1) & 1) != 0 ? &into : nullptr;
  }

  /// A wall counts as at least one block thick, even where the line only clips a corner. The blocks
  /// at both ends do not count, unless they are thin.
  [[nodiscard]] Crossing cross(const Vec3& from, const Vec3& to) const;
  /// Whether there is no wall on the line. It is quicker than `cross`.
  [[nodiscard]] bool isClear(const Vec3& from, const Vec3& to) const;

  const BlockMap& map;

 private:
  const BlockKinds& kinds_;
};

}  // namespace earshot
