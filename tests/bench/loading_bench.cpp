#include <vorbis/vorbisfile.h>

#include <fstream>

#include "base/random.hpp"
#include "bench/report.hpp"
#include "bench/workload.hpp"
#include "support/signals.hpp"
#include "support/temp_folder.hpp"

namespace earshot::bench {
namespace {

namespace fs = std::filesystem;

void render(OfflineSoundManager& sound, double seconds) {
  std::vector<float> block(2 * kRateHz / 60);
  for (int frame = 0; frame < seconds * 60; ++frame) sound.render(block);
}

std::string registering() {
  const test::TempFolder pack;
  for (int i = 0; i < 10000; ++i) {
    const fs::path folder = pack.path() / ("mod" + std::to_string(i % 100));
    fs::create_directory(folder);
    std::ofstream(folder / ("sound" + std::to_string(i / 4) + "." + std::to_string(i % 4) + ".ogg"))
        << 'x';
  }
  OfflineSoundManager sound(RendererKind::mixer);
  const Comparison times = compare(
      [&] { sound.addSoundPack(pack.path()); },
      [&] {
        benchmark::DoNotOptimize(std::distance(fs::recursive_directory_iterator(pack.path()), {}));
      });
  return figure(times.ours_seconds / times.baseline_seconds) + "x a bare walk of 10,000 files";
}

void decodeBare(const fs::path& path) {
  OggVorbis_File file;
  if (ov_fopen(path.string().c_str(), &file) != 0) return;
  float** samples = nullptr;
  while (ov_read_float(&file, &samples, 4096, nullptr) > 0) continue;
  ov_clear(&file);
}

std::string decoding() {
  std::vector<const GameSound*> whole;
  for (const GameSound& sound : gameSounds()) {
    if (sound.channels == 1 && std::ssize(sound.samples) <= 3 * sound.rate_hz)
      whole.push_back(&sound);
  }
  OfflineSoundManager sound(RendererKind::mixer);
  for (const GameSound* file : whole) sound.loadSoundFile(file->name, file->path);
  const auto ours = [&] {
    for (const GameSound* file : whole) {
      sound.preload(file->name);
      render(sound, 0.03);
      sound.unload(file->name);
    }
  };
  const Comparison times = compare(ours, [&] {
    for (const GameSound* file : whole) decodeBare(file->path);
  });
  return figure(times.ours_seconds / times.baseline_seconds) +
         "x a bare libvorbisfile loop, from file to cache";
}

std::string longTrack() {
  const test::TempFolder pack;
  std::ofstream(pack.path() / "track.ogg", std::ios::binary)
      << test::asVorbis(test::stereoOf(test::tone(440, 300), test::tone(660, 300)));
  OfflineSoundManager sound(RendererKind::openal);
  sound.addSoundPack(pack.path());
  render(sound, 1);
  const double before = heapBytes();
  double most = 0;
  sound.playSound("track");
  for (int second = 0; second < 302; ++second) {
    render(sound, 1);
    most = std::max(most, heapBytes() - before);
  }
  return "the heap grows by " + figure(most / 1e6) + " MB at most, and " +
         figure((heapBytes() - before) / 1e6) + " MB stay";
}

/// A walk through a full world, with storms, music, reloads and acoustics.
std::string aDay() {
  const char* asked = std::getenv("EARSHOT_BENCH_HOURS");
  const int hours = asked ? std::atoi(asked) : 24;
  OfflineSoundManager sound(RendererKind::mixer,
                            {.rate_hz = kRateHz, .block_lookups_per_step = 2048});
  sound.addSoundPack(gameFolder());
  sound.setBlockLookup([](std::int64_t x, std::int64_t y, std::int64_t z) {
    return y < -1 || ((x & 15) == 0 && (z & 15) < 4) ? materials::kStone : materials::kAir;
  });
  Random random(3);
  for (int i = 0; i < 100000; ++i) {
    sound.playSoundAt({.name = "fire_small", .loop = true},
                      {random.between(-5000, 5000), 0, random.between(-5000, 5000)});
  }
  sound.loadSoundData("metronome", test::asVorbis(test::tone(440, 7)));
  const SoundHandle music = sound.playSound({.name = "metronome", .loop = true, .bus = "music"});
  std::vector<float> block(2 * kRateHz / 5);
  std::vector<double> heaps;
  for (int frame = 1; frame <= hours * 3600 * 5; ++frame) {
    const Vec3 at{3000 * std::cos(frame * 3e-4), 0, 3000 * std::sin(frame * 3e-4)};
    sound.updateListener(at, {}, {0, 0, 1}, {0, 1, 0});
    for (int shot = 0; shot < (frame % 300 < 5 ? 100 : 1); ++shot)
      sound.playSoundAt("default_grass_footstep", at);
    if (frame % 3000 == 0) sound.reloadSoundPacks();
    sound.step();
    sound.render(block);
    benchmark::DoNotOptimize(sound.pollEvents());
    if (frame % (1800 * 5) == 0) heaps.push_back(heapBytes() / 1e6);
  }
  const double drift =
      std::remainder(sound.soundInfo(music).position_seconds - sound.audioTime(), 7);
  const Stats stats = sound.stats();
  return "heap " + figure(heaps.front()) + " MB after half an hour, " +
         figure(heaps[heaps.size() / 2]) + " halfway and " + figure(heaps.back()) + " after " +
         std::to_string(hours) + " h; " + std::to_string(stats.open_files) + " open files; drift " +
         figure(drift * kRateHz) + " frames; " + std::to_string(stats.underruns) + " underruns";
}

const bool kAdded[] = {
    add("loading/register", registering),
    add("loading/decode", decoding),
    add("loading/five_minute_track", longTrack),
    add("soak/a_day", aDay),
};

}  // namespace
}  // namespace earshot::bench
