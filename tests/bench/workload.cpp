#include "bench/workload.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/random.hpp"
#include "library/sound_source.hpp"
#include "support/signals.hpp"
#include "support/temp_folder.hpp"

namespace earshot::bench {
namespace {

constexpr float kGain = 0.1F;

/// The game has no stereo files, so some of its sounds are paired with themselves backwards.
void addStereoTwins(std::vector<GameSound>& sounds) {
  static const test::TempFolder folder;
  const std::size_t count = sounds.size();
  for (std::size_t i = 0; i < count; i += 5) {
    const test::Signal left{sounds[i].samples, 1, sounds[i].rate_hz};
    const test::Signal twin =
        test::stereoOf(left, {{left.samples.rbegin(), left.samples.rend()}, 1, left.rate_hz});
    const auto path = folder.write(std::to_string(i) + ".ogg", test::asVorbis(twin));
    sounds.push_back({path, path.string(), twin.rate_hz, 2, twin.samples});
  }
}

std::vector<GameSound> decodeGame() {
  std::vector<GameSound> sounds;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(gameFolder())) {
    if (entry.path().extension() != ".ogg") continue;
    const auto decoder = openSound(fileSource(entry.path())).decoder;
    const SoundFormat& format = decoder->format();
    const auto channels = static_cast<std::size_t>(format.channels);
    std::vector<float> samples(static_cast<std::size_t>(format.frames) * channels);
    samples.resize(decoder->read(samples) * channels);
    sounds.push_back(
        {entry.path(), entry.path().string(), format.rate_hz, format.channels, std::move(samples)});
  }
  std::sort(sounds.begin(), sounds.end(),
            [](const auto& a, const auto& b) { return a.path < b.path; });
  addStereoTwins(sounds);
  return sounds;
}

double secondsOf(const GameSound& sound) {
  return static_cast<double>(sound.samples.size()) / sound.channels / sound.rate_hz;
}

std::size_t blocksIn(double seconds, const Workload& workload) {
  return static_cast<std::size_t>(seconds * workload.rate_hz) / workload.block_frames;
}

std::size_t samplesInBlock(const Workload& workload) {
  return static_cast<std::size_t>(channelCount(workload.speakers)) * workload.block_frames;
}

/// Its number differs between versions.
ALint bsinc24() {
  const auto nameOf = alFunction<LPALGETSTRINGISOFT>("alGetStringiSOFT");
  for (ALint i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); ++i) {
    if (std::string_view(nameOf(AL_RESAMPLER_NAME_SOFT, i)) == "23rd order Sinc") return i;
  }
  throw std::runtime_error("OpenAL has no bsinc24");
}

}  // namespace

std::filesystem::path gameFolder() {
  const char* folder = std::getenv("EARSHOT_BENCH_SOUNDS");
  return folder ? folder : "/usr/share/games/minetest";
}

const std::vector<GameSound>& gameSounds() {
  static const std::vector<GameSound> sounds = decodeGame();
  return sounds;
}

Material cave(std::int64_t x, std::int64_t y, std::int64_t z) {
  const bool is_rock = x * x + 9 * y * y + z * z > 1600 || ((x & 7) == 4 && (z & 7) == 4);
  return is_rock ? materials::kStone : materials::kAir;
}

// A turn of 0.01 radians, so that every voice goes round in some seconds.
void Emitter::move() {
  position = {0.99995 * position.x - 0.01 * position.z, position.y,
              0.01 * position.x + 0.99995 * position.z};
}

std::vector<Emitter> emittersOf(const Workload& workload) {
  std::vector<const GameSound*> fitting;
  for (const GameSound& sound : gameSounds()) {
    if (sound.channels == workload.channels && secondsOf(sound) <= workload.longest_seconds)
      fitting.push_back(&sound);
  }
  Random random(1);
  std::vector<Emitter> emitters(static_cast<std::size_t>(workload.voices));
  for (Emitter& emitter : emitters) {
    emitter.sound = fitting.at(random.bits() % std::max<std::size_t>(1, fitting.size()));
    emitter.pitch = workload.pitch * static_cast<float>(random.between(0.9, 1.1));
    emitter.start_seconds = random.between(0, 0.99) * secondsOf(*emitter.sound);
    emitter.position = {random.between(-25, 25), random.between(-5, 5), random.between(-25, 25)};
  }
  return emitters;
}

