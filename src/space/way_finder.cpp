#include "space/way_finder.hpp"

#include "space/vector_math.hpp"

namespace earshot {
namespace {

constexpr float kNepersPerDecibel = 0.1151F;
/// A sound that is buried no deeper than this still reaches the air above or beside it.
constexpr int kMaxDepthBlocks = 4;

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
  if (ways.unknown) return {ways.unknown};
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

// Land between the edge and the sound's own surroundings is taken to be open. The sound comes
// straight in at the edge, or along an axis as tunnels and shafts do, or over the edge.
std::optional<WayFinder::Entry> WayFinder::entryFromAfar(const Vec3& edge, const Vec3& sound,
                                                         Ways& ways) const {
  const Vec3 start = radiatingPoint(sound);
  const Loss far_end = crossFarEnd(start, edge, ways).loss;
  // One ray, where that will do, so that a wall at the edge counts exactly once.
  if (length(edge - start) <= kFarEndNodes) {
    ways.through_walls = terrain_.cross(listener_, start).loss;
  } else {
    ways.through_walls.add(far_end);
  }
  if (const std::optional<Entry> own = entryFor(blockAt(sound))) return own;

  std::optional<Entry> best;
  const auto consider = [&](const std::optional<Entry>& entry) {
    if (entry && (!best || entry->loss.bass < best->loss.bass)) best = entry;
    return best && best->loss.treble == 0;
  };
  if (const auto block = reached(blockAt(edge)); block && consider(Entry{*block, far_end}))
    return best;
  const Vec3 offset = start - listener_;
  const auto within = [](double nodes, std::size_t axis) {
    const auto reach = static_cast<double>(AirGrid::kReach[axis] - 1);
    return std::clamp(nodes, -reach, reach);
  };
  const Vec3 nearest =
      listener_ + Vec3{within(offset.x, 0), within(offset.y, 1), within(offset.z, 2)};
  if (const auto block = reached(blockAt(nearest));
      block && consider(Entry{*block, crossFarEnd(start, nearest, ways).loss}))
    return best;
  consider(entryFromAbove(edge, start, ways));
  return best;
}

// Land that a game has not loaded counts as air, since thunder must be heard.
Crossing WayFinder::crossFarEnd(const Vec3& start, const Vec3& towards, Ways& ways) const {
  const Vec3 line = towards - start;
  const Crossing crossing =
      terrain_.cross(start, start + unitOf(line) * std::min(kFarEndNodes, length(line)));
  if (has_lookup_ && !ways.unknown) ways.unknown = crossing.unknown;
  return crossing;
}

std::optional<WayFinder::Entry> WayFinder::entryFromAbove(const Vec3& edge, const Vec3& start,
                                                          Ways& ways) const {
  // The first open cell from above is under the open sky, if it is reached at all.
  Block over = blockAt(edge);
  const std::int64_t lowest = std::min(over[1], field_.top());
  over[1] = field_.top();
  while (over[1] > lowest && terrain_.at(over).closed_faces == 0 && !field_.distanceTo(over))
    --over[1];
  if (!field_.distanceTo(over)) return std::nullopt;
  while (over[1] > lowest && field_.distanceTo(beyond(over, faceOf(1, -1)))) --over[1];

  const double sky_y = std::max(start.y + kFarEndNodes, static_cast<double>(field_.top()));
  const Crossing upwards = terrain_.cross(start, {start.x, sky_y, start.z});
  if (upwards.unknown) {
    if (has_lookup_ && !ways.unknown) ways.unknown = upwards.unknown;
    // Deep below the listener, what is not loaded is far more likely rock than sky.
    if (listener_.y - start.y > AirGrid::kReach[1] - 1) return std::nullopt;
  }
  return upwards.loss.bass < kTotalLoss ? std::optional(Entry{over, upwards.loss}) : std::nullopt;
}

void WayFinder::findArch(const Vec3& sound, Ways& ways) const {
  // Where the straight way takes less than 9 dB, an arch has little to add.
  if (ways.through_walls.bass < 1) return;
  const Vec3 start = radiatingPoint(sound);
  const double distance = length(start - listener_);
  float least_loss = ways.through_walls.bass;
  for (const double rise : {0.15, 0.35, 0.75}) {
    const Block top = blockAt((listener_ + start) * 0.5 + Vec3{0, rise * distance, 0});
    if (terrain_.at(top).type == BlockKind::Type::solid) continue;
    // On a face, the two rays might end in different blocks, and skip a wall between them.
    const Vec3 apex = centreOf(top);
    const Crossing up = terrain_.cross(listener_, apex);
    if (up.loss.bass >= least_loss) continue;
    const Crossing down = terrain_.cross(start, apex);
    Loss loss = up.loss;
    loss.add(down.loss);
    const auto detour_nodes =
        static_cast<float>(length(apex - listener_) + length(apex - start) - distance);
    const Loss bending = bendingLoss(detour_nodes);
    if (loss.bass + bending.bass >= least_loss) continue;
    if (up.unknown || down.unknown) {
      ways.unread = up.unknown ? up.unknown : down.unknown;
      continue;
    }
    least_loss = loss.bass + bending.bass;
    ways.has_way_round = true;
    ways.to_the_air = loss;
    ways.round = bending;
    ways.detour_nodes = detour_nodes;
  }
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
