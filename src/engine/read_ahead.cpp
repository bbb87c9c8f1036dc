#include "engine/read_ahead.hpp"

#include "base/timing.hpp"
#include "render/clip_reader.hpp"

namespace earshot {
namespace {

ClipReader readerOf(const Voice& voice, double seconds_in_file) {
  // Interpolation reaches back a little.
  const std::int64_t frame = toFrames(seconds_in_file, voice.clip().rateHz()) - kCubicReach;
  return {voice.clip(), std::max<std::int64_t>(0, frame), voice.loops};
}

}  // namespace

void ReadAhead::refill(AudioCache& cache, const Voice& voice, double seconds_in_file, double now) {
  Clip& clip = voice.clip();
  const float speed = voice.playhead.speed;
  if (!isDue(now, speed) && clip.frames() == clip_frames_) return;
  next_refill_ = now + kRefillSeconds;
  speed_ = speed;
  clip_frames_ = clip.frames();

  earlier_pins_.clear();
  pins_.swap(earlier_pins_);
  const double seconds = std::max(kMinReadAheadSeconds, kReadAheadSeconds * speed);
  // A graph can only be computed from its start, so all up to here is kept for every voice on it.
  const double first_second = voice.file->source->is_graph ? 0 : seconds_in_file;
  const double chunk_seconds = toSeconds(clip.chunkFrames(), clip.rateHz()) / speed;
  // The first chunk is partly behind it.
  double due_seconds =
      now - (seconds_in_file - std::floor(first_second / kChunkSeconds) * kChunkSeconds) / speed;
  const auto pin = [&](std::int64_t number) {
    pins_.push_back(
        cache.pin(voice.file, clip, number, {voice.priority, std::max(now, due_seconds)}));
    due_seconds += chunk_seconds;
  };
  const bool keeps_all = voice.file->source->is_graph && voice.loops;
  readerOf(voice, first_second)
      .forEachChunk(keeps_all ? clip.frames()
                              : toFrames(seconds_in_file - first_second + seconds, clip.rateHz()),
                    pin);
}

bool ReadAhead::isReady(const Voice& voice, double seconds_in_file, double for_seconds) {
  const Clip& clip = voice.clip();
  is_complete_ = voice.file->has_true_length && clip.frames() < clip.chunkFrames() &&
                 !pins_.empty() && clip.chunk(0);
  is_filled_ =
      clip.frames() == clip_frames_ &&
      std::all_of(pins_.begin(), pins_.end(), [](const auto& pin) { return pin.isLoaded(); });
  const std::int64_t frames = toFrames(for_seconds * voice.playhead.speed, clip.rateHz());
  bool is_loaded = true;
  readerOf(voice, seconds_in_file).forEachChunk(frames, [&](std::int64_t number) {
    is_loaded &= clip.chunk(number) != nullptr;
  });
  return is_loaded;
}

}  // namespace earshot
