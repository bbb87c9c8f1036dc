#pragma once

#include <atomic>

#include "library/clip.hpp"
#include "synth/graph.hpp"

namespace earshot {

/// The most frames that the mixer reads from a sound in one piece.
inline constexpr std::int64_t kMaxReadFrames = 2048;

/// A running graph, read like a Tape. It keeps the frames that were computed but not yet played,
/// so that a suspended voice goes on from the very sample where it froze. The mixer's thread owns
/// it while it is in a slot, but for the calls marked "any thread".
class LiveSound {
 public:
  LiveSound(std::shared_ptr<const Graph> graph, std::uint64_t seed)
      : player_(std::move(graph), seed) {}

  /// Any thread, for parameters and events.
  [[nodiscard]] GraphPlayer& player() { return player_; }
  /// Any thread.
  [[nodiscard]] std::int64_t playedFrames() const {
    return played_.load(std::memory_order_relaxed);
  }
  /// Any thread.
  [[nodiscard]] bool hasEnded() const { return has_ended_.load(std::memory_order_relaxed); }

  /// The next `frames`, from the one before the position on.
  [[nodiscard]] const float* peek(std::int64_t frames);
  /// By no more than was peeked.
  void advance(std::int64_t frames);

  /// The part of its position that lies between two frames.
  std::uint32_t fraction = 0;

 private:
  GraphPlayer player_;
  std::array<float, kMaxReadFrames + 2 * kSamplePadding> padded_{};
  std::int64_t buffered_ = 1;
  std::int64_t past_end_ = 0;  ///< Frames made up since the graph's last.
  float last_sample_ = 0;
  std::atomic<std::int64_t> played_ = 0;
  std::atomic<bool> has_ended_ = false;
};

}  // namespace earshot
