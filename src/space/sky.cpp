#include "space/sky.hpp"

#include "space/way_finder.hpp"

namespace earshot {
namespace {

/// A roof that is higher than this above the listener is not noticed.
constexpr std::int64_t kHeightBlocks = 40;
constexpr std::int64_t kRadiusBlocks = 16;

float weightAt(float distance_nodes) {
  constexpr float kNearNodes = 4;
  const float nearness = 1 / (1 + distance_nodes * distance_nodes / (kNearNodes * kNearNodes));
  return nearness * nearness;
}

/// Goes down a column to the listener's height, or to just above the first block.
Block lowestUnderSky(const Terrain& terrain, Block block, std::int64_t floor) {
  while (block[1] > floor) {
    const Brick& ids = terrain.map.brickAt(brickOf(block));
    const bool is_empty = terrain.map.isUniform(ids) && terrain.kindOf(ids[0]).closed_faces == 0;
    const Block below{block[0],
                      is_empty ? std::max(floor, cornerOf(brickOf(block))[1] - 1) : block[1] - 1,
                      block[2]};
    if (Terrain::barrier(terrain.at(block), terrain.at(below), faceOf(1, -1)))
      return {block[0], below[1] + 1, block[2]};
    block = below;
  }
  return block;
}

}  // namespace

Sky measureSky(const Terrain& terrain, const DistanceField& field) {
  const Block& listener = field.source();
  Sky sky;
  float in_a_field = 0;
  for (std::int64_t z = -kRadiusBlocks; z <= kRadiusBlocks; ++z) {
    // Every other column is enough, as on a chessboard.
    for (std::int64_t x = -kRadiusBlocks + (z & 1); x <= kRadiusBlocks; x += 2) {
      const auto across = static_cast<float>(std::sqrt(x * x + z * z));
      if (across > kRadiusBlocks) continue;
      in_a_field += weightAt(across);
      // Games leave out empty land overhead, so the sky begins where what is known ends.
      Block top{listener[0] + x, listener[1] + kHeightBlocks, listener[2] + z};
      while (top[1] > listener[1] && terrain.at(top).type == BlockKind::Type::unknown) {
        sky.unknown = top;
        top[1] = terrain.map.isUnknown(brickOf(top)) ? cornerOf(brickOf(top))[1] - 1 : top[1] - 1;
      }
      if (terrain.at(top).isFilled()) continue;
      const Block lowest = lowestUnderSky(terrain, top, listener[1]);
      if (!field.distanceTo(lowest)) continue;
      const float detour = field.detourTo(lowest);
      const float way = std::hypot(across, static_cast<float>(lowest[1] - listener[1])) + detour;
      sky.share += weightAt(way) * std::exp(-bendingLoss(detour).treble);
    }
  }
  sky.share = std::min(1.0F, sky.share / in_a_field);
  return sky;
}

}  // namespace earshot
