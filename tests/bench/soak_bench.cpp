// Long runs, which start only when a filter names them.

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "base/random.hpp"
#include "bench/report.hpp"
#include "bench/workload.hpp"
#include "earshot/openal_sound_manager.hpp"
#include "support/signals.hpp"
#include "support/temp_folder.hpp"

#include <benchmark/benchmark.h>

namespace earshot::bench {
namespace {

constexpr int kStepsPerSecond = 10;

/// What the process holds, noted from time to time. Linux only.
class Holdings {
 public:
  void note() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    resident_mb_.push_back(pages * 4096 / 1e6);
    heap_mb_.push_back(heapBytes() / 1e6);
    files_.push_back(static_cast<double>(
        std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {})));
  }

  [[nodiscard]] std::string report() const {
    return "in each quarter at most " + quarters(heap_mb_) + " MB of heap, " +
           quarters(resident_mb_) + " MB resident and " + quarters(files_) + " open files";
  }

 private:
  static std::string quarters(const std::vector<double>& values) {
    std::string text;
    const std::ptrdiff_t size = std::ssize(values) / 4;
    for (auto from = values.begin(); from != values.begin() + 4 * size; from += size)
      text += (text.empty() ? "" : " / ") + figure(*std::max_element(from, from + size));
    return text;
  }

  std::vector<double> resident_mb_;
  std::vector<double> heap_mb_;
  std::vector<double> files_;
};

/// A walk through a full world, with storms, music, reloads and acoustics.
class World {
 public:
  explicit World(SoundManager& sound) : sound_(sound) {
    const std::string track =
        test::asVorbis(test::stereoOf(test::tone(440, 40, 0.1), test::tone(660, 40, 0.1)));
    for (const char* file : {"theme.1.ogg", "theme.2.ogg", "theme.3.ogg"}) pack_.write(file, track);
    sound.addSoundPack(gameFolder());
    sound.addSoundPack(pack_.path());
    sound.setBlockLookup([](std::int64_t x, std::int64_t y, std::int64_t z) {
      return y < -1 || ((x & 15) == 0 && (z & 15) < 4) ? materials::kStone : materials::kAir;
    });
    for (SoundHandle& emitter : emitters_) emitter = light();
  }

  void step() {
    const double angle = ++steps_ * 1.5e-4;
    const Vec3 at{3000 * std::cos(angle), 0, 3000 * std::sin(angle)};
    sound_.updateListener(at, {}, {0, 0, 1}, {0, 1, 0});
    const int shots = steps_ % 600 < 10 ? 50 : steps_ % 4 == 0 ? 1 : 0;
    for (int shot = 0; shot < shots; ++shot) {
      sound_.playSoundAt(shot % 2 == 0 ? "default_grass_footstep" : "default_dig_cracky",
                         {at.x + random_.between(-20, 20), 0, at.z + random_.between(-20, 20)});
    }
    sound_.stopSound(std::exchange(emitters_[random_.bits() % emitters_.size()], light()));
    if (steps_ % 1000 == 1)
      music_ = sound_.crossfade(music_, {.name = "theme", .loop = true, .bus = "music"}, 2);
    if (steps_ % 1700 == 0) sound_.reloadSoundPacks();
    sound_.step();
    benchmark::DoNotOptimize(sound_.pollEvents());
  }

 private:
  SoundHandle light() {
    return sound_.playSoundAt({.name = "fire_small", .loop = true},
                              {random_.between(-5000, 5000), 0, random_.between(-5000, 5000)});
  }

  SoundManager& sound_;
  test::TempFolder pack_;
  Random random_{3};
  std::vector<SoundHandle> emitters_ = std::vector<SoundHandle>(100000);
  SoundHandle music_;
  int steps_ = 0;
};

/// Plays a loop of 5 s at 44.1 kHz that is silent but for one smooth pulse.
void playPulse(SoundManager& sound, double at_seconds, std::optional<double> start_at) {
  test::Signal signal{std::vector<float>(5 * 44100), 1, 44100};
  for (std::size_t i = 0; i < signal.samples.size(); ++i) {
    const double widths = (static_cast<double>(i) - at_seconds * 44100) / 20;
    signal.samples[i] = static_cast<float>(0.5 * std::exp(-std::min(widths * widths, 50.0)));
  }
  const std::string name = "pulse " + figure(at_seconds);
  sound.loadSoundData(name, test::asFile(signal));
  sound.playSound({.name = name, .loop = true, .bus = "ui", .priority = 1, .start_at = start_at});
}

/// By how many frames the pulse in this second of the loop is late.
std::ptrdiff_t lateness(std::span<const float> loop, std::size_t second) {
  const auto stereo = loop.subspan(2 * kRateHz * second, 2 * kRateHz);
  return (std::max_element(stereo.begin(), stereo.end()) - stereo.begin()) / 2 - kRateHz / 2;
}

std::string aDay() {
  const char* asked = std::getenv("EARSHOT_BENCH_HOURS");
  const int hours = asked ? std::max(1, std::atoi(asked)) : 24;
  OfflineSoundManager sound(RendererKind::openal, {.block_lookups_per_step = 2048});
  World world(sound);
  playPulse(sound, 1.5, std::nullopt);
  playPulse(sound, 3.5, 0);

  Holdings holdings;
  std::vector<float> stereo(2 * kRateHz / kStepsPerSecond);
  for (int step = 1; step <= hours * 3600 * kStepsPerSecond; ++step) {
    world.step();
    sound.render(stereo);
    if (step % 997 == 0) holdings.note();
  }

  sound.stopBus("sfx");
  sound.stopBus("music");
  stereo.resize(2 * kRateHz * 5);
  for (int round = 0; round < 2; ++round) sound.render(stereo);
  return std::to_string(hours) + " h: " + holdings.report() + "; loops are " +
         std::to_string(lateness(stereo, 1)) + " frames late, and " +
         std::to_string(lateness(stereo, 3)) + " if scheduled; " +
         std::to_string(sound.stats().underruns) + " underruns";
}

// On the null device, with 1,000 more voices that move 60 times a second.
std::string tenMinutes() {
  OpenALSoundManager sound({.cluster = false});
  World world(sound);
  Game game(sound, {.voices = 1000, .relative = true});
  std::atomic<bool> is_over = false;
  std::thread busy([&] {
    while (!is_over) continue;
  });

  Holdings holdings;
  std::vector<double> heard;
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 1; frame <= 600 * 60; ++frame) {
    if (frame % (60 / kStepsPerSecond) == 0) world.step();
    game.frame();
    if (frame % 300 == 0) {
      holdings.note();
      heard.push_back(static_cast<double>(sound.stats().sources + sound.stats().crowd));
    }
    std::this_thread::sleep_until(start + frame * std::chrono::microseconds(16667));
  }
  is_over = true;
  busy.join();
  return std::to_string(sound.stats().underruns) + " underruns with " +
         figure(percentile(heard, 0.5)) + " voices heard; " + holdings.report();
}

const bool kAdded[] = {
    add("soak/a_day", aDay),
    add("soak/ten_minutes", tenMinutes),
};

}  // namespace
}  // namespace earshot::bench
