// Each feature at a usual size and at ten times that. The ratio should stay near 10, or below.

#include <string>
#include <vector>

#include "base/random.hpp"
#include "bench/report.hpp"
#include "bench/workload.hpp"
#include "earshot/earshot.h"
#include "support/signals.hpp"
#include "support/temp_folder.hpp"

#include <benchmark/benchmark.h>

namespace earshot::bench {
namespace {

/// A manager with one short sound, "tick". A job calls `begin` when it has set things up.
struct Trial {
  explicit Trial(int count) : size(count) {
    sound.loadSoundData("tick", tick);
    sound.preload("tick");
    render(0.05);
  }

  void begin() { began = processCpuSeconds(); }

  void render(double seconds) {
    std::vector<float> block(2 * kRateHz / 60);
    for (int frame = 0; frame < seconds * 60; ++frame) {
      sound.step();
      sound.render(block);
    }
  }

  template <class Step>
  void each(const Step& step) {
    for (int i = 0; i < size; ++i) step(std::to_string(i));
  }

  Vec3 within(double reach) {
    return {random.between(-reach, reach), 0, random.between(-reach, reach)};
  }

  std::vector<SoundHandle> scatter(const char* name, double reach) {
    std::vector<SoundHandle> handles(static_cast<std::size_t>(size));
    for (SoundHandle& handle : handles) {
      handle = sound.playSoundAt(
          {.name = name, .gain = 0.01F, .start_time = random.between(0, 1), .loop = true},
          within(reach));
    }
    render(0.05);
    return handles;
  }

