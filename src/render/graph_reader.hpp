#pragma once

#include <atomic>

#include "render/mixer/kernel.hpp"
#include "render/sound_reader.hpp"
#include "synth/graph.hpp"

namespace earshot {

/// Reads a running graph. It keeps the frames that were computed but not yet played, so that a
/// suspended voice goes on from the very sample where it froze. The mixing thread owns it while it
/// is in a slot, but for the calls marked "any thread".
class GraphReader final : public SoundReader {
 public:
  GraphReader(std::shared_ptr<const Graph> graph, std::uint64_t seed)
      : player_(std::move(graph), seed) {}

  /// Any thread, for parameters and events.
  [[nodiscard]] GraphPlayer& player() { return player_; }
  /// Any thread.
  [[nodiscard]] std::int64_t playedFrames() const {
    return played_.load(std::memory_order_relaxed);
  }

  [[nodiscard]] Window peek(int channel, std::int64_t frames, std::int64_t reach,
                            float* scratch) override;
  void advance(std::int64_t frames) override;

 private:
  /// That of the band-limited filter for the highest pitch and the lowest output rate.
  static constexpr std::int64_t kReach = 1024;
  static constexpr std::int64_t kCapacity = kMaxReadFrames + 2 * kReach;

  GraphPlayer player_;
  std::array<float, kCapacity + kKernelMargin> buffer_{};
  std::int64_t cursor_ = kReach;    ///< In the buffer, like the next.
  std::int64_t computed_ = kReach;  ///< The end of what the buffer holds.
  std::int64_t past_end_ = 0;       ///< Frames made up since the graph's last.
  std::atomic<std::int64_t> played_ = 0;
};

}  // namespace earshot
