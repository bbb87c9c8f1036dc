#include "render/tape.hpp"

namespace earshot {

void Tape::copy(int channel, std::span<float> out) const {
  Tape tape = *this;
  while (!out.empty()) {
    tape.advance(0);  // The length may have shrunk since the last call.
    const Run run = tape.frame_ < 0 ? Run{-tape.frame_} : tape.nextRun();
    if (run.frames == 0) return tape.copyTail(channel, out);
    const std::int64_t frames = std::min<std::int64_t>(run.frames, std::ssize(out));
    if (run.chunk) {
      std::copy_n(run.chunk->channel(channel) + run.offset, frames, out.begin());
    } else {
      std::fill_n(out.begin(), frames, 0.0F);
    }
    out = out.subspan(static_cast<std::size_t>(frames));
    tape.advance(frames);
  }
}

void Tape::copyTail(int channel, std::span<float> out) const {
  const float* last = Tape(*clip_, clip_->frames() - 1, false).nextRun().samples(channel, 1);
  const float slope = last ? *last / static_cast<float>(tailFrames()) : 0;
  std::int64_t left = framesLeft();
  for (float& sample : out) sample = --left > 0 ? slope * static_cast<float>(left) : 0;
}

std::int64_t Tape::loadedFrames(std::int64_t frames) const {
  std::int64_t loaded = frames;
  forEachRun(frames, [&](const Run& run, std::int64_t before) {
    if (!clip_->chunk(run.number)) loaded = before;
    return loaded == frames;
  });
  return loaded;
}

}  // namespace earshot
