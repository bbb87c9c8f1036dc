#include "manager/block_scanner.hpp"

#include "manager/core.hpp"

namespace earshot {

void BlockScanner::setLookup(BlockLookup lookup) {
  const std::lock_guard lock(mutex_);
  const bool is_on = static_cast<bool>(lookup);
  lookup_ = is_on ? std::make_shared<const BlockLookup>(std::move(lookup)) : nullptr;
  is_on_ = is_on;
  materials_sent_ = 0;
  core_.post([is_on](Engine& engine) { engine.part<BlockControls>().setLookup(is_on); });
}

// A step never waits: if another is scanning, that one does the work.
void BlockScanner::tryScan() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || is_scanning_ || !lookup_) return;
  Bricks bricks;
  wanted_.read([&](const BrickList& wanted) { choose(wanted, bricks); });

  is_scanning_ = true;
  const std::shared_ptr<const BlockLookup> lookup = lookup_;
  std::size_t count = 0;
  // What is left of a brick for which the lookup throws is air, so that sounds play on.
  try {
    for (auto& [brick, ids] : bricks) {
      ++count;
      read(*lookup, brick, ids);
    }
  } catch (const std::exception& error) {
    core_.log().error(std::string("the block lookup threw: ") + error.what());
  } catch (...) {
    core_.log().error("the block lookup threw");
  }
  is_scanning_ = false;
  bricks.resize(count);

  std::vector<Material> materials;
  if (std::exchange(materials_sent_, palette_.materials().size()) != palette_.materials().size())
    materials = palette_.materials();
  core_.post(
      [materials = std::move(materials), bricks = std::move(bricks)](Engine& engine) mutable {
        engine.part<BlockControls>().takeBricks(std::move(materials), bricks);
      });
}

// What is missing gets most of the step, but never all: the player may be digging meanwhile.
void BlockScanner::choose(const BrickList& wanted, Bricks& bricks) {
  if (std::exchange(serial_, wanted.serial) != wanted.serial) next_missing_ = 0;
  bricks.reserve(std::min(bricks_per_step_,
                          wanted.missing.size() + wanted.watched.size() + wanted.reached.size()));
  for (; next_missing_ < wanted.missing.size() && 8 * bricks.size() < 7 * bricks_per_step_;
       ++next_missing_)
    bricks.emplace_back(wanted.missing[next_missing_], Brick{});
  const auto takeTurns = [&](const std::vector<Block>& list, std::size_t& next, std::size_t count) {
    for (count = std::min(count, list.size()); count > 0; --count)
      bricks.emplace_back(list[next++ % list.size()], Brick{});
  };
  takeTurns(wanted.watched, next_watched_, (bricks_per_step_ - bricks.size() + 1) / 2);
  takeTurns(wanted.reached, next_reached_, bricks_per_step_ - bricks.size());
}

void BlockScanner::read(const BlockLookup& lookup, const Block& brick, Brick& ids) {
  const auto [left, bottom, back] = cornerOf(brick);
  BlockId* id = ids.data();
  for (std::int64_t z = back; z < back + kBrickSide; ++z) {
    for (std::int64_t y = bottom; y < bottom + kBrickSide; ++y) {
      for (std::int64_t x = left; x < left + kBrickSide; ++x)
        *id++ = palette_.idOf(lookup(x, y, z));
    }
  }
}

}  // namespace earshot
