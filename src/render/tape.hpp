#pragma once

#include <span>

#include "base/timing.hpp"
#include "library/clip.hpp"

namespace earshot {

/// Reads a clip as it is heard: silence before frame 0, chunk after chunk, and then either round
/// the loop or down a short tail to zero. A value; it never allocates.
class Tape {
 public:
  Tape() = default;
  Tape(const Clip& clip, std::int64_t frame, bool loops) : clip_(&clip), loops_(loops) {
    advance(frame);
  }

  [[nodiscard]] const Clip* clip() const { return clip_; }
  [[nodiscard]] int channels() const { return clip_->channels(); }

  void advance(std::int64_t frames) {
    frame_ += frames;
    if (!loops_) return;
    const LoopPoints loop = clip_->loop();
    if (frame_ >= loop.end) frame_ = loop.start + (frame_ - loop.start) % (loop.end - loop.start);
  }

  /// Including the tail. A loop always has more than anyone asks for.
  [[nodiscard]] std::int64_t framesLeft() const {
    return loops_ ? kMaxSoundFrames : clip_->frames() + tailFrames() - frame_;
  }

  /// Frames that lie in a row in one chunk; none before the start or after the end.
  struct Run {
    std::int64_t frames = 0;
    std::int64_t number = 0;
    std::int64_t offset = 0;
    const Chunk* chunk = nullptr;

    /// A channel's samples, if they are in memory and there are at least `wanted`; else null.
    [[nodiscard]] const float* samples(int channel, std::int64_t wanted) const {
      return chunk && frames >= wanted ? chunk->channel(channel) + offset : nullptr;
    }
  };

  [[nodiscard]] Run nextRun() const {
    const std::int64_t end = loops_ ? clip_->loop().end : clip_->frames();
    if (frame_ < 0 || frame_ >= end) return {};
    const std::int64_t size = clip_->chunkFrames();
    // Both fit 32 bits, whose division is much the quicker.
    const std::int64_t number =
        frame_ < size ? 0 : static_cast<std::uint32_t>(frame_) / static_cast<std::uint32_t>(size);
    const std::int64_t offset = frame_ - number * size;
    const Chunk* chunk = clip_->chunk(number);
    const std::int64_t frames = std::min(end - frame_, size - offset);
    // A file that is cut while in use can leave a chunk shorter than the length promises.
    return {frames, number, offset, chunk && offset + frames <= chunk->frames ? chunk : nullptr};
  }

  /// Copies the next frames of a channel, with silence for chunks that are not in memory.
  void copy(int channel, std::span<float> out) const;
  /// How many of the next `frames` need no chunk that is missing.
  [[nodiscard]] std::int64_t loadedFrames(std::int64_t frames) const;

  /// Calls `visit(number)` for each chunk that the next `frames` touch, in order.
  template <class Visit>
  void forEachChunk(std::int64_t frames, Visit&& visit) const {
    forEachRun(frames, [&](const Run& run, std::int64_t) {
      visit(run.number);
      return true;
    });
  }

 private:
  /// Calls `visit(run, frames_before)` until it returns false, going round a loop at most once.
  template <class Visit>
  void forEachRun(std::int64_t frames, Visit&& visit) const {
    const LoopPoints loop = clip_->loop();
    if (loops_) frames = std::min(frames, loop.end - std::min(frame_, loop.start));
    Tape tape = *this;
    for (std::int64_t done = 0; done < frames;) {
      const Run run = tape.nextRun();
      if (run.frames == 0 || !visit(run, done)) break;
      done += run.frames;
      tape.advance(run.frames);
    }
  }

  [[nodiscard]] std::int64_t tailFrames() const {
    return static_cast<std::int64_t>(kTailSeconds * clip_->rateHz()) + 1;
  }
  void copyTail(int channel, std::span<float> out) const;

  const Clip* clip_ = nullptr;
  std::int64_t frame_ = 0;
  bool loops_ = false;
};

}  // namespace earshot
