#include "library/clip.hpp"

#include "base/timing.hpp"

namespace earshot {
namespace {

std::int64_t chunkFramesFor(const SoundFormat& format) {
  const std::int64_t whole = toFrames(kWholeSeconds, format.rate_hz);
  // The spare frame lets a single read find the true end.
  return format.frames <= whole ? whole + 1 : toFrames(kChunkSeconds, format.rate_hz);
}

}  // namespace

Clip::Clip(const SoundFormat& format, int channels)
    : rate_hz_(format.rate_hz),
      channels_(channels),
      chunk_frames_(chunkFramesFor(format)),
      loop_(format.loop),
      frames_(format.frames) {
  static_assert(kMaxChunks * kChunkSeconds > kMaxSoundSeconds);
}

Clip::~Clip() {
  for (const auto& page : pages_) delete page.load();
}

void Clip::setChunk(std::int64_t number, const Chunk* chunk) {
  if (number == 0) return first_.store(chunk);
  const auto index = static_cast<std::size_t>(number);
  auto& page = pages_.at(index / kPageSize);
  if (!page.load()) page.store(new Page{});
  (*page.load())[index % kPageSize].store(chunk);
}

}  // namespace earshot
