#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "earshot/earshot.hpp"
#include "render/openal/al_device.hpp"

namespace earshot::bench {

inline constexpr int kRateHz = 48000;

/// One of a real game's sounds.
struct GameSound {
  std::filesystem::path path;
  std::string name;
  int rate_hz = 0;
  int channels = 0;
  std::vector<float> samples;
};

/// Debian's minetest-data, or the folder that EARSHOT_BENCH_SOUNDS names.
[[nodiscard]] std::filesystem::path gameFolder();
[[nodiscard]] const std::vector<GameSound>& gameSounds();

/// A cavern with pillars.
[[nodiscard]] Material cave(std::int64_t x, std::int64_t y, std::int64_t z);

/// Looping sounds that circle the listener.
struct Workload {
  int voices = 256;
  RendererKind renderer = RendererKind::mixer;
  bool hrtf = false;
  SpeakerLayout speakers = SpeakerLayout::stereo;
  bool bsinc = false;  ///< The baseline uses its best resampler.
  float pitch = 1;     ///< Each voice gets 0.9 to 1.1 times this.
  int channels = 1;    ///< Stereo files play without a position, and do not move.
  double longest_seconds = 1000;
  bool relative = false;  ///< They go where the listener goes.
  int rate_hz = kRateHz;
  std::size_t block_frames = 512;  ///< Every voice moves once a block.
};

struct Emitter {
  const GameSound* sound = nullptr;
  float pitch = 1;
  double start_seconds = 0;
  Vec3 position;

  void move();
};

[[nodiscard]] std::vector<Emitter> emittersOf(const Workload& workload);

/// Plays emitters through any manager.
class Game {
 public:
  Game(SoundManager& sound, const Workload& workload);
  /// Moves every emitter, and steps.
  void frame();

 private:
  SoundManager& sound_;
  std::vector<Emitter> emitters_;
  std::vector<SoundHandle> handles_;
};

/// The workload through Earshot's public API, with default settings.
class EarshotPlayer {
 public:
  explicit EarshotPlayer(const Workload& workload);
  void play(double seconds, const std::function<void()>& each_block = {});

  OfflineSoundManager sound;

 private:
  Workload workload_;
  Game game_;
  std::vector<float> block_;
};

/// The baseline: OpenAL Soft on loopback, a source a sound, its default resampler and its limiter.
class RawOpenALPlayer {
 public:
  explicit RawOpenALPlayer(const Workload& workload);
  ~RawOpenALPlayer();
  void play(double seconds);

 private:
  Workload workload_;
  AlDevice device_;
  std::vector<Emitter> emitters_;
  std::vector<ALuint> sources_;
  std::vector<ALuint> buffers_;
  std::vector<float> block_;
};

}  // namespace earshot::bench