  const int size;
  const std::string tick = test::asVorbis(test::noise(0.25));
  const test::TempFolder folder;
  Random random{7};
  OfflineSoundManager sound{RendererKind::mixer, {.crowd = 10000}};
  double began = 0;
};

using Job = void (*)(Trial&);

Case growth(int size, Job job) {
  return [=] {
    const auto milliseconds = [&](int count) {
      std::vector<double> times(3);
      for (double& time : times) {
        Trial trial(count);
        trial.begin();
        job(trial);
        trial.render(0.01);
        time = 1000 * (processCpuSeconds() - trial.began);
      }
      return percentile(times, 0.5);
    };
    const double usual = milliseconds(size);
    const double large = milliseconds(10 * size);
    return figure(large / usual) + "x the time (" + figure(usual) + " ms for " +
           std::to_string(size) + ", " + figure(large) + " ms for ten times that)";
  };
}

void oneShots(Trial& t) {
  for (int i = 0; i < t.size; ++i) t.sound.playSoundAt("tick", t.within(3000));
  t.render(0.3);
  benchmark::DoNotOptimize(t.sound.pollEvents());
}

void oneShotsThroughC(Trial& t) {
  earshot_config config;
  earshot_config_init(&config, sizeof config);
  config.output = EARSHOT_OFFLINE_MIXER;
  earshot_manager* manager = nullptr;
  earshot_create(&config, &manager);
  earshot_load_sound_data(manager, "tick", t.tick.data(), t.tick.size());
  std::vector<float> stereo(2 * kRateHz * 3 / 10);
  t.begin();
  for (int i = 0; i < t.size; ++i) {
    const auto [x, y, z] = t.within(3000);
    const earshot_vec3 position{x, y, z};
    earshot_play_sound_at(manager, "tick", &position, nullptr, nullptr);
  }
  earshot_render(manager, stereo.data(), stereo.size() / 2);
  earshot_event event{};
  event.size = sizeof event;
  while (earshot_poll_event(manager, &event) == EARSHOT_OK) continue;
  earshot_destroy(manager);
}

void controls(Trial& t) {
  const std::vector<SoundHandle> handles = t.scatter("tick", 3000);
  t.begin();
  for (const SoundHandle handle : handles) {
    t.sound.updateSoundPosVel(handle, t.within(3000));
    t.sound.setSoundPitch(handle, 1.5F);
    t.sound.seekSound(handle, 0.1);
    t.sound.fadeSound(handle, 0.1F, 0);
  }
  benchmark::DoNotOptimize(t.sound.listSounds());
  t.render(0.2);
}

void busStops(Trial& t) {
  t.scatter("tick", 3000);
  t.begin();
  for (int i = 0; i < t.size / 10; ++i) {
    t.sound.playSound({.name = "tick", .bus = "ui"});
    t.sound.stopBus("ui");
  }
}

void buses(Trial& t) {
  t.each([&](const std::string& bus) {
    t.sound.addBus(bus, "sfx");
    t.sound.duckBus(bus, "ui");
    t.sound.playSound({.name = "tick", .loop = true, .bus = bus});
  });
  t.render(1);
}

void limitedGroup(Trial& t) {
  t.sound.setGroupLimit("tick",
                        {.max_instances = 32, .when_full = GroupLimit::WhenFull::replace_quietest});
  t.scatter("tick", 30);
}

void crossfades(Trial& t) {
  SoundHandle music;
  for (int i = 0; i < t.size; ++i) {
    music = t.sound.crossfade(music, {.name = "tick"}, 0.01F);
    if (i % 10 == 0) t.render(0.01);
  }
}

void names(Trial& t) {
  t.each([&](const std::string& name) {
    t.sound.loadSoundFile(name, name);
    t.sound.addSoundToGroup(name, "all");
  });
}

void preloads(Trial& t) {
  t.each([&](const std::string& name) {
    t.sound.loadSoundData(name, t.tick);
    t.sound.preload(name);
    t.render(0.01);
  });
}

void packSettings(Trial& t) {
  std::string settings;
  t.each([&](const std::string& name) {
    t.folder.write(name + ".ogg", "");
    settings += "[" + name + "]\ngain = 0.5\n";
  });
  t.folder.write("pack.toml", settings);
  t.begin();
  t.sound.addSoundPack(t.folder.path());
}

void packs(Trial& t) {
  t.each([&](const std::string& name) { t.folder.write(name + "/" + name + ".ogg", t.tick); });
  t.begin();
  t.sound.addSoundPackFolder(t.folder.path());
  t.sound.reloadSoundPacks();
  t.each([&](const std::string& name) { t.sound.playSoundAt(name, {1000, 0, 0}); });
}

const std::string& longTrack() {
  static const std::string bytes = test::asVorbis(test::noise(120));
  return bytes;
}

void streams(Trial& t) {
  t.each([&](const std::string& name) {
    t.sound.loadSoundData(name, longTrack());
    t.sound.playSound({.name = name, .gain = 0.01F, .start_time = t.random.between(0, 100)});
  });
  t.render(1);
  t.begin();
  t.render(4);
}

void voicesOfOneStream(Trial& t) {
  t.sound.loadSoundData("long", longTrack());
  for (int i = 0; i < t.size; ++i)
    t.sound.playSound({.name = "long", .gain = 0.01F, .start_time = i * 100.0 / t.size});
  t.render(1);
  t.begin();
  t.render(4);
}

template <bool kAreGraphs, bool kHasWalls>
void heard(Trial& t) {
  if (kHasWalls) t.sound.setBlockLookup(cave);
  const char* name = kAreGraphs ? "motor" : "tick";
  t.sound.setGroupClustering(name, false);
  t.scatter(name, 30);
  t.begin();
  t.render(1);
}

const bool kAdded[] = {
    add("growth/one_shots", growth(20000, oneShots)),
    add("growth/one_shots_through_c", growth(20000, oneShotsThroughC)),
    add("growth/controls", growth(20000, controls)),
    add("growth/bus_stops", growth(10000, busStops)),
    add("growth/buses", growth(100, buses)),
    add("growth/limited_group", growth(10000, limitedGroup)),
    add("growth/crossfades", growth(1000, crossfades)),
    add("growth/names", growth(2000, names)),
    add("growth/preloads", growth(300, preloads)),
    add("growth/pack_settings", growth(2000, packSettings)),
    add("growth/packs", growth(50, packs)),
    add("growth/streams", growth(20, streams)),
    add("growth/voices_of_one_stream", growth(3, voicesOfOneStream)),
    add("growth/heard", growth(1000, heard<false, false>)),
    add("growth/heard_behind_walls", growth(200, heard<false, true>)),
    add("growth/live_graphs", growth(20, heard<true, false>)),
};

}  // namespace
}  // namespace earshot::bench
