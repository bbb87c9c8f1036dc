// What a game feels of the manager when one of the two asks too much. In real time.

#include <sstream>
#include <thread>

#include "base/random.hpp"
#include "bench/report.hpp"
#include "bench/workload.hpp"
#include "support/signals.hpp"

namespace earshot::bench {
namespace {

constexpr double kFrameSeconds = 1.0 / 60;

void sleepUntil(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds - wallSeconds()));
}

std::vector<SoundHandle> scatter(SoundManager& sound, int count, double reach) {
  Random random(7);
  sound.loadSoundData("hum", test::asVorbis(test::noise(1)));
  std::vector<SoundHandle> handles(static_cast<std::size_t>(count));
  for (SoundHandle& handle : handles) {
    handle = sound.playSoundAt({.name = "hum", .gain = 0.05F, .loop = true},
                               {random.between(-reach, reach), 0, random.between(-reach, reach)});
  }
  sleepUntil(wallSeconds() + 1);
  return handles;
}

std::string questions() {
  OpenALSoundManager sound({.cluster = false});
  scatter(sound, 200000, 30);
  std::vector<double> times(600);
  for (double& time : times) {
    const double began = wallSeconds();
    benchmark::DoNotOptimize(sound.audioTime());
    benchmark::DoNotOptimize(sound.stats());
    time = 1e6 * (wallSeconds() - began);
    sleepUntil(began + kFrameSeconds);
  }
  const std::uint64_t underruns = sound.stats().underruns;
  const double began = wallSeconds();
  benchmark::DoNotOptimize(sound.listSounds());
  const double listing = wallSeconds() - began;
  sleepUntil(wallSeconds() + 0.5);
  return "audioTime and stats take " + figure(percentile(times, 0.5)) + " us, p99 " +
         figure(percentile(times, 0.99)) + "; listSounds " + figure(1000 * listing) + " ms, with " +
         std::to_string(sound.stats().underruns - underruns) + " underruns";
}

// The log callback runs on the manager's thread, and so can hold it up.
std::string hitch() {
  std::atomic<bool> has_hitched = false;
  OpenALSoundManager sound({.cluster = false, .log = [&](std::string_view) {
                              sleepUntil(wallSeconds() + 0.3);
                              has_hitched = true;
                            }});
  const std::vector<SoundHandle> handles = scatter(sound, 100000, 3000);
  const SoundHandle marker = sound.playSound({.name = "hum", .loop = true, .priority = 1});
  double most_bytes = 0;
  double offset = 0;
  const auto play = [&] {
    const double began = wallSeconds();
    Random random(7);
    offset += 0.05;
    for (const SoundHandle handle : handles) {
      sound.updateSoundPosVel(
          handle, {random.between(-3000, 3000) + offset, 0, random.between(-3000, 3000)});
    }
    sound.step();
    most_bytes = std::max(most_bytes, heapBytes());
    sleepUntil(began + kFrameSeconds);
  };
  for (int i = 0; i < 120; ++i) play();
  const double usual_bytes = most_bytes;
  sound.playSound("no such sound");
  while (!has_hitched) play();
  const double began = wallSeconds();
  sound.stopSound(marker);
  for (bool has_ended = false; !has_ended; play()) {
    for (const Event& event : sound.pollEvents()) has_ended |= event.handle == marker;
  }
  return "level again within " + figure(1000 * (wallSeconds() - began)) + " ms; heap " +
         figure(usual_bytes / 1e6) + " to " + figure(most_bytes / 1e6) + " MB; " +
         std::to_string(sound.stats().underruns) + " underruns";
}

Case flood(bool plays) {
  return [plays] {
    OpenALSoundManager sound({.cluster = false});
    const std::vector<SoundHandle> handles = scatter(sound, 1000, 30);
    double most_bytes = 0;
    double calls = 0;
    for (const double end = wallSeconds() + 60; wallSeconds() < end; calls += 100000) {
      for (std::size_t i = 0; i < 100000; i += 2) {
        const SoundHandle handle = plays ? sound.playSoundAt("hum", {0, 0, 9}) : handles[i % 1000];
        sound.updateSoundPosVel(handle, {0, 0, 5.0 + static_cast<double>(i % 7)});
        if (plays) sound.stopSound(handle);
        if (!plays) sound.setSoundPitch(handle, 1.1F);
      }
      most_bytes = std::max(most_bytes, heapBytes());
    }
    const Stats stats = sound.stats();
    return "at most " + figure(most_bytes / 1e6) + " MB of heap over " +
           figure(calls / (plays ? 1e6 / 1.5 : 1e6)) + " million calls; " +
           std::to_string(stats.sources + stats.crowd) + " voices heard, " +
           std::to_string(stats.underruns) + " underruns";
  };
}

std::string starvedLoaders() {
  OpenALSoundManager sound({.cluster = false, .log = [](std::string_view) {}});
  const std::string track =
      test::asVorbis(test::stereoOf(test::noise(60), test::noise(60, 0.5, 2)));
  for (int i = 0; i < 1000; ++i) {
    const std::string name = "track" + std::to_string(i);
    sound.loadSoundStream(name, [track = std::string_view(track)] {
      return std::make_unique<std::istringstream>(std::string(track));
    });
    sound.playSound({.name = name, .gain = 0.01F, .pitch = 2, .loop = true});
  }
  std::vector<double> times(20);
  for (std::size_t i = 0; i < times.size(); ++i) {
    const std::string name = "line" + std::to_string(i);
    sound.loadSoundData(name, track);
    sleepUntil(wallSeconds() + 0.3);
    const double began = wallSeconds();
    const SoundHandle line = sound.playSound({.name = name, .priority = 5});
    sound.step();
    while (sound.soundInfo(line).state != SoundState::playing && wallSeconds() < began + 5)
      sleepUntil(wallSeconds() + 0.002);
    times[i] = 1000 * (wallSeconds() - began);
    sound.stopSound(line);
  }
  const Stats stats = sound.stats();
  return "a new sound of high priority plays after " + figure(percentile(times, 0.5)) +
         " ms, at worst " + figure(percentile(times, 1)) + "; " +
         std::to_string(stats.sources + stats.crowd) + " streams heard, " +
         std::to_string(stats.shed) + " shed";
}

const bool kAdded[] = {
    add("overload/questions", questions),
    add("overload/hitch", hitch),
    add("overload/endless_moves", flood(false)),
    add("overload/endless_plays", flood(true)),
    add("overload/starved_loaders", starvedLoaders),
};

}  // namespace
}  // namespace earshot::bench