Game::Game(SoundManager& sound, const Workload& workload)
    : sound_(sound), emitters_(emittersOf(workload)) {
  for (const GameSound& file : gameSounds()) sound.loadSoundFile(file.name, file.path);
  for (const Emitter& emitter : emitters_) {
    const SoundSpec spec{.name = emitter.sound->name,
                         .gain = kGain,
                         .pitch = emitter.pitch,
                         .start_time = emitter.start_seconds,
                         .loop = true,
                         .relative = workload.relative};
    handles_.push_back(workload.channels == 1 ? sound.playSoundAt(spec, emitter.position)
                                              : sound.playSound(spec));
  }
}

void Game::frame() {
  for (std::size_t i = 0; i < emitters_.size(); ++i) {
    if (emitters_[i].sound->channels > 1) continue;
    emitters_[i].move();
    sound_.updateSoundPosVel(handles_[i], emitters_[i].position);
  }
  sound_.step();
}

EarshotPlayer::EarshotPlayer(const Workload& workload)
    : sound(workload.renderer, {.rate_hz = workload.rate_hz,
                                .hrtf = workload.hrtf ? Hrtf::on : Hrtf::off,
                                .speakers = workload.speakers,
                                .cluster = false}),
      workload_(workload),
      game_(sound, workload),
      block_(samplesInBlock(workload)) {
  play(1);  // The baseline has its sounds decoded beforehand too.
}

void EarshotPlayer::play(double seconds, const std::function<void()>& each_block) {
  for (std::size_t block = 0; block < blocksIn(seconds, workload_); ++block) {
    if (each_block) each_block();
    game_.frame();
    sound.render(block_);
  }
}

RawOpenALPlayer::RawOpenALPlayer(const Workload& workload)
    : workload_(workload),
      device_({.is_loopback = true,
               .loopback_rate_hz = workload.rate_hz,
               .loopback_speakers = workload.speakers,
               .hrtf = workload.hrtf ? Hrtf::on : Hrtf::off,
               .limiter = true,
               .sources = workload.voices}),
      emitters_(emittersOf(workload)),
      sources_(emitters_.size()),
      buffers_(gameSounds().size()),
      block_(samplesInBlock(workload)) {
  const AlDevice::Scope scope(device_);
  alDistanceModel(AL_INVERSE_DISTANCE_CLAMPED);
  alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
  alGenSources(static_cast<ALsizei>(sources_.size()), sources_.data());
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    const GameSound& sound = gameSounds()[i];
    alBufferData(buffers_[i],
                 sound.channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
                 sound.samples.data(), static_cast<ALsizei>(sound.samples.size() * sizeof(float)),
                 sound.rate_hz);
  }
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const Emitter& emitter = emitters_[i];
    alSourcei(sources_[i], AL_BUFFER,
              static_cast<ALint>(
                  buffers_[static_cast<std::size_t>(emitter.sound - gameSounds().data())]));
    alSourcei(sources_[i], AL_LOOPING, AL_TRUE);
    if (workload.bsinc) alSourcei(sources_[i], AL_SOURCE_RESAMPLER_SOFT, bsinc24());
    alSourcef(sources_[i], AL_GAIN, kGain);
    alSourcef(sources_[i], AL_REFERENCE_DISTANCE, Attenuation{}.reference);
    alSourcef(sources_[i], AL_PITCH, emitter.pitch);
    alSourcef(sources_[i], AL_SEC_OFFSET, static_cast<float>(emitter.start_seconds));
  }
  alSourcePlayv(static_cast<ALsizei>(sources_.size()), sources_.data());
  if (alGetError() != AL_NO_ERROR)
    throw std::runtime_error("OpenAL refused the baseline's sources");
}

RawOpenALPlayer::~RawOpenALPlayer() {
  const AlDevice::Scope scope(device_);
  alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
  alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
}

void RawOpenALPlayer::play(double seconds) {
  const AlDevice::Scope scope(device_);
  for (std::size_t block = 0; block < blocksIn(seconds, workload_); ++block) {
    for (std::size_t i = 0; i < emitters_.size(); ++i) {
      if (emitters_[i].sound->channels > 1) continue;
      emitters_[i].move();
      const auto [x, y, z] = emitters_[i].position;
      alSource3f(sources_[i], AL_POSITION, static_cast<float>(x), static_cast<float>(y),
                 static_cast<float>(z));
    }
    device_.render(block_);
  }
}

}  // namespace earshot::bench
