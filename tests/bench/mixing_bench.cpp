#include "base/random.hpp"
#include "bench/report.hpp"
#include "bench/workload.hpp"

namespace earshot::bench {
namespace {

constexpr auto kOpenAL = RendererKind::openal;

/// For one second of audio.
std::string ofACore(double cpu_seconds) { return figure(100 * cpu_seconds) + "% of a core"; }

std::string costAgainst(const Comparison& times, const std::string& baseline) {
  return figure(times.ours_seconds / times.baseline_seconds) + "x the cost of " + baseline + " (" +
         ofACore(times.ours_seconds) + " against " + ofACore(times.baseline_seconds) + ")";
}

/// Against OpenAL playing the workload with its default resampler, and perhaps with its best.
std::string speedOf(const std::function<void()>& play, const SoundManager& sound, Workload workload,
                    bool also_against_bsinc) {
  std::string result;
  for (const bool bsinc : {false, true}) {
    if (bsinc && !also_against_bsinc) break;
    workload.bsinc = bsinc;
    RawOpenALPlayer baseline(workload);
    const auto [our_seconds, baseline_seconds] = compare(
        play, [&] { baseline.play(1); }, workload.hrtf || bsinc ? 5 : 15);
    result += figure(baseline_seconds / our_seconds) +
              (bsinc ? "x its bsinc24 (" : "x as fast as OpenAL (") + figure(100 * our_seconds) +
              "% against " + ofACore(baseline_seconds) + "); ";
  }
  const Stats stats = sound.stats();
  return result + std::to_string(stats.sources + stats.crowd) + " heard";
}

Case againstOpenAL(const Workload& workload, bool also_against_bsinc = false) {
  return [=] {
    EarshotPlayer ours(workload);
    return speedOf([&] { ours.play(1); }, ours.sound, workload, also_against_bsinc);
  };
}

/// Emitters beyond the walk's reach, on a plain as dense as the 200 that are in range.
void scatter(SoundManager& sound, const std::string& name, int count) {
  Random random(2);
  while (count > 0) {
    const Vec3 position{random.between(-1270, 1270), 0, random.between(-1270, 1270)};
    if (std::hypot(position.x, position.z) < 85) continue;
    sound.playSoundAt({.name = name, .loop = true}, position);
    --count;
  }
}

std::string hugeWorld() {
  EarshotPlayer huge({.voices = 200, .renderer = kOpenAL});
  EarshotPlayer alone({.voices = 200, .renderer = kOpenAL});
  huge.play(10);
  const double heap_before = heapBytes();
  scatter(huge.sound, gameSounds().front().name, 99800);
  huge.play(0.1);
  const double bytes_each = (heapBytes() - heap_before) / 99800;
  const auto walk = [](EarshotPlayer& player) {
    return [&player, angle = 0.0]() mutable {
      player.play(1, [&] {
        angle += 0.003;
        player.sound.updateListener({15 * std::cos(angle), 0, 15 * std::sin(angle)}, {}, {0, 0, 1},
                                    {0, 1, 0});
      });
    };
  };
  return costAgainst(compare(walk(huge), walk(alone)), "the 200 alone") + "; " +
         figure(bytes_each) + " bytes each";
}

std::string busGain() {
  EarshotPlayer many({.voices = 0});
  EarshotPlayer few({.voices = 0});
  scatter(many.sound, gameSounds().front().name, 100000);
  scatter(few.sound, gameSounds().front().name, 100);
  const auto change = [](EarshotPlayer& player) {
    return [&player] {
      for (int i = 0; i < 100000; ++i) {
        player.sound.setBusGain("sfx", static_cast<float>(i % 2));
        if (i % 1000 == 0) player.play(0.016);
      }
    };
  };
  const Comparison times = compare(change(many), change(few));
  return figure(times.ours_seconds / times.baseline_seconds) +
         "x the cost with 100,000 virtual voices as with 100";
}

std::string suspendedGraphs() {
  EarshotPlayer graphs({.voices = 0});
  EarshotPlayer recordings({.voices = 0});
  for (int i = 0; i < 10000; ++i) {
    graphs.sound.playSoundAt({.name = "motor", .loop = true}, {0, 0, 70});
    recordings.sound.playSoundAt({.name = gameSounds().front().name, .loop = true}, {0, 0, 70});
  }
  return costAgainst(compare([&] { graphs.play(1); }, [&] { recordings.play(1); }),
                     "as many recordings");
}

Case motors(float pitch) {
  return [pitch] {
    EarshotPlayer running({.voices = 0});
    EarshotPlayer empty({.voices = 0});
    for (int i = 0; i < 20; ++i)
      running.sound.playSoundAt({.name = "motor", .gain = 0.1F, .pitch = pitch, .loop = true},
                                {5, 0, 5});
    const Comparison times = compare([&] { running.play(1); }, [&] { empty.play(1); });
    return ofACore((times.ours_seconds - times.baseline_seconds) / 20) + " each";
  };
}

/// About 1,000 one-shots at once, against OpenAL looping as many.
std::string storm() {
  EarshotPlayer ours({.voices = 0, .renderer = kOpenAL});
  const std::vector<Emitter> shots = emittersOf({.voices = 1000, .longest_seconds = 3});
  std::size_t next = 0;
  const auto play = [&] {
    ours.play(1, [&] {
      for (int i = 0; i < 21; ++i, next = (next + 1) % shots.size()) {
        ours.sound.playSoundAt(
            {.name = shots[next].sound->name, .gain = 0.1F, .pitch = shots[next].pitch},
            shots[next].position);
      }
      benchmark::DoNotOptimize(ours.sound.pollEvents());
    });
  };
  for (int second = 0; second < 3; ++second) play();
  const Stats stats = ours.sound.stats();
  return speedOf(play, ours.sound,
                 {.voices = static_cast<int>(stats.sources + stats.crowd), .longest_seconds = 3},
                 true);
}

void sendCave(SoundManager& sound) {
  constexpr std::int64_t kSide = 96;
  std::vector<BlockId> ids;
  for (std::int64_t i = 0; i < kSide * kSide * kSide; ++i)
    ids.push_back(cave(i % kSide - 48, i / kSide % kSide - 48, i / kSide / kSide - 48) ==
                          materials::kAir
                      ? 0
                      : 1);
  sound.setMaterials(std::array{materials::kAir, materials::kStone});
  sound.setBlocks({-48, -48, -48}, {kSide, kSide, kSide}, ids);
}

Case acoustics(RendererKind renderer) {
  return [renderer] {
    const Workload workload{.renderer = renderer, .block_frames = kRateHz / 60};
    EarshotPlayer on(workload);
    EarshotPlayer off(workload);
    sendCave(on.sound);
    return costAgainst(compare([&] { on.play(1); }, [&] { off.play(1); }), "none");
  };
}

const bool kAdded[] = {
    add("openal/1000", againstOpenAL({.voices = 1000, .renderer = kOpenAL}, true)),
    add("openal/1000_hrtf", againstOpenAL({.voices = 1000, .renderer = kOpenAL, .hrtf = true})),
    add("openal/16", againstOpenAL({.voices = 16, .renderer = kOpenAL}, true)),
    add("openal/one_shots", storm),
    add("openal/pitch_3", againstOpenAL({.voices = 1000, .renderer = kOpenAL, .pitch = 3}, true)),
    add("openal/22050_hz",
        againstOpenAL({.voices = 1000, .renderer = kOpenAL, .rate_hz = 22050}, true)),
    add("openal/7.1",
        againstOpenAL(
            {.voices = 1000, .renderer = kOpenAL, .speakers = SpeakerLayout::surround_7_1})),
    add("mixer/16", againstOpenAL({.voices = 16})),
    add("mixer/256", againstOpenAL({.voices = 256})),
    add("mixer/1000", againstOpenAL({.voices = 1000})),
    add("other/pitch_1.2", againstOpenAL({.pitch = 1.2F})),
    add("other/pitch_0.5", againstOpenAL({.pitch = 0.5F})),
    add("other/stereo", againstOpenAL({.channels = 2})),
    add("other/short_loops", againstOpenAL({.longest_seconds = 0.2})),
    add("other/96000_hz", againstOpenAL({.rate_hz = 96000})),
    add("other/64_frame_blocks", againstOpenAL({.block_frames = 64})),
    add("world/100000_emitters", hugeWorld),
    add("world/bus_gain", busGain),
    add("graphs/suspended", suspendedGraphs),
    add("graphs/motor", motors(1)),
    add("graphs/motor_top_speed", motors(2.2F)),
    add("acoustics/openal", acoustics(kOpenAL)),
    add("acoustics/mixer", acoustics(RendererKind::mixer)),
};

}  // namespace
}  // namespace earshot::bench
