#include "space/brick_requests.hpp"

#include <unordered_set>

#include "space/vector_math.hpp"

namespace earshot {
namespace {

/// More than the largest budget is not worth listing, as the list is made anew each tick.
constexpr std::size_t kMaxMissing = 256;
constexpr std::size_t kWatchedSounds = 6;
constexpr int kTicksBetweenLists = 100;

void addOnce(std::vector<Block>& bricks, const Block& brick) {
  if (std::ranges::find(bricks, brick) == bricks.end()) bricks.push_back(brick);
}

/// Calls `visit(brick)` for those within `reach` of a point along each axis.
template <class Visit>
void forEachBrickAround(const Vec3& point, double reach, Visit&& visit) {
  const Vec3 corner{reach, reach, reach};
  const Block low = brickOf(blockAt(point - corner)), high = brickOf(blockAt(point + corner));
  for (std::int64_t y = low[1]; y <= high[1]; ++y) {
    for (std::int64_t z = low[2]; z <= high[2]; ++z) {
      for (std::int64_t x = low[0]; x <= high[0]; ++x) visit(Block{x, y, z});
    }
  }
}

template <class Visit>
void forEachBrickOnLine(const Vec3& from, const Vec3& to, Visit&& visit) {
  constexpr double kToMiddle = (kBrickSide - 1) / 2.0;
  const Vec3 origin = (from - Vec3{kToMiddle, kToMiddle, kToMiddle}) * (1.0 / kBrickSide);
  for (RayWalk ray(origin, (to - from) * (1.0 / kBrickSide)); ray.entryTime() <= 1; ray.advance())
    visit(ray.block());
}

/// The line to the edge of the search, and the land that counts round a sound beyond it.
template <class Visit>
void forEachBrickToSound(const Vec3& listener, const Vec3& sound, const Visit& visit) {
  const Vec3 edge = WayFinder::edgeTowards(listener, sound);
  forEachBrickOnLine(listener, edge, visit);
  if (edge == sound) return;
  const double nodes = std::min(WayFinder::kFarEndNodes, length(edge - sound));
  forEachBrickOnLine(sound, sound + unitOf(edge - sound) * nodes, visit);
}

}  // namespace

void BrickRequests::update(const Propagation& propagation) {
  const auto louder = [](const Sound& a, const Sound& b) { return a.gain > b.gain; };
  const auto end =
      sounds_.begin() + static_cast<std::ptrdiff_t>(std::min(kWatchedSounds, sounds_.size()));
  std::partial_sort(sounds_.begin(), end, sounds_.end(), louder);
  listWatched(propagation.listener());
  if (std::exchange(listed_epoch_, propagation.epochs().search) != propagation.epochs().search ||
      ++ticks_since_listed_ > kTicksBetweenLists)
    listReached(propagation);
  std::erase_if(sounds_, [](const Sound& sound) { return !sound.unknown; });
  std::ranges::sort(sounds_, louder);
  listMissing(propagation);
  ++list_.serial;
  sounds_.clear();
}

void BrickRequests::listWatched(const Vec3& listener) {
  constexpr double kArmsLength = 4;
  list_.watched.clear();
  const auto add = [&](const Block& brick) { addOnce(list_.watched, brick); };
  forEachBrickAround(listener, kArmsLength, add);
  for (const Sound& sound : std::span(sounds_).first(std::min(kWatchedSounds, sounds_.size())))
    forEachBrickOnLine(listener, WayFinder::edgeTowards(listener, sound.position), add);
}

// With their neighbours, into which the air may go on, and the lines to sounds, which leave the
// air.
void BrickRequests::listReached(const Propagation& propagation) {
  propagation.field().listBricks(reached_);
  std::ranges::sort(reached_);
  list_.reached.clear();
  std::unordered_set<Block, BlockHash> listed;
  const auto add = [&](const Block& brick) {
    if (listed.insert(brick).second) list_.reached.push_back(brick);
  };
  for (const auto& [distance, brick] : reached_) {
    add(brick);
    for (std::size_t face = 0; face < 6; ++face) add(beyond(brick, face));
  }
  for (const Sound& sound : std::span(sounds_).first(std::min(kMaxMissing, sounds_.size())))
    forEachBrickToSound(propagation.listener(), sound.position, add);
  has_all_reached_ = false;
  ticks_since_listed_ = 0;
}

void BrickRequests::listMissing(const Propagation& propagation) {
  const Vec3& listener = propagation.listener();
  std::vector<Block>& missing = list_.missing;
  missing.clear();
  const auto add = [&](const Block& brick) {
    if (missing.size() < kMaxMissing && propagation.terrain().map.isUnknown(brick))
      addOnce(missing, brick);
  };
  forEachBrickAround(listener, 1, add);
  for (const Sound& sound : std::span(sounds_).first(std::min(kMaxMissing, sounds_.size()))) {
    add(brickOf(*sound.unknown));
    forEachBrickToSound(listener, sound.position, add);
    if (missing.size() >= kMaxMissing / 4) break;
  }
  std::ranges::for_each(list_.watched, add);
  const std::size_t before = missing.size();
  if (!has_all_reached_) std::ranges::for_each(list_.reached, add);
  has_all_reached_ = missing.size() == before;
  for (const RoomRay& ray : propagation.room().rays()) {
    if (ray.unknown) add(brickOf(*ray.unknown));
  }
  if (propagation.sky().unknown) add(brickOf(*propagation.sky().unknown));
}

}  // namespace earshot
