#include "render/openal/al_stream.hpp"

#include <algorithm>

namespace earshot {

AlStream::AlStream(const AlDevice& device) : rate_hz_(device.rateHz()) {
  alGenSources(1, &source_);
}

AlStream::~AlStream() {
  alDeleteSources(1, &source_);
  for (const Buffer& buffer : buffers_) alDeleteBuffers(1, &buffer.name);
}

ALenum AlStream::formatFor(std::size_t channels) {
  if (channels == 1) return AL_FORMAT_MONO_FLOAT32;
  return channels == 2 ? AL_FORMAT_STEREO_FLOAT32 : AL_FORMAT_71CHN32;
}

void AlStream::append(std::span<const float> samples, std::size_t channels) {
  if (queued_ == buffers_.size()) alGenBuffers(1, &buffers_.emplace_back().name);
  Buffer& buffer = buffers_[queued_++];
  bytes_ += samples.size_bytes() - buffer.bytes;
  buffer.bytes = samples.size_bytes();
  buffer.frames = static_cast<std::int64_t>(samples.size() / channels);
  appended_frames_ += buffer.frames;
  alBufferData(buffer.name, formatFor(channels), samples.data(), static_cast<ALsizei>(buffer.bytes),
               rate_hz_);
  alSourceQueueBuffers(source_, 1, &buffer.name);
}

void AlStream::appendSilence(std::int64_t frames, std::size_t channels) {
  append(std::vector<float>(static_cast<std::size_t>(frames) * channels), channels);
}

void AlStream::reclaim() {
  ALint played = 0;
  alGetSourcei(source_, AL_BUFFERS_PROCESSED, &played);
  for (; played > 0; --played) {
    ALuint name = 0;
    alSourceUnqueueBuffers(source_, 1, &name);
    reclaimed_frames_ += buffers_.front().frames;
    std::rotate(buffers_.begin(), buffers_.begin() + 1,
                buffers_.begin() + static_cast<std::ptrdiff_t>(queued_--));
  }
}

void AlStream::clear() {
  alSourceRewind(source_);
  alSourcei(source_, AL_BUFFER, 0);
  queued_ = 0;
  appended_frames_ = reclaimed_frames_ = 0;
}

bool AlStream::isPlaying() const {
  ALint state = 0;
  alGetSourcei(source_, AL_SOURCE_STATE, &state);
  return state == AL_PLAYING;
}

}  // namespace earshot
