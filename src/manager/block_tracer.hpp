#pragma once

#include <atomic>
#include <mutex>

#include "engine/acoustics.hpp"
#include "space/room_probe.hpp"

namespace earshot {

class Core;

/// Spends each step's block look-ups on the room and on the sounds that need them most. It runs on
/// the thread that calls `step()`, since the game's world is not safe to read from any other.
class BlockTracer {
 public:
  BlockTracer(Core& core, int lookups_per_step)
      : core_(core), lookups_per_step_(lookups_per_step) {}

  void setLookup(BlockLookup lookup);
  void step() {
    if (is_on_.load(std::memory_order_relaxed)) tryTrace();
  }

 private:
  void tryTrace();
  void trace(const BlockLookup& lookup, const Vec3& listener);

  Core& core_;
  const int lookups_per_step_;
  std::atomic<bool> is_on_ = false;
  std::recursive_mutex mutex_;  ///< The game's lookup may call back in.
  bool is_tracing_ = false;
  std::shared_ptr<const BlockLookup> lookup_;
  RoomProbe room_;
  std::vector<TraceJob> jobs_;
};

}  // namespace earshot
