#include "library/load_service.hpp"

#include <utility>

#include "base/error.hpp"

namespace earshot {
namespace {

constexpr std::size_t kMaxOpenFiles = 64;
/// Files unpacked from a zip that are kept while it is not known whether they will be streamed.
constexpr std::size_t kMaxCostlyFiles = 2;
constexpr int kMaxDecodersPerFile = 4;

/// Appends interleaved frames to the chunk, mixing stereo down if the chunk is mono.
void append(Chunk& chunk, int channels, std::span<const float> samples, int sample_channels) {
  auto& [left, right] = chunk.padded;
  if (sample_channels == 1) {
    left.insert(left.end(), samples.begin(), samples.end());
    return;
  }
  const std::size_t first = left.size();
  const std::size_t frames = samples.size() / 2;
  left.resize(first + frames);
  if (channels == 1) {
    for (std::size_t i = 0; i < frames; ++i) {
      left[first + i] = 0.5F * (samples[2 * i] + samples[2 * i + 1]);
    }
    return;
  }
  right.resize(first + frames);
  for (std::size_t i = 0; i < frames; ++i) {
    left[first + i] = samples[2 * i];
    right[first + i] = samples[2 * i + 1];
  }
}

std::unique_ptr<Chunk> readChunk(Decoder& decoder, const LoadRequest& request) {
  auto chunk = std::make_unique<Chunk>();
  const auto channels = std::span(chunk->padded).first(static_cast<std::size_t>(request.channels));
  const std::int64_t expected =
      std::clamp<std::int64_t>(request.format.frames - request.first_frame, 0, request.frames);
  for (auto& samples : channels) {
    samples.reserve(static_cast<std::size_t>(expected) + 2 * kSamplePadding);
    samples.resize(kSamplePadding);
  }

  constexpr std::int64_t kBlockFrames = 2048;
  std::array<float, 2 * kBlockFrames> block;
  const auto width = static_cast<std::size_t>(request.format.channels);
  while (chunk->frames < request.frames) {
    const auto wanted =
        static_cast<std::size_t>(std::min(kBlockFrames, request.frames - chunk->frames));
    const std::size_t frames = decoder.read(std::span(block).first(wanted * width));
    append(*chunk, request.channels, std::span(block).first(frames * width),
           request.format.channels);
    chunk->frames += static_cast<std::int64_t>(frames);
    if (frames < wanted) break;
  }
  for (auto& samples : channels) samples.resize(samples.size() + kSamplePadding);
  return chunk;
}

bool isSameFile(const Decoder* decoder, const SoundFormat& probed) {
  return decoder && decoder->format().rate_hz == probed.rate_hz &&
         decoder->format().channels == probed.channels && decoder->format().frames == probed.frames;
}

}  // namespace

// Closing a file may take the disk's time, so it is done outside the lock.
template <class Condition>
void LoadService::closeIf(Condition&& condition) {
  std::list<Idle> closed;
  const std::lock_guard lock(mutex_);
  for (auto next = idle_.begin(); next != idle_.end();) {
    if (const auto idle = next++; condition(*idle)) closed.splice(closed.end(), idle_, idle);
  }
  open_files_ = idle_.size();
}

std::optional<LoadReply> LoadService::serve(const LoadRequest& request) {
  if (request.kind == LoadRequest::Kind::close) {
    closeIf([&](const Idle& idle) { return idle.file_id == request.file_id; });
    return std::nullopt;
  }
  LoadReply reply{.ticket = request.ticket};
  const auto fail = [&](LoadFault fault, const char* cause) {
    reply.fault = fault;
    reply.message = cause;
  };
  try {
    request.kind == LoadRequest::Kind::probe ? probe(request, reply) : decode(request, reply);
  } catch (const NotFound& error) {
    fail(LoadFault::not_found, error.what());
  } catch (const std::exception& error) {
    fail(LoadFault::cannot_decode, error.what());
  } catch (...) {
    fail(LoadFault::cannot_decode, "the game's reader threw");
  }
  return reply;
}

void LoadService::probe(const LoadRequest& request, LoadReply& reply) {
  OpenedSound sound = openSound(*request.source);
  reply.live_graph = std::move(sound.live_graph);
  if (!sound.decoder) return;
  reply.format = sound.decoder->format();
  keep(request, std::move(sound.decoder));
}

void LoadService::decode(const LoadRequest& request, LoadReply& reply) {
  std::unique_ptr<Decoder> decoder = borrow(request);
  if (!decoder) decoder = openSound(*request.source, request.format.frames).decoder;
  if (!isSameFile(decoder.get(), request.format)) {
    reply.fault = LoadFault::changed;
    reply.message = "the file changed while it was in use";
    return;
  }
  if (request.trusts_jumps) decoder->trustJumps();
  if (decoder->position() != request.first_frame) decoder->seek(request.first_frame);
  reply.chunk = readChunk(*decoder, request);
  reply.end_frame = decoder->position();
  reply.trusts_jumps = decoder->trustsJumps();
  reply.message = decoder->warning();
  if (reply.end_frame == 0) throw Error("it holds no audio");
  if (reply.end_frame > std::min(kMaxSoundFrames, kMaxSoundSeconds * request.format.rate_hz)) {
    throw Error("it is longer than the limit");
  }
  const bool is_whole = request.first_frame == 0 && reply.chunk->frames < request.frames;
  if (!is_whole) keep(request, std::move(decoder));
}

// Taking a decoder from the middle of a file would make another voice seek, which in some formats
// means decoding from the start. So a few voices on one file get a decoder each.
std::unique_ptr<Decoder> LoadService::borrow(const LoadRequest& request) {
  const std::lock_guard lock(mutex_);
  auto best = idle_.end();
  int others = 0;
  for (auto idle = idle_.begin(); idle != idle_.end(); ++idle) {
    if (idle->file_id != request.file_id) continue;
    const std::int64_t position = idle->decoder->position();
    if (position == request.first_frame) {
      best = idle;
      break;
    }
    const bool is_between_chunks =
        position > 0 && position % request.frames == 0 && position < request.format.frames;
    if (!is_between_chunks || ++others == kMaxDecodersPerFile) best = idle;
  }
  if (best == idle_.end()) return nullptr;
  std::unique_ptr<Decoder> decoder = std::move(best->decoder);
  idle_.erase(best);
  open_files_ = idle_.size();
  return decoder;
}

void LoadService::keep(const LoadRequest& request, std::unique_ptr<Decoder> decoder) {
  {
    const std::lock_guard lock(mutex_);
    idle_.push_front({request.file_id, std::move(decoder),
                      request.source->is_unpacked && request.first_frame == 0});
  }
  std::size_t files = 0;
  std::size_t costly_files = 0;
  closeIf([&](const Idle& idle) {
    return (idle.is_costly && ++costly_files > kMaxCostlyFiles) || ++files > kMaxOpenFiles;
  });
}

std::vector<LoadReply> InlineLoader::collect() {
  std::vector<LoadReply> replies;
  for (const LoadRequest& request : std::exchange(requests_, {})) {
    if (auto reply = service_.serve(request)) replies.push_back(std::move(*reply));
  }
  return replies;
}

}  // namespace earshot
