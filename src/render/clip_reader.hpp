#pragma once

#include <hwy/cache_control.h>

#include "library/clip.hpp"
#include "render/sound_reader.hpp"

namespace earshot {

/// Reads a clip as it is heard: chunk after chunk, and round its loop. A value.
class ClipReader final : public SoundReader {
 public:
  ClipReader() = default;
  ClipReader(const Clip& clip, std::int64_t frame, bool loops) : clip_(&clip), loops_(loops) {
    advance(frame);
  }

  /// A chunk that is not in memory reads as silence.
  [[nodiscard]] Window peek(int channel, std::int64_t frames, std::int64_t reach,
                            float* scratch) override {
    const Run run = nextRun();
    last_chunk_ = run.chunk;
    const std::int64_t frames_left = loops_ ? kMaxSoundFrames : clip_->frames() - frame_;
    const bool is_in_row = run.chunk && run.frames >= frames + reach && run.offset >= reach &&
                           (!has_wrapped_ || frame_ - reach >= clip_->loop().start);
    if (is_in_row) return {run.chunk->channel(channel) + run.offset, frames_left};
    copy(channel, frame_ - reach, frames + 2 * reach, scratch);
    return {scratch + reach, frames_left};
  }

  void advance(std::int64_t frames) override {
    frame_ += frames;
    if (!loops_) return;
    const LoopPoints loop = clip_->loop();
    if (frame_ < loop.end) return;
    frame_ = loop.start + (frame_ - loop.start) % (loop.end - loop.start);
    has_wrapped_ = true;
  }

  /// Starts to fetch what the next `peek` is likely to look at.
  void prefetch() const {
    hwy::Prefetch(clip_);
    hwy::Prefetch(last_chunk_);
  }

  /// Calls `visit(number)` for each chunk that the next `frames` touch, in order, going round a
  /// loop at most once.
  template <class Visit>
  void forEachChunk(std::int64_t frames, Visit&& visit) const {
    const LoopPoints loop = clip_->loop();
    if (loops_) frames = std::min(frames, loop.end - std::min(frame_, loop.start));
    for (ClipReader reader = *this; frames > 0;) {
      const Run run = reader.nextRun();
      if (run.frames == 0) break;
      visit(run.number);
      frames -= run.frames;
      reader.advance(run.frames);
    }
  }

 private:
  /// Frames that lie in a row in one chunk; none after the end.
  struct Run {
    std::int64_t frames = 0;
    std::int64_t number = 0;
    std::int64_t offset = 0;
    const Chunk* chunk = nullptr;  ///< Null if it is not in memory.
  };

  [[nodiscard]] Run nextRun() const {
    const std::int64_t end = loops_ ? clip_->loop().end : clip_->frames();
    if (frame_ >= end) return {};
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

  void copy(int channel, std::int64_t first, std::int64_t count, float* out) const;
  [[nodiscard]] float sampleAt(int channel, std::int64_t frame) const;

  const Clip* clip_ = nullptr;
  const Chunk* last_chunk_ = nullptr;  ///< It may have been freed, and is never read.
  std::int64_t frame_ = 0;
  bool loops_ = false;
  bool has_wrapped_ = false;  ///< So what came before the loop's start is the loop's end.
};

}  // namespace earshot
