#include "cli/block_world.hpp"

#include <algorithm>
#include <string>

#include "base/error.hpp"

namespace earshot::cli {

void BlockWorld::fill(const Block& corner, const Block& opposite, const Material& material) {
  if (boxes_.size() > kMaxBoxes) {
    throw Error("a world holds at most " + std::to_string(kMaxBoxes) + " boxes");
  }
  Box box{.low = {}, .high = {}, .material = material};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    box.low[axis] = std::min(corner[axis], opposite[axis]);
    box.high[axis] = std::max(corner[axis], opposite[axis]);
  }
  boxes_.push_back(box);
}

Material BlockWorld::at(const Block& block) {
  const auto [x, y, z] = block;
  const Block origin{x & -kSide, y & -kSide, z & -kSide};
  // A forgotten chunk is simply painted again.
  if (chunks_.size() > kMaxChunks) chunks_.clear();
  Chunk& chunk = chunks_[origin];
  while (chunk.boxes_painted < boxes_.size()) paintNextBox(chunk, origin);
  return boxes_[chunk.boxes[cell(x, y, z)]].material;
}

BlockLookup BlockWorld::lookup() {
  return [this](std::int64_t x, std::int64_t y, std::int64_t z) { return at({x, y, z}); };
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

void BlockWorld::paintNextBox(Chunk& chunk, const Block& origin) const {
  const auto index = static_cast<std::uint16_t>(chunk.boxes_painted++);
  Box part = boxes_[index];
  for (std::size_t axis = 0; axis < 3; ++axis) {
    part.low[axis] = std::max(part.low[axis], origin[axis]);
    part.high[axis] = std::min(part.high[axis], origin[axis] + kSide - 1);
    if (part.low[axis] > part.high[axis]) return;
  }
  for (std::int64_t z = part.low[2]; z <= part.high[2]; ++z) {
    for (std::int64_t y = part.low[1]; y <= part.high[1]; ++y) {
      std::fill_n(&chunk.boxes[cell(part.low[0], y, z)], part.high[0] - part.low[0] + 1, index);
    }
  }
}

}  // namespace earshot::cli
