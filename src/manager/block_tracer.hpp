#pragma once

#include <atomic>
#include <mutex>

#include "earshot/config.hpp"
#include "engine/acoustics.hpp"
#include "manager/published.hpp"
#include "space/listener.hpp"
#include "space/room_probe.hpp"

namespace earshot {

class Core;

/// Spends each step's block look-ups on the room and on the sounds that need them most. It runs on
/// the thread that calls `step()`, since the game's world is not safe to read from any other.
///
/// It never touches the engine. Each tick publishes what wants tracing, and the game's own calls
/// leave a note of what no tick has seen yet: new sounds, and the listener.
class BlockTracer {
 public:
  BlockTracer(Core& core, const Config& config)
      : core_(core),
        lookups_per_step_(config.block_lookups_per_step),
        nodes_per_unit_(1 / config.units_per_node) {}

  // Any thread.

  void setLookup(BlockLookup lookup);
  void noteListener(const Vec3& position) {
    if (isInWorld(position)) listener_.store(1, position);
  }
  /// After its play call has been posted.
  void noteNewSound(std::uint64_t id, const Vec3& position) {
    if (is_on_.load(std::memory_order_relaxed)) new_sounds_[id % kNotes].store(id, position);
  }
  void step(std::uint64_t last_id) {
    if (is_on_.load(std::memory_order_relaxed)) tryTrace(last_id);
  }

  // The tick.

  void publishJobs(Acoustics& acoustics) {
    if (is_on_) published_jobs_.write([&](auto& jobs) { acoustics.listUrgentJobs(jobs); });
  }

 private:
  /// A position that costs only plain stores to write. Reading one while it is being overwritten
  /// can mix two, which spoils one trace.
  class Note {
   public:
    void store(std::uint64_t id, const Vec3& position) {
      x_.store(position.x, std::memory_order_relaxed);
      y_.store(position.y, std::memory_order_relaxed);
      z_.store(position.z, std::memory_order_relaxed);
      id_.store(id, std::memory_order_release);
    }
    [[nodiscard]] std::uint64_t id() const { return id_.load(std::memory_order_acquire); }
    [[nodiscard]] Vec3 position() const { return {x_, y_, z_}; }

   private:
    std::atomic<std::uint64_t> id_ = 0;
    std::atomic<double> x_ = 0;
    std::atomic<double> y_ = 0;
    std::atomic<double> z_ = 0;
  };

  /// Further new sounds in one frame are traced in the next.
  static constexpr std::uint64_t kNotes = 512;

  void tryTrace(std::uint64_t last_id);
  void listJobs(std::uint64_t last_id, const Vec3& listener);
  void trace(const BlockLookup& lookup, const Vec3& listener);

  Core& core_;
  const int lookups_per_step_;
  const double nodes_per_unit_;
  std::atomic<bool> is_on_ = false;
  Note listener_;
  std::array<Note, kNotes> new_sounds_;
  Published<std::vector<TraceJob>> published_jobs_;

  std::recursive_mutex mutex_;  ///< The game's lookup may call back in.
  bool is_tracing_ = false;
  std::shared_ptr<const BlockLookup> lookup_;
  std::uint64_t last_seen_id_ = 0;
  RoomProbe room_;
  std::vector<TraceJob> jobs_;
};

}  // namespace earshot
