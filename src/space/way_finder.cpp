#include "space/way_finder.hpp"

#include "space/vector_math.hpp"

namespace earshot {
namespace {

constexpr float kNepersPerDecibel = 0.1151F;
/// A sound that is buried no deeper than this still reaches the air above or beside it.
constexpr int kMaxDepthBlocks = 4;
/// Of a sound beyond the search, this much of the land around it counts.
constexpr double kFarEndNodes = 32;

}  // namespace

// Both curves level off, as in a tunnel the walls carry a sound round any number of bends.
Loss bendingLoss(float detour_nodes) {
  constexpr float kErrorNodes = 0.2F;  // The search finds this much even at the rim of a shadow.
  const float nodes = std::max(0.0F, detour_nodes - kErrorNodes);
  const float bass_db = 5 * nodes / (nodes + 3);
  return {kNepersPerDecibel * bass_db, kNepersPerDecibel * (bass_db + 22 * nodes / (nodes + 8))};
}

Vec3 WayFinder::edgeTowards(const Vec3& listener, const Vec3& sound) {
  const Vec3 line = sound - listener;
  const double excess = std::max(length(line) / (AirGrid::kReach[0] - 1),
                                 std::abs(line.y) / (AirGrid::kReach[1] - 1));
  return excess > 1 ? listener + line * (1 / excess) : sound;
}

Vec3 WayFinder::radiatingPoint(const Vec3& sound) const {
  const Block block = blockAt(sound);
  if (terrain_.at(block).type != BlockKind::Type::solid) return sound;
  Vec3 best = sound;
  double best_facing = -std::numeric_limits<double>::infinity();
  for (std::size_t face = 0; face < 6; ++face) {
    const Vec3 normal = centreOf(beyond({}, face));
    const double facing = dot(normal, listener_ - sound);
    if (facing <= best_facing ||
        Terrain::barrier(terrain_.at(block), terrain_.at(beyond(block, face)), face))
      continue;
    best = sound + normal;
    best_facing = facing;
  }
  return best;
}

Ways WayFinder::find(const Vec3& sound) const {
  const Vec3 edge = edgeTowards(listener_, sound);
  const bool is_far = edge != sound;
  const Vec3 end = is_far ? edge : radiatingPoint(sound);
  const Crossing straight = terrain_.cross(listener_, end);
  Ways ways{.through_walls = straight.loss,
            .is_clear = !straight.has_wall && !straight.unknown && !is_far};
  if (ways.is_clear) return ways;
  const std::optional<Entry> entry =
      is_far ? entryFromAfar(edge, sound, ways) : entryFor(blockAt(sound));
  if (straight.unknown) {
    // Land on the way that is not loaded is a wall, if there is a way round it.
    if (!entry) return {straight.unknown};
    ways.through_walls = {kTotalLoss, kTotalLoss};
  }
  if (!entry) return ways;
  ways.has_way_round = true;
  ways.detour_nodes = field_.detourTo(entry->block);
  ways.round = bendingLoss(ways.detour_nodes);
  ways.to_the_air = entry->loss;
  ways.round.add(straight.porous);
  findBend(entry->block, sound, ways);
  return ways;
}

std::optional<Block> WayFinder::reached(Block block) const {
  if (block[1] > field_.top() && terrain_.at(block).type != BlockKind::Type::unknown)
    block[1] = field_.top();
  return field_.distanceTo(block) ? std::optional(block) : std::nullopt;
}

std::optional<WayFinder::Entry> WayFinder::entryFor(const Block& sound) const {
  if (terrain_.at(sound).type != BlockKind::Type::solid) {
    const std::optional<Block> block = reached(sound);
    return block ? std::optional(Entry{*block}) : std::nullopt;
  }
  std::optional<Entry> best;
  float least_loss = 0;
  for (std::size_t face = 0; face < 6; ++face) {
    Block block = beyond(sound, face);
    for (int depth = 0;
         depth < kMaxDepthBlocks && terrain_.at(block).type == BlockKind::Type::solid; ++depth)
      block = beyond(block, face);
    const std::optional<Block> open = reached(block);
    if (!open) continue;
    const Entry entry{*open, terrain_.cross(centreOf(sound), centreOf(block)).loss};
    const float loss = entry.loss.treble + bendingLoss(field_.detourTo(*open)).treble;
    if (best && loss >= least_loss) continue;
    best = entry;
    least_loss = loss;
  }
  return best;
}

// Land between the edge and the sound's own surroundings is taken to be open, and so is land there
// that is not loaded: thunder must be heard. The sound comes straight in at the edge, or over it.
std::optional<WayFinder::Entry> WayFinder::entryFromAfar(const Vec3& edge, const Vec3& sound,
                                                         Ways& ways) const {
  const Vec3 start = radiatingPoint(sound);
  const Vec3 inwards = edge - start;
  const Loss far_end =
      terrain_.cross(start, start + unitOf(inwards) * std::min(kFarEndNodes, length(inwards))).loss;
  ways.through_walls.add(far_end);

  std::optional<Entry> best;
  if (const std::optional<Block> block = reached(blockAt(edge))) best = {*block, far_end};
  if (best && far_end.treble == 0) return best;
  const Loss upwards = terrain_.cross(start, start + Vec3{0, kFarEndNodes, 0}).loss;
  if (upwards.bass >= (best ? far_end.bass : kTotalLoss)) return best;
  // The first open cell from above is under the open sky, if it is reached at all.
  Block over = blockAt(edge);
  const std::int64_t lowest = std::min(over[1], field_.top());
  over[1] = field_.top();
  if (!field_.distanceTo(over)) {
    while (over[1] > lowest && terrain_.at(over).closed_faces == 0 && !field_.distanceTo(over))
      --over[1];
    if (!field_.distanceTo(over)) return best;
  }
  while (over[1] > lowest && field_.distanceTo(beyond(over, faceOf(1, -1)))) --over[1];
  return Entry{over, upwards};
}

// A way arrives from the farthest of its cells that the listener can see.
void WayFinder::findBend(const Block& block, const Vec3& sound, Ways& ways) const {
  // A way that is hardly longer than the straight one cannot arrive from far off it.
  constexpr float kLeastNodes = 0.4F, kFullNodes = 1;
  // A nearer cell would say little about the direction.
  constexpr std::size_t kLeastCells = 2;
  if (ways.detour_nodes <= kLeastNodes) return;
  field_.trace(block, cells_);
  const auto hidden =
      std::span(cells_).first(cells_.size() - std::min(cells_.size(), kLeastCells + 1));
  std::size_t low = 0;
  for (std::size_t high = hidden.size(); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (terrain_.isClear(listener_, centreOf(cells_[middle]))) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  const float share =
      std::min(1.0F, (ways.detour_nodes - kLeastNodes) / (kFullNodes - kLeastNodes));
  const Vec3 opening = centreOf(cells_[low]) - listener_;
  ways.bend = (unitOf(opening) - unitOf(sound - listener_)) * share;
  ways.opening_nodes = static_cast<float>(length(opening));
}

}  // namespace earshot
