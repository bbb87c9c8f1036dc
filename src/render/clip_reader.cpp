#include "render/clip_reader.hpp"

namespace earshot {

void ClipReader::copy(int channel, std::int64_t first, std::int64_t count, float* out) const {
  const float* const end = out + count;
  const LoopPoints loop = clip_->loop();
  if (has_wrapped_ && first < loop.start) {
    first = loop.end - (loop.start - first) % (loop.end - loop.start);
  } else if (first < 0) {
    out = std::fill_n(out, std::min(-first, count), sampleAt(channel, 0));
    first = 0;
  }
  for (ClipReader reader(*clip_, first, loops_); out < end;) {
    const Run run = reader.nextRun();
    const std::int64_t wanted = end - out;
    if (run.frames == 0) {
      std::fill_n(out, wanted, sampleAt(channel, clip_->frames() - 1));
      break;
    }
    const std::int64_t frames = std::min(run.frames, wanted);
    out = run.chunk ? std::copy_n(run.chunk->channel(channel) + run.offset, frames, out)
                    : std::fill_n(out, frames, 0.0F);
    reader.advance(frames);
  }
}

float ClipReader::sampleAt(int channel, std::int64_t frame) const {
  const Run run = ClipReader(*clip_, frame, false).nextRun();
  return run.chunk ? run.chunk->channel(channel)[run.offset] : 0;
}

}  // namespace earshot
