#include "cli/block_world.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/error.hpp"

namespace earshot::cli {
namespace {

/// The lowest block of the tile that holds `block`. A tile's sides are powers of two.
Block originOf(const Block& block, const Block& sides) {
  return {block[0] & -sides[0], block[1] & -sides[1], block[2] & -sides[2]};
}

}  // namespace

void BlockWorld::fill(const Block& corner, const Block& opposite, const Material& material) {
  if (boxes_.size() > kMaxBoxes) {
    throw Error("a world holds at most " + std::to_string(kMaxBoxes) + " boxes");
  }
  Box box{.low = {}, .high = {}, .material = material};
  Block sides{kSide, kSide, kSide};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.low[axis] = std::min(corner[axis], opposite[axis]);
    box.high[axis] = std::max(corner[axis], opposite[axis]);
    while (sides[axis] <= box.high[axis] - box.low[axis]) sides[axis] *= kSide;
  }

  Grid& grid = grids_[sides];
  const Block first = originOf(box.low, sides);
  for (std::int64_t x = first[0]; x <= box.high[0]; x += sides[0]) {
    for (std::int64_t y = first[1]; y <= box.high[1]; y += sides[1]) {
      for (std::int64_t z = first[2]; z <= box.high[2]; z += sides[2]) {
        grid[{x, y, z}].push_back(static_cast<std::uint16_t>(boxes_.size()));
      }
    }
  }
  boxes_.push_back(box);
}

const BlockWorld::Chunk& BlockWorld::chunkAt(const Block& origin) {
  // A forgotten chunk is simply painted again.
  if (chunks_.size() > kMaxChunks) chunks_.clear();
  Chunk& chunk = chunks_[origin];
  if (chunk.boxes_painted < boxes_.size()) paintNewBoxes(chunk, origin);
  return chunk;
}

std::vector<BlockId> BlockWorld::idsOf(const Block& origin, MaterialPalette& palette) {
  const auto& boxes = chunkAt(origin).boxes;
  const bool is_uniform = std::equal(boxes.begin() + 1, boxes.end(), boxes.begin());
  std::vector<BlockId> ids(is_uniform ? 1 : boxes.size());
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = palette.idOf(boxes_[boxes[i]].material);
  return ids;
}

bool BlockWorld::hasChanged(const Block& origin, std::size_t boxes) {
  return chunkAt(origin).newest_box > boxes;
}

std::size_t BlockWorld::BlockHash::operator()(const Block& block) const {
  std::size_t hash = 0;
  for (const std::int64_t part : block) hash = hash * 1000003 + static_cast<std::size_t>(part);
  return hash;
}

std::size_t BlockWorld::cell(std::int64_t x, std::int64_t y, std::int64_t z) {
  constexpr std::int64_t kMask = kSide - 1;
  return static_cast<std::size_t>(((z & kMask) * kSide + (y & kMask)) * kSide + (x & kMask));
}

void BlockWorld::paintNewBoxes(Chunk& chunk, const Block& origin) const {
  std::size_t oldest = std::exchange(chunk.boxes_painted, boxes_.size());
  for (const auto& [sides, grid] : grids_) {
    const auto tile = grid.find(originOf(origin, sides));
    if (tile == grid.end()) continue;
    // Newest first, since nothing shows from under a box that covers the chunk.
    for (auto box = tile->second.rbegin(); box != tile->second.rend() && *box >= oldest; ++box) {
      if (paint(*box, chunk, origin)) oldest = *box;
    }
  }
}

bool BlockWorld::paint(std::uint16_t index, Chunk& chunk, const Block& origin) const {
  Box part = boxes_[index];
  bool covers = true;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    part.low[axis] = std::max(part.low[axis], origin[axis]);
    part.high[axis] = std::min(part.high[axis], origin[axis] + kSide - 1);
    if (part.low[axis] > part.high[axis]) return false;
    covers = covers && part.high[axis] - part.low[axis] == kSide - 1;
  }
  chunk.newest_box = std::max<std::size_t>(chunk.newest_box, index);
  for (std::int64_t z = part.low[2]; z <= part.high[2]; ++z) {
    for (std::int64_t y = part.low[1]; y <= part.high[1]; ++y) {
      for (std::int64_t x = part.low[0]; x <= part.high[0]; ++x) {
        std::uint16_t& topmost = chunk.boxes[cell(x, y, z)];
        topmost = std::max(topmost, index);
      }
    }
  }
  return covers;
}

}  // namespace earshot::cli
