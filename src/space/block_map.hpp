#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "earshot/acoustics.hpp"
#include "space/ray_walk.hpp"

namespace earshot {

/// A cube of blocks, X fastest, then Y, then Z. Its position counts in bricks.
inline constexpr int kBrickBits = 3;
inline constexpr std::int64_t kBrickSide = 1 << kBrickBits;
using Brick = std::array<BlockId, kBrickSide * kBrickSide * kBrickSide>;

[[nodiscard]] inline Block brickOf(const Block& block) {
  return {block[0] >> kBrickBits, block[1] >> kBrickBits, block[2] >> kBrickBits};
}

[[nodiscard]] inline Block cornerOf(const Block& brick) {
  return {brick[0] * kBrickSide, brick[1] * kBrickSide, brick[2] * kBrickSide};
}

struct BlockHash {
  std::size_t operator()(const Block& at) const {
    const auto part = [&](std::size_t axis) { return static_cast<std::uint64_t>(at[axis]); };
    return static_cast<std::size_t>((part(0) * 0x9E3779B97F4A7C15 + part(1) * 0xC2B2AE3D27D4EB4F +
                                     part(2) * 0x165667B19E3779F9) >>
                                    32);
  }
};

/// Earshot's copy of the world. A brick that is all of one id takes next to no memory. One thread
/// at a time, even for reading.
class BlockMap {
 public:
  /// Forgets all. Whatever has not been set is then of this id.
  void reset(BlockId id);
  /// `ids` has one for each block of the box, X fastest, then Y, then Z; or one for all.
  /// `kUnknownBlock` for all unsets the box.
  void set(const Block& origin, const Block& size, std::span<const BlockId> ids);
  /// Beyond `max_bytes`, forgets the farther half. Returns whether it did.
  bool trim(const Block& listener, std::size_t max_bytes);

  [[nodiscard]] BlockId at(const Block& block) const {
    constexpr std::int64_t kMask = kBrickSide - 1;
    return brickAt(brickOf(
        block))[static_cast<std::size_t>((block[0] & kMask) | (block[1] & kMask) << kBrickBits |
                                         (block[2] & kMask) << 2 * kBrickBits)];
  }
  /// Valid until the next change.
  [[nodiscard]] const Brick& brickAt(const Block& brick) const {
    const Cached& cached = cache_[slotOf(brick)];
    const bool is_cached = ((cached.brick[0] ^ brick[0]) | (cached.brick[1] ^ brick[1]) |
                            (cached.brick[2] ^ brick[2])) == 0;
    return is_cached ? *cached.ids : fetch(brick);
  }
  /// Whether a brick's ids, as `brickAt` gave them, are all the same.
  [[nodiscard]] bool isUniform(const Brick& ids) const { return &ids == uniform_[ids[0]].get(); }
  [[nodiscard]] bool isUnknown(const Block& brick) const {
    return &brickAt(brick) == uniform_[kUnknownBlock].get();
  }

  /// The bricks that have changed since the last call, but for those of `reset` and `trim`.
  [[nodiscard]] std::vector<Block> takeChanges() { return std::exchange(changes_, {}); }

 private:
  struct Stored {
    std::unique_ptr<Brick> ids;  ///< Null if all are `id`.
    BlockId id = 0;
  };
  struct Cached {
    Block brick{std::numeric_limits<std::int64_t>::max()};
    const Brick* ids = nullptr;
  };

  /// No two bricks in a cube 16 wide share a slot.
  static std::size_t slotOf(const Block& brick) {
    return static_cast<std::size_t>((brick[0] & 15) | (brick[2] & 15) << 4 | (brick[1] & 15) << 8);
  }
  const Brick& fetch(const Block& brick) const;
  [[nodiscard]] const Brick& uniform(BlockId id) const;
  void store(const Block& brick, const Brick& ids);

  std::unordered_map<Block, Stored, BlockHash> bricks_;
  std::size_t mixed_bricks_ = 0;
  BlockId default_id_ = kUnknownBlock;
  std::vector<Block> changes_;
  mutable std::array<std::unique_ptr<Brick>, 256> uniform_;
  mutable std::vector<Cached> cache_ = std::vector<Cached>(4096);
};

}  // namespace earshot
