#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "decode/decoder.hpp"

namespace earshot {

/// Vector code may read this many samples past either end of its input.
inline constexpr std::size_t kSamplePadding = 16;

/// A run of decoded frames, one padded array a channel. Immutable once it is in a Clip.
struct Chunk {
  std::int64_t frames = 0;
  std::array<std::vector<float>, 2> padded;

  [[nodiscard]] const float* channel(int index) const {
    return padded[static_cast<std::size_t>(index)].data() + kSamplePadding;
  }
  [[nodiscard]] std::size_t bytes() const {
    return (padded[0].capacity() + padded[1].capacity()) * sizeof(float);
  }
};

/// The decoded audio of one file in one channel layout, as far as it is in memory. The engine's
/// thread writes it; the mixer's may read it at any time.
class Clip {
 public:
  Clip(const SoundFormat& format, int channels);
  Clip(const Clip&) = delete;
  Clip& operator=(const Clip&) = delete;
  ~Clip();

  [[nodiscard]] int rateHz() const { return rate_hz_; }
  [[nodiscard]] int channels() const { return channels_; }
  /// Chunk number n starts at frame n times this.
  [[nodiscard]] std::int64_t chunkFrames() const { return chunk_frames_; }
  /// At least 1. Provisional until decoding has reached the end.
  [[nodiscard]] std::int64_t frames() const { return frames_.load(std::memory_order_relaxed); }

  /// Never empty, and within the clip.
  [[nodiscard]] LoopPoints loop() const {
    const std::int64_t end = loop_.end > 0 ? std::min(loop_.end, frames()) : frames();
    return {loop_.start < end ? loop_.start : 0, end};
  }

  /// Null if it is not in memory.
  [[nodiscard]] const Chunk* chunk(std::int64_t number) const {
    if (number == 0) return first_.load();
    const auto index = static_cast<std::size_t>(number);
    const Page* page = index < kMaxChunks ? pages_[index / kPageSize].load() : nullptr;
    return page ? (*page)[index % kPageSize].load() : nullptr;
  }

  void setFrames(std::int64_t frames) { frames_.store(frames, std::memory_order_relaxed); }
  /// The clip does not own its chunks. Null takes one away.
  void setChunk(std::int64_t number, const Chunk* chunk);

 private:
  // Pages never move, so the table grows under a reader without a lock.
  static constexpr std::size_t kPageSize = 128;
  static constexpr std::size_t kMaxChunks = kPageSize * kPageSize;
  using Page = std::array<std::atomic<const Chunk*>, kPageSize>;

  int rate_hz_;
  int channels_;
  std::int64_t chunk_frames_;
  LoopPoints loop_;
  std::atomic<std::int64_t> frames_;
  std::atomic<const Chunk*> first_ = nullptr;
  std::array<std::atomic<Page*>, kPageSize> pages_{};
};

}  // namespace earshot
