#include "space/block_map.hpp"

#include "space/vector_math.hpp"

namespace earshot {

void BlockMap::reset(BlockId id) {
  bricks_ = decltype(bricks_)();
  mixed_bricks_ = 0;
  default_id_ = id;
  changes_.clear();
  std::ranges::fill(cache_, Cached{});
}

void BlockMap::set(const Block& origin, const Block& size, std::span<const BlockId> ids) {
  if (ids.size() == 1 && ids[0] == kUnknownBlock) ids = {&default_id_, 1};
  const Block last{origin[0] + size[0] - 1, origin[1] + size[1] - 1, origin[2] + size[2] - 1};
  const auto paint = [&](const Block& brick) {
    const Block corner = cornerOf(brick);
    const auto from = [&](std::size_t axis) { return std::max(origin[axis], corner[axis]); };
    const auto to = [&](std::size_t axis) {
      return std::min(last[axis] + 1, corner[axis] + kBrickSide);
    };
    Brick painted = brickAt(brick);
    for (std::int64_t z = from(2); z < to(2); ++z) {
      for (std::int64_t y = from(1); y < to(1); ++y) {
        BlockId* row = painted.data() +
                       ((z - corner[2]) * kBrickSide + y - corner[1]) * kBrickSide + from(0) -
                       corner[0];
        const std::int64_t first =
            ((z - origin[2]) * size[1] + y - origin[1]) * size[0] + from(0) - origin[0];
        ids.size() == 1 ? std::fill_n(row, to(0) - from(0), ids[0])
                        : std::copy_n(ids.data() + first, to(0) - from(0), row);
      }
    }
    if (painted != brickAt(brick)) store(brick, painted);
  };
  const Block low = brickOf(origin), high = brickOf(last);
  for (std::int64_t z = low[2]; z <= high[2]; ++z) {
    for (std::int64_t y = low[1]; y <= high[1]; ++y) {
      for (std::int64_t x = low[0]; x <= high[0]; ++x) paint({x, y, z});
    }
  }
}

void BlockMap::store(const Block& brick, const Brick& ids) {
  if (changes_.empty() || changes_.back() != brick) changes_.push_back(brick);
  cache_[slotOf(brick)] = {};
  Stored& stored = bricks_[brick];
  if (stored.ids) --mixed_bricks_;
  if (std::equal(ids.begin() + 1, ids.end(), ids.begin())) {
    stored = {nullptr, ids[0]};
    if (ids[0] == default_id_) bricks_.erase(brick);
  } else {
    stored.ids = std::make_unique<Brick>(ids);
    ++mixed_bricks_;
  }
}

bool BlockMap::trim(const Block& listener, std::size_t max_bytes) {
  constexpr std::size_t kBytesForEachEntry = 72;
  if (bricks_.size() * kBytesForEachEntry + mixed_bricks_ * sizeof(Brick) <= max_bytes)
    return false;
  const auto distanceTo = [&](const Block& brick) {
    return length(centreOf(cornerOf(brick)) - centreOf(listener));
  };
  std::vector<double> distances;
  distances.reserve(bricks_.size());
  for (const auto& [brick, stored] : bricks_) distances.push_back(distanceTo(brick));
  const auto median = distances.begin() + std::ssize(distances) / 2;
  std::ranges::nth_element(distances, median);
  std::erase_if(bricks_, [&](const auto& entry) {
    const bool is_far = distanceTo(entry.first) >= *median;
    if (is_far && entry.second.ids) --mixed_bricks_;
    return is_far;
  });
  std::ranges::fill(cache_, Cached{});
  return true;
}

const Brick& BlockMap::fetch(const Block& brick) const {
  const auto found = bricks_.find(brick);
  const Brick& ids = found == bricks_.end() ? uniform(default_id_)
                     : found->second.ids    ? *found->second.ids
                                            : uniform(found->second.id);
  cache_[slotOf(brick)] = {brick, &ids};
  return ids;
}

const Brick& BlockMap::uniform(BlockId id) const {
  if (!uniform_[id]) (uniform_[id] = std::make_unique<Brick>())->fill(id);
  return *uniform_[id];
}

}  // namespace earshot
