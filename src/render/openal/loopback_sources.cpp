#include "render/openal/loopback_sources.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace earshot {
namespace {

// AL_SOFTX_map_buffer is in no public header, but has been the same from 1.19 to 1.25.
using BufferStorage = void(AL_APIENTRY*)(ALuint buffer, ALenum format, const void* data,
                                         ALsizei bytes, ALsizei rate_hz, unsigned flags);
using MapBuffer = void*(AL_APIENTRY*)(ALuint buffer, ALsizei offset, ALsizei bytes, unsigned flags);
constexpr unsigned kMapWrite = 0x2;
constexpr unsigned kMapPersistent = 0x4;

}  // namespace

LoopbackSources::LoopbackSources(const AlDevice::Settings& settings, std::size_t block_frames)
    : block_frames_(block_frames),
      device_(settings),
      names_(
          static_cast<std::size_t>(std::max(1, std::min(settings.sources, device_.maxSources())))),
      buffers_(size()),
      directions_(size()),
      is_silent_(size(), 1) {
  const AlDevice::Scope scope(device_);
  const auto store = alFunction<BufferStorage>("alBufferStorageSOFT");
  const auto map = alFunction<MapBuffer>("alMapBufferSOFT");
  if (!store || !map) throw Error("this OpenAL Soft cannot map its buffers");
  alGenSources(static_cast<ALsizei>(size()), names_.data());
  alGenBuffers(static_cast<ALsizei>(size()), buffers_.data());
  cancelUsersGain(settings.loopback_speakers);

  const auto bytes = static_cast<ALsizei>(block_frames * sizeof(float));
  for (std::size_t i = 0; i < size(); ++i) {
    store(buffers_[i], AL_FORMAT_MONO_FLOAT32, nullptr, bytes, device_.rateHz(),
          kMapWrite | kMapPersistent);
    auto* samples = static_cast<float*>(map(buffers_[i], 0, bytes, kMapWrite | kMapPersistent));
    if (!samples) throw Error("OpenAL refused to map a buffer");
    std::fill_n(mapped_.emplace_back(samples), block_frames, 0.0F);
    alSourcei(names_[i], AL_BUFFER, static_cast<ALint>(buffers_[i]));
    alSourcei(names_[i], AL_LOOPING, AL_TRUE);
  }
  if (alGetError() != AL_NO_ERROR) throw Error("OpenAL refused to make its sources");
}

LoopbackSources::~LoopbackSources() {
  const AlDevice::Scope scope(device_);
  alDeleteSources(static_cast<ALsizei>(size()), names_.data());
  alDeleteBuffers(static_cast<ALsizei>(size()), buffers_.data());
}

// The user's `volume-adjust` applies to every device. It must not apply to this one, whose output
// is only a part of the mix, and passes through the real device later.
void LoopbackSources::cancelUsersGain(SpeakerLayout speakers) {
  constexpr float kLevel = 1.0F / 64;
  const auto channels = static_cast<std::size_t>(channelCount(speakers));
  std::vector<float> samples(channels * block_frames_, kLevel);
  alBufferData(buffers_[0], alFormatOf(speakers), samples.data(),
               static_cast<ALsizei>(samples.size() * sizeof(float)), device_.rateHz());
  alSourcei(names_[0], AL_BUFFER, static_cast<ALint>(buffers_[0]));
  alSourcei(names_[0], AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
  alSourcePlay(names_[0]);
  render(samples);
  const float heard = samples[samples.size() - channels];
  if (heard > 0) alListenerf(AL_GAIN, kLevel / heard);
  alSourceStop(names_[0]);
  alSourcei(names_[0], AL_DIRECT_CHANNELS_SOFT, AL_FALSE);
  alSourcei(names_[0], AL_BUFFER, 0);
  // Current OpenAL Soft lets the last sample die away.
  for (std::size_t frames = 0; frames < 4096; frames += block_frames_) render(samples);
}

void LoopbackSources::place(std::size_t first,
                            std::span<const std::optional<Direction>> directions) {
  std::optional<AlDevice::Scope> scope;
  for (std::size_t i = first; i < first + directions.size(); ++i) {
    const std::optional<Direction>& wanted = directions[i - first];
    if (wanted == directions_[i]) continue;
    if (!scope) scope.emplace(device_);
    if (wanted) {
      const Direction at = toSoundSpace(*wanted);
      alSource3f(names_[i], AL_POSITION, at.x, at.y, at.z);
      if (!directions_[i]) alSourcePlay(names_[i]);
    } else {
      alSourceStop(names_[i]);
    }
    directions_[i] = wanted;
  }
}

void LoopbackSources::write(std::size_t source, const float* samples) {
  if (samples) {
    std::copy_n(samples, block_frames_, mapped_[source]);
  } else if (is_silent_[source] == 0) {
    std::fill_n(mapped_[source], block_frames_, 0.0F);
  }
  is_silent_[source] = samples ? 0 : 1;
}

}  // namespace earshot
