#include "space/propagation.hpp"

#include "space/vector_math.hpp"

namespace earshot {
namespace {

/// The default curve's range, and the search's error over that.
constexpr float kUsualReachNodes = 66;
constexpr float kLongReachNodes = 120;
/// The search keeps its reach for this long after the last sound that needed it.
constexpr double kKeepReachSeconds = 30;
constexpr double kTeleportNodes = 6;
constexpr std::size_t kRaysPerTick = 4;

}  // namespace

void Propagation::setMaterials(std::vector<Material> materials) {
  // A table that has only grown leaves all blocks as they were.
  is_new_world_ |= materials.size() < materials_.size() ||
                   !std::equal(materials_.begin(), materials_.end(), materials.begin());
  materials_ = std::move(materials);
  kinds_ = BlockKinds(materials_, is_in_liquid_);
}

void Propagation::resetBlocks(BlockId id) {
  map_.reset(id);
  is_new_world_ = true;
}

void Propagation::update(const Vec3& listener, double now) {
  const double elapsed_seconds = now - std::exchange(now_, now);
  chooseMedium(listener);
  const Vec3 last = std::exchange(listener_, outsideWalls(listener));
  const bool has_jumped =
      std::exchange(is_new_world_, false) || length(listener_ - last) > kTeleportNodes;
  if (has_jumped) {
    search_.invalidate();
    ++epochs_.jump;
  }
  const std::vector<Block> changes = map_.takeChanges();
  for (const Block& brick : changes) search_.noteChange(terrain_, brick);
  if (!changes.empty()) ++epochs_.edit;
  search(elapsed_seconds);

  if (!changes.empty() || length(listener_ - probed_from_) > 0.25) {
    stale_rays_ = RoomProbe::kRays;
    probed_from_ = listener_;
  }
  const std::size_t rays = has_jumped ? RoomProbe::kRays : std::min(stale_rays_, kRaysPerTick);
  room_.probe(terrain_, listener_, rays);
  stale_rays_ -= std::min(stale_rays_, rays);
}

void Propagation::search(double elapsed_seconds) {
  // A lookup reads only what the search reaches, and the next sound's room must be there in time.
  const bool is_wanted = has_lookup_ || now_ - wanted_at_ < kKeepReachSeconds;
  const float reach_nodes = now_ - wanted_far_at_ < kKeepReachSeconds ? kLongReachNodes
                            : is_wanted                               ? kUsualReachNodes
                                                                      : Sky::kReachNodes;
  const bool is_new = search_.update(terrain_, blockAt(listener_), reach_nodes, elapsed_seconds);
  if (search_.updateNear(blockAt(listener_), elapsed_seconds)) ++epochs_.near_search;
  if (!is_new) return;
  ++epochs_.search;
  if (search_.hasNewWays()) ++epochs_.ways;
  sky_ = measureSky(terrain_, field());
}

void Propagation::chooseMedium(const Vec3& listener) {
  // Weed is in water and leaves are in air: what is above them tells.
  constexpr int kMaxPorousBlocks = 8;
  Block block = blockAt(listener);
  for (int i = 0; i < kMaxPorousBlocks && terrain_.at(block).type == BlockKind::Type::porous; ++i)
    ++block[1];
  const BlockId id = map_.at(block);
  if (id >= materials_.size()) return;
  // A wall or a door under water does not take the listener out of it.
  const bool is_in_liquid = BlockKinds::isLiquid(materials_[id]);
  const bool is_in_air = materials_[id].transmission == 1 && materials_[id].treble == 1;
  if (is_in_liquid_ ? !is_in_air : !is_in_liquid) return;
  is_in_liquid_ = is_in_liquid;
  kinds_ = BlockKinds(materials_, is_in_liquid_);
  search_.invalidate();
  stale_rays_ = RoomProbe::kRays;
}

// A game may give a door or a pane as a whole block, which a player can step into. The listener is
// then on the side whose face is nearest.
Vec3 Propagation::outsideWalls(const Vec3& listener) const {
  const Block block = blockAt(listener);
  if (terrain_.at(block).type != BlockKind::Type::solid) return listener;
  Vec3 nearest = listener;
  double least_depth = 2;
  for (std::size_t face = 0; face < 6; ++face) {
    const Vec3 normal = centreOf(beyond({}, face));
    const double depth = 0.5 - dot(normal, listener - centreOf(block));
    if (depth >= least_depth || terrain_.at(beyond(block, face)).isFilled()) continue;
    nearest = listener + normal * (depth + 0.01);
    least_depth = depth;
  }
  return nearest;
}

Ways Propagation::waysOf(const Vec3& sound, float range_nodes) {
  wanted_at_ = now_;
  if (range_nodes > kUsualReachNodes) wanted_far_at_ = now_;
  if (field().reachNodes() < std::clamp(range_nodes, kUsualReachNodes, kLongReachNodes)) search(0);
  if (length(sound - listener_) < AirSearch::kNearNodes) {
    const Ways ways = finderOn(search_.nearField()).find(sound);
    if (ways.is_clear || ways.has_way_round) return ways;
  }
  const WayFinder finder = finderOn(field());
  Ways ways = finder.find(sound);
  if (!ways.is_clear && !ways.has_way_round && !ways.unknown) finder.findArch(sound, ways);
  return ways;
}

Reverb Propagation::roomOf(const Vec3& sound) {
  return estimateRoom(terrain_, finderOn(field()).radiatingPoint(sound));
}

}  // namespace earshot
