// The real thread, on OpenAL's null device.

#include <fstream>
#include <thread>

#include "base/random.hpp"
#include "bench/report.hpp"
#include "bench/workload.hpp"
#include "support/signals.hpp"
#include "support/temp_folder.hpp"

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

/// From `start` until the wave backend has mixed the first frame of a beep, as a median. Its file
/// shows each period as it is mixed; a frame later in the period counts as mixed that much later.
double secondsUntilMixed(const char* wave, const std::function<void()>& start) {
  constexpr std::size_t kFrameBytes = 2 * sizeof(float);
  std::vector<double> delays;
  Random random(1);
  std::ifstream file(wave, std::ios::binary);
  while (delays.size() < 100) {
    sleepFor(random.between(0.08, 0.11));
    file.seekg(0, std::ios::end);
    const double began = wallSeconds();
    start();
    for (std::size_t first = std::string::npos; first == std::string::npos; sleepFor(0.0001)) {
      const std::string bytes(std::istreambuf_iterator<char>(file), {});
      first = bytes.find_first_not_of('\0');
      if (first != std::string::npos)
        delays.push_back(wallSeconds() - began +
                         static_cast<double>(first) / kFrameBytes / kRateHz);
    }
  }
  return percentile(delays, 0.5);
}

std::string startDelayOnWave(const char* wave) {
  const test::Signal beep{std::vector<float>(240, 0.5F)};
  double raw_seconds = 0;
  {
    const AlDevice device({});
    const AlDevice::Scope scope(device);
    ALuint source = 0;
    ALuint buffer = 0;
    alGenSources(1, &source);
    alGenBuffers(1, &buffer);
    alBufferData(buffer, AL_FORMAT_MONO_FLOAT32, beep.samples.data(), 240 * sizeof(float), kRateHz);
    alSourcei(source, AL_BUFFER, static_cast<ALint>(buffer));
    raw_seconds = secondsUntilMixed(wave, [&] { alSourcePlay(source); });
    alDeleteSources(1, &source);
    alDeleteBuffers(1, &buffer);
  }
  OpenALSoundManager sound;
  sound.loadSoundData("beep", test::asFile(beep));
  sound.preload("beep");
  const double seconds = secondsUntilMixed(wave, [&] {
    sound.playSoundAt("beep", {1, 0, 0});
    sound.step();
  });
  return figure(1000 * (seconds - raw_seconds)) + " ms later than a raw source's " +
         figure(1000 * raw_seconds) + " ms; " + std::to_string(sound.stats().underruns) +
         " underruns";
}

// OpenAL picks one backend for each process, so this case runs the program again.
std::string startDelay() {
  if (const char* wave = std::getenv(kWaveVariable)) return startDelayOnWave(wave);
  const test::TempFolder folder;
  const std::string wave = (folder.path() / "heard.wav").string();
  const auto settings = folder.write(
      "alsoft.conf",
      "frequency=48000\nchannels=stereo\nsample-type=float32\n[wave]\nfile=" + wave + "\n");
  const auto result = folder.path() / "result";
  const std::string command =
      "ALSOFT_DRIVERS=wave ALSOFT_CONF='" + settings.string() + "' " + kWaveVariable + "='" + wave +
      "' '" + std::filesystem::read_symlink("/proc/self/exe").string() +
      "' --benchmark_filter=step_to_mixed 2>/dev/null >'" + result.string() + "'";
  if (std::system(command.c_str()) != 0) return "the run on the wave backend failed";
  std::ifstream lines(result);
  std::string line;
  std::getline(lines >> line >> std::ws, line);
  return line;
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
    auto sound = std::make_unique<OpenALSoundManager>(Config{.cluster = false});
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
    add("real_time/step_to_mixed", startDelay),
    add("real_time/end_event", endLatency),
    add("real_time/one_minute", oneMinute),
    add("real_time/destruction", destruction),
};

}  // namespace
}  // namespace earshot::bench
