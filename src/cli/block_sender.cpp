#include "cli/block_sender.hpp"

#include <cmath>
#include <utility>

namespace earshot::cli {
namespace {

constexpr std::int64_t kSide = BlockWorld::kSide;
/// In chunks: a little more than Earshot searches.
constexpr Block kReach{6, 3, 6};
constexpr BlockId kAirId = 0;

/// Calls `visit(origin)` for each chunk round `centre`, and says whether it is also round `other`.
template <class Visit>
void forEachChunk(const Block& centre, const Block& other, Visit&& visit) {
  for (std::int64_t z = centre[2] - kReach[2]; z <= centre[2] + kReach[2]; ++z) {
    for (std::int64_t y = centre[1] - kReach[1]; y <= centre[1] + kReach[1]; ++y) {
      for (std::int64_t x = centre[0] - kReach[0]; x <= centre[0] + kReach[0]; ++x) {
        visit(Block{x * kSide, y * kSide, z * kSide}, std::abs(x - other[0]) <= kReach[0] &&
                                                          std::abs(y - other[1]) <= kReach[1] &&
                                                          std::abs(z - other[2]) <= kReach[2]);
      }
    }
  }
}

}  // namespace

void BlockSender::update(SoundManager& sound, BlockWorld& world, const Vec3& listener) {
  const auto chunkOf = [](double nodes) {
    return std::llround(std::clamp(nodes, -1e11, 1e11) / kSide - 0.5);
  };
  const Block centre{chunkOf(listener.x), chunkOf(listener.y), chunkOf(listener.z)};
  const Block last_centre = std::exchange(centre_, centre);
  const std::size_t boxes = std::exchange(boxes_sent_, world.boxCount());
  if (boxes_sent_ == 0 || (boxes == boxes_sent_ && centre == last_centre)) return;

  const auto send = [&](const Block& origin, std::span<const BlockId> ids) {
    if (std::exchange(materials_sent_, palette_.materials().size()) != palette_.materials().size())
      sound.setMaterials(palette_.materials());
    sound.setBlocks({origin[0], origin[1], origin[2]}, {kSide, kSide, kSide}, ids);
  };
  if (boxes == 0) {
    sound.setMaterials(palette_.materials());
    sound.resetBlocks(kAirId);
  }
  forEachChunk(last_centre, centre, [&](const Block& origin, bool stays) {
    if (!stays && boxes > 0) send(origin, {&kAirId, 1});
  });
  forEachChunk(centre, last_centre, [&](const Block& origin, bool was_loaded) {
    if (world.hasChanged(origin, was_loaded ? boxes : 0))
      send(origin, world.idsOf(origin, palette_));
  });
}

}  // namespace earshot::cli
