#pragma once

#include "base/message_log.hpp"
#include "space/brick_requests.hpp"

namespace earshot {

/// Takes the calls that give Earshot its blocks, and checks them. It holds a world only while block
/// acoustics are on, so they cost nothing otherwise.
class BlockControls {
 public:
  explicit BlockControls(MessageLog& log) : log_(log) {}

  void setMaterials(std::vector<Material> materials);
  /// The box is known to be sound, and `ids` to fit it.
  void setBlocks(const BlockPos& origin, const BlockPos& size, std::span<const BlockId> ids);
  void setBlock(const BlockPos& block, BlockId id);
  void resetBlocks(BlockId id);

  // For a game that has a lookup.

  void setLookup(bool has_lookup);
  /// With the whole table, if it has grown. A step without bricks shows that the game is stepping.
  void takeBricks(std::vector<Material> materials, std::span<const std::pair<Block, Brick>> bricks);

  /// Call as each tick begins, and as it ends.
  void update(const Vec3& listener, double now);
  void endTick();

  /// Null while block acoustics are off.
  [[nodiscard]] Propagation* world() const { return world_.get(); }
  /// Null unless the game has a lookup.
  [[nodiscard]] BrickRequests* requests() const { return requests_.get(); }
  /// Whether there is a lookup that `step()` has never run.
  [[nodiscard]] bool isNeglected() const { return requests_ && !has_stepped_; }
  /// Rises each time that block acoustics are turned on.
  [[nodiscard]] std::uint32_t worlds() const { return worlds_; }

 private:
  [[nodiscard]] bool accepts(const char* call, std::span<const BlockId> ids);
  void makeWorld();

  MessageLog& log_;
  std::unique_ptr<Propagation> world_;
  std::unique_ptr<BrickRequests> requests_;
  std::uint32_t worlds_ = 0;
  bool has_stepped_ = false;
};

/// What is wrong with a box for `setBlocks` that comes with this many ids, or null.
[[nodiscard]] const char* problemOfBox(const BlockPos& origin, const BlockPos& size,
                                       std::size_t ids);

}  // namespace earshot
