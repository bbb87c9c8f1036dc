// The real thread, on OpenAL's null device.

#include <atomic>
#include <thread>

#include "bench/report.hpp"
#include "bench/workload.hpp"

namespace earshot::bench {
namespace {

void sleepFor(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

double idlePercent() {
  sleepFor(1.5);
  const double start = processCpuSeconds();
  sleepFor(5);
  return 100 * (processCpuSeconds() - start) / 5;
}

std::string idle() {
  std::vector<double> baselines;
  std::vector<double> extras;
  while (extras.size() < 5) {
    {
      const AlDevice device({});
      baselines.push_back(idlePercent());
    }
    const OpenALSoundManager sound;
    extras.push_back(idlePercent() - baselines.back());
  }
  return figure(percentile(extras, 0.5)) + "% of a core above OpenAL's own " +
         figure(percentile(baselines, 0.5)) + "%";
}

// A tick's last act is to deliver its messages, after it has started its sources. So a play call
// with an unknown name, sent along with the real one, marks the moment from outside.
std::string startLatency() {
  std::atomic<double> logged_at = 0;
  OpenALSoundManager sound({.log = [&](std::string_view) { logged_at = wallSeconds(); }});
  sound.addSoundPack(gameFolder());
  sound.preload("default_grass_footstep");
  sleepFor(0.2);
  std::vector<double> latencies;
  while (latencies.size() < 500) {
    sound.playSoundAt("default_grass_footstep", {1, 0, 0});
    sound.playSound("unknown " + figure(1000 * wallSeconds()));
    const double start = wallSeconds();
    sound.step();
    sleepFor(0.02);
    latencies.push_back(logged_at >= start ? logged_at - start : 0.02);
  }
  return "median " + figure(1000 * percentile(latencies, 0.5)) + " ms, p99 " +
         figure(1000 * percentile(latencies, 0.99)) + " ms";
}

std::string endLatency() {
  OpenALSoundManager sound;
  sound.addSoundPack(gameFolder());
  std::vector<double> delays;
  while (delays.size() < 100) {
    sound.playSoundAt("default_grass_footstep", {1, 0, 0});
    sound.step();
    for (const double end = wallSeconds() + 0.03; wallSeconds() < end; sleepFor(0.001)) {
      for (const Event& event : sound.pollEvents()) {
        if (event.handle) delays.push_back(sound.audioTime() - event.seconds);
      }
    }
  }
  return "at most " + figure(1000 * percentile(delays, 1)) + " ms after its last frame is mixed";
}

std::string oneMinute() {
  OpenALSoundManager sound;
  Game game(sound, {.voices = 1000});
  for (const double end = wallSeconds() + 60; wallSeconds() < end; sleepFor(1.0 / 60)) game.frame();
  const Stats stats = sound.stats();
  return std::to_string(stats.underruns) + " underruns in a minute of " +
         std::to_string(stats.sources + stats.crowd) + " voices";
}

/// With sounds playing, 10,000 files to load, 10,000 calls waiting, and perhaps a read that hangs.
std::string destruction() {
  std::vector<double> times;
  for (int round = 0; round < 20; ++round) {
    auto sound = std::make_unique<OpenALSoundManager>();
    const Game game(*sound, {.voices = 100});
    sleepFor(0.2);
    sound->loadSoundStream("stalled", [] { return sleepFor(1), nullptr; });
    if (round % 2 == 0) sound->playSound("stalled");
    for (std::size_t i = 0; i < 10000; ++i) {
      sound->loadSoundFile(std::to_string(i), gameSounds()[i % gameSounds().size()].path);
      sound->playSoundAt(std::to_string(i), {1, 0, 0});
    }
    sound->step();
    sleepFor(0.003 * round);
    for (int i = 0; i < 10000; ++i) sound->playSoundAt(std::to_string(i), {2, 0, 0});
    const double start = wallSeconds();
    sound.reset();
    times.push_back(1000 * (wallSeconds() - start));
  }
  return "median " + figure(percentile(times, 0.5)) + " ms, at worst " +
         figure(percentile(times, 1)) + " ms";
}

const bool kAdded[] = {
    add("real_time/idle", idle),
    add("real_time/step_to_start", startLatency),
    add("real_time/end_event", endLatency),
    add("real_time/one_minute", oneMinute),
    add("real_time/destruction", destruction),
};

}  // namespace
}  // namespace earshot::bench
