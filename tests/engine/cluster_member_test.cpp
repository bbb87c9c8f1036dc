// A cluster's members as sounds of their own, and the switches.

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "space/attenuation.hpp"
#include "space/vector_math.hpp"
#include "support/river.hpp"

namespace earshot::test {

TEST_CASE("Each member says how it is heard, and can be stopped and faded", "[cluster]") {
  FOR_EACH_ROUTE();
  River river(route);
  const std::vector<SoundHandle> blocks = river.addStretch(0, 100);
  const double full_db = levelDb(river.render(0.7));
  const std::vector<SoundInfo> sounds = river.sound.listSounds();
  CHECK(sounds.front().level == (route == Route::sources ? Level::source : Level::crowd));
  CHECK(sounds.back().level == Level::virtualized);
  CHECK(sounds.back().silence == Silence::out_of_range);
  for (const SoundInfo& sound : sounds) {
    if (sound.position->z < 60) CHECK(sound.state == SoundState::playing);
  }
  CHECK(std::ranges::count(sounds, Level::clustered, &SoundInfo::level) >= 4 * 60 - 16);

  SECTION("fading all") {
    for (const SoundHandle block : blocks) river.sound.fadeSound(block, 2, 0.25F);
    CHECK(levelDb(river.render(1), 0.5, 1) - full_db == Approx(-12).margin(0.5));
  }
  SECTION("stopping all but a far one") {
    for (const SoundInfo& sound : sounds) {
      if (*sound.position != Vec3{3, -1, 30}) river.sound.stopSound(sound.handle);
    }
    CHECK(levelDb(river.render(0.7)) == Approx(aloneDb(route, {3, -1, 30})).margin(0.2));
    CHECK(river.events().size() == blocks.size() - 1);
  }
  SECTION("raising and moving a far one") {
    const SoundHandle block = blocks[200];
    river.sound.setSoundGain(block, 30);
    river.render(0.05);
    CHECK(river.sound.soundInfo(block).level != Level::clustered);
    river.sound.updateSoundPosVel(blocks.back(), {-1, 0, 0});
    river.render(0.05);
    CHECK(river.sound.soundInfo(blocks.back()).level == sounds.front().level);
  }
  SECTION("pausing the bus") {
    river.sound.pauseBus("sfx");
    CHECK(peak(after(river.render(0.1).right, 0.04)) == 0);
    river.sound.resumeBus("sfx");
    CHECK(levelDb(river.render(0.7)) == Approx(full_db).margin(0.3));
  }
}

TEST_CASE("One member is heard among many that are paused or silent", "[cluster]") {
  const bool is_one_block = GENERATE(false, true);
  River lake(Route::mixer);
  for (int i = 0; i < 900; ++i) {
    const SoundHandle block =
        lake.add(is_one_block || i == 70 ? Vec3{0, 0, 14}
                                         : Vec3{i % 30 - 15.0, 0, std::floor(i / 30.0) - 15});
    if (i != 70) i % 2 == 0 ? lake.sound.pauseSound(block) : lake.sound.setSoundGain(block, 0);
  }
  CHECK(levelDb(lake.render(0.7)) == Approx(aloneDb(Route::mixer, {0, 0, 14})).margin(0.2));
}

TEST_CASE("Far members lend their power to a voice that sounds like them", "[cluster]") {
  River hums(Route::mixer, {.limiter = false}, tone(400, 1, 0.1));
  for (int i = 0; i < 300; ++i) {
    const double side = i % 2 == 0 ? 1 : -1;
    hums.sound.playSoundAt({.name = "water", .pitch = side > 0 ? 2.0F : 1.0F, .loop = true},
                           {side * (side > 0 ? 10 : 14) + side * (i % 7), 0, i % 5 - 2.0});
  }
  const Stereo heard = hums.render(0.7);
  CHECK(levelAt(heard.right, 800) > 3 * levelAt(heard.right, 400));
  CHECK(levelAt(heard.left, 400) > 2 * levelAt(heard.left, 800));
}

TEST_CASE("Streams and live graphs form clusters too", "[cluster]") {
  const std::string name = GENERATE("stream", "motor");
  CAPTURE(name);
  const auto levelOf = [&](int count) {
    Rig rig(Route::mixer);
    rig.load("stream", noise(8, 0.1));
    for (int i = 0; i < count; ++i)
      rig.sound.playSoundAt({.name = name, .loop = true}, {0.02 * i, 0, 5});
    const Stereo heard = rig.render(2);
    CHECK(rig.sound.stats().crowd <= 16);
    CHECK(rig.sound.stats().underruns == 0);
    return levelDb(heard, 0.5, 2);
  };
  const double above_db = levelOf(300) - levelOf(1);
  CHECK((above_db > 2 && above_db < 6));
}

TEST_CASE("The config, the pack and the game can each turn clustering off", "[cluster]") {
  const auto aboveDb = [](bool by_config, const char* by_pack, std::optional<bool> by_game) {
    const TempFolder pack;
    pack.write("lava.ogg", asVorbis(noise(1, 0.01)));
    pack.write("pack.toml", std::string("[lava]\n") + by_pack);
    Rig rig(Route::mixer, {.limiter = false, .cluster = by_config});
    rig.sound.addSoundPack(pack.path());
    const SoundSpec lava{.name = "lava", .loop = true};
    const SoundHandle first = rig.sound.playSoundAt(lava, {0, 0, 5});
    const double alone_db = levelDb(rig.render(0.7));
    rig.sound.stopSound(first);
    for (int i = 0; i < 100; ++i) rig.sound.playSoundAt(lava, {0, 0, 5});
    rig.render(0.1);
    if (by_game) rig.sound.setGroupClustering("LAVA", *by_game);
    const double all_db = levelDb(rig.render(1), 0.5, 1);
    CHECK(rig.log().empty());
    return all_db - alone_db;
  };
  CHECK(aboveDb(true, "", {}) < 6);
  CHECK(aboveDb(false, "", {}) == Approx(40).margin(0.2));
  CHECK(aboveDb(true, "cluster = false", {}) == Approx(40).margin(0.2));
  CHECK(aboveDb(false, "cluster = true", {}) == Approx(40).margin(0.2));
  CHECK(aboveDb(true, "", false) > 35);
  CHECK(aboveDb(false, "cluster = false", true) < 6);
}

TEST_CASE("Other groups and other buses are other clusters", "[cluster]") {
  River river(Route::mixer);
  river.load("lava", noise(2, 0.1, 2));
  for (int i = 0; i < 50; ++i) {
    river.add({0, 0, 5});
    river.sound.playSoundAt({.name = "lava", .loop = true}, {0, 0, 5});
    river.sound.playSoundAt({.name = "lava", .pitch = 0.99F, .loop = true, .bus = "ambient"},
                            {0, 0, 5});
  }
  CHECK(levelDb(river.render(0.7)) - aloneDb(Route::mixer, {0, 0, 5}) ==
        Approx(4.8 + 4.8).margin(0.7));
}

TEST_CASE("The seed decides the offsets", "[cluster]") {
  const auto heard = [](std::uint64_t seed) {
    River river(Route::mixer, {.seed = seed});
    river.addStretch(-5, 5);
    return river.render(0.2).right;
  };
  CHECK(largestDifference(heard(1), heard(1)) == 0);
  CHECK(correlation(heard(1), heard(2)) < 0.5);
}

TEST_CASE("Without clusters, the search finds the same voices as a look at all",
          "[cluster][property]") {
  constexpr std::size_t kBudget = 40;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto number = [&](double low, double high) {
      return static_cast<float>(random.between(low, high));
    };
    const double reach = std::pow(10, random.between(0.5, 3));
    const double centre = seed % 2 == 0 ? 0 : -3e9;
    const auto place = [&] {
      return Vec3{centre + random.between(-reach, reach), random.between(-5, 5),
                  random.between(-reach, reach)};
    };
    River world(Route::mixer, {.sources = 0, .crowd = kBudget, .cluster = false});
    std::vector<std::pair<SoundHandle, SoundSpec>> sounds(5000);
    for (int round = 0; round < 6; ++round) {
      for (auto& [handle, spec] : sounds) {
        const auto choice = random.bits() % 8;
        if (choice == 0) world.sound.updateSoundPosVel(handle, place());
        if (choice == 1) world.sound.setSoundGain(handle, spec.gain = number(0.1, 1));
        if (handle && choice != 2) continue;
        world.sound.stopSound(handle);
        spec = {.name = "water",
                .gain = number(0.1, 1),
                .loop = true,
                .priority = random.bits() % 500 == 0};
        spec.attenuation = {static_cast<Attenuation::Model>(random.bits() % 3), number(1, 12),
                            number(8, 99), number(0.5, 2), seed != 3 || choice < 4};
        handle = world.sound.playSoundAt(spec, place());
      }
      const Vec3 listener = place();
      world.listenAt(listener);
      world.render(0.05);

      // Priority comes first, and a voice that is heard may be up to 2 dB quieter than the best.
      double weakest_heard = 1e30, strongest_unheard = 0;
      std::size_t heard = 0;
      for (const auto& [handle, spec] : sounds) {
        const SoundInfo info = world.sound.soundInfo(handle);
        const double gain =
            spec.gain *
            distanceGain(spec.attenuation, static_cast<float>(length(*info.position - listener)));
        const double strength = gain < 1e-5 ? 0 : spec.priority > 0 ? 1e9 * gain : gain;
        heard += info.level == Level::crowd;
        if (info.level == Level::crowd) weakest_heard = std::min(weakest_heard, strength);
        if (info.level != Level::crowd) strongest_unheard = std::max(strongest_unheard, strength);
      }
      CAPTURE(round, heard);
      CHECK(strongest_unheard <= (heard == kBudget ? 1.26 * weakest_heard : 0));
    }
  }
}

}  // namespace earshot::test
