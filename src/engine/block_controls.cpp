#include "engine/block_controls.hpp"

#include "base/material_palette.hpp"
#include "space/listener.hpp"

namespace earshot {
namespace {

constexpr double kMaxBoxBlocks = 1 << 26;
/// A box of that many blocks is not much more than this, unless it is very flat.
constexpr double kMaxBoxBricks = 1 << 19;
/// What a lookup has said can be asked for again, but what the game has set cannot.
constexpr std::size_t kMaxBytesLookedUp = 3'000'000;
constexpr std::size_t kMaxBytesSet = 128'000'000;

Block toBlock(const BlockPos& at) { return {at.x, at.y, at.z}; }

}  // namespace

const char* problemOfBox(const BlockPos& origin, const BlockPos& size, std::size_t ids) {
  if (!isInWorld(centreOf(toBlock(origin)))) return "the position must be within 1e12";
  if (size.x < 0 || size.y < 0 || size.z < 0) return "the size cannot be negative";
  const auto [x, y, z] = centreOf(toBlock(size));
  const auto bricks = [](double side) { return std::ceil(side / kBrickSide); };
  if (x * y * z > kMaxBoxBlocks || bricks(x) * bricks(y) * bricks(z) > kMaxBoxBricks ||
      std::max({x, y, z}) > kMaxBoxBlocks)
    return "the box is too large; send it in parts of up to 256 blocks a side";
  if (ids != 1 && static_cast<double>(ids) != x * y * z)
    return "there must be one id for each block of the box, or one for all";
  return nullptr;
}

void BlockControls::setMaterials(std::vector<Material> materials) {
  const bool is_good =
      std::ranges::all_of(materials, [](const Material& each) { return each == clamped(each); });
  if (!log_.expect(!requests_, "setMaterials: a block lookup is set, which takes its place") ||
      !log_.expect(materials.size() <= kUnknownBlock,
                   "setMaterials: there cannot be more than 255") ||
      !log_.expect(is_good, "setMaterials: each value must be from 0 to 1, and faces at most 63")) {
    return;
  }
  if (materials.empty()) return world_.reset();
  if (!world_) makeWorld();
  world_->setMaterials(std::move(materials));
}

void BlockControls::makeWorld() {
  world_ = std::make_unique<Propagation>(requests_ != nullptr);
  ++worlds_;
}

bool BlockControls::accepts(const char* call, std::span<const BlockId> ids) {
  if (!world_ || requests_) {
    log_.error(call + std::string(requests_ ? ": a block lookup is set, which takes its place"
                                            : ": call setMaterials first"));
    return false;
  }
  // Adding one puts the unknown id first.
  BlockId highest = 0;
  for (const BlockId id : ids) highest = std::max(highest, static_cast<BlockId>(id + 1));
  if (highest <= world_->materialCount()) return true;
  log_.error(call + (": there is no material " + std::to_string(highest - 1)) +
             "; setMaterials gave " + std::to_string(world_->materialCount()));
  return false;
}

void BlockControls::setBlocks(const BlockPos& origin, const BlockPos& size,
                              std::span<const BlockId> ids) {
  if (accepts("setBlocks", ids) && size.x > 0 && size.y > 0 && size.z > 0)
    world_->blocks().set(toBlock(origin), toBlock(size), ids);
}

void BlockControls::setBlock(const BlockPos& block, BlockId id) {
  if (log_.expect(!problemOfBox(block, {1, 1, 1}, 1),
                  "setBlock: the position must be within 1e12") &&
      accepts("setBlock", {&id, 1}))
    world_->blocks().set(toBlock(block), {1, 1, 1}, {&id, 1});
}

void BlockControls::resetBlocks(BlockId id) {
  if (accepts("resetBlocks", {&id, 1})) world_->resetBlocks(id);
}

// One lookup that replaces another is taken to be of the same world, and reads it again in time.
void BlockControls::setLookup(bool has_lookup) {
  if (has_lookup == (requests_ != nullptr)) return;
  world_.reset();
  requests_ = has_lookup ? std::make_unique<BrickRequests>() : nullptr;
  if (has_lookup) makeWorld();
}

void BlockControls::takeBricks(std::vector<Material> materials,
                               std::span<const std::pair<Block, Brick>> bricks) {
  if (!requests_) return;
  has_stepped_ = true;
  if (!materials.empty()) world_->setMaterials(std::move(materials));
  for (const auto& [brick, ids] : bricks)
    world_->blocks().set(cornerOf(brick), {kBrickSide, kBrickSide, kBrickSide}, ids);
}

void BlockControls::update(const Vec3& listener, double now) {
  if (!world_) return;
  if (world_->blocks().trim(blockAt(listener), requests_ ? kMaxBytesLookedUp : kMaxBytesSet) &&
      !requests_)
    log_.warn(
        "the blocks took over 128 MB, so the farther half were forgotten; fill chunks that "
        "unload with kUnknownBlock");
  world_->update(listener, now);
}

void BlockControls::endTick() {
  if (requests_) requests_->update(*world_);
}

}  // namespace earshot
