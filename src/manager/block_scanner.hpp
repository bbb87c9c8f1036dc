#pragma once

#include <atomic>
#include <mutex>

#include "base/material_palette.hpp"
#include "earshot/config.hpp"
#include "engine/block_controls.hpp"
#include "manager/published.hpp"

namespace earshot {

class Core;

/// Fills Earshot's copy of the world from a game's lookup, a few bricks in each step. It runs on
/// the thread that calls `step()`, since the game's world is not safe to read from any other, and
/// never touches the engine: each tick publishes which bricks matter.
class BlockScanner {
 public:
  BlockScanner(Core& core, const Config& config)
      : core_(core),
        bricks_per_step_(static_cast<std::size_t>(config.block_lookups_per_step) / Brick().size()) {
  }

  // Any thread.

  void setLookup(BlockLookup lookup);
  void step() {
    if (is_on_.load(std::memory_order_relaxed)) tryScan();
  }

  // The tick.

  void publish(const BlockControls& blocks) {
    if (blocks.requests()) wanted_.write([&](BrickList& list) { blocks.requests()->copyTo(list); });
  }

 private:
  using Bricks = std::vector<std::pair<Block, Brick>>;

  void tryScan();
  void choose(const BrickList& wanted, Bricks& bricks);
  void read(const BlockLookup& lookup, const Block& brick, Brick& ids);

  Core& core_;
  const std::size_t bricks_per_step_;
  std::atomic<bool> is_on_ = false;
  Published<BrickList> wanted_;

  std::recursive_mutex mutex_;  ///< The game's lookup may call back in.
  bool is_scanning_ = false;
  std::shared_ptr<const BlockLookup> lookup_;
  MaterialPalette palette_;
  std::size_t materials_sent_ = 0;
  std::uint64_t serial_ = 0;
  std::size_t next_missing_ = 0;  ///< In the list of that serial.
  std::size_t next_watched_ = 0;
  std::size_t next_reached_ = 0;
};

}  // namespace earshot
