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

const bool kAdded[] = {
    add("loading/register", registering),
    add("loading/decode", decoding),
    add("loading/five_minute_track", longTrack),

};

}  // namespace
}  // namespace earshot::bench
