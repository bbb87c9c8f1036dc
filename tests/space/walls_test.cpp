#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "support/block_world.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

// The change in the direct sound that the blocks make.
double changeDb(Route route, const BlockLookup& blocks, int hz, const Vec3& listener,
                const Vec3& position) {
  const auto level = [&](const BlockLookup& lookup) {
    Rig rig(route);
    rig.sound.setReverb(reverbs::kNone);
    rig.sound.setBlockLookup(lookup);
    rig.listenAt(listener);
    rig.sound.playSoundAt(rig.loopOf(hz), position);
    const Stereo out = rig.run(0.3);
    return std::hypot(rms(after(out.left, 0.2)), rms(after(out.right, 0.2)));
  };
  return decibels(level(blocks) / level({}));
}

// The echo that follows a short burst of low notes.
std::vector<float> echoIn(Rig& rig, double seconds, const char* bus = "sfx") {
  Signal burst = noise(0.05);
  float smoothed = 0;
  for (float& sample : burst.samples) sample = 3 * (smoothed += 0.1F * (sample - smoothed));
  rig.load("burst", burst);
  rig.run(1.5);
  rig.sound.playSoundAt({.name = "burst", .bus = bus}, {0, 0, 1});
  rig.run(0.1);
  return rig.run(seconds).left;
}

TEST_CASE("A stone wall takes much off a high tone and less off a low one", "[walls]") {
  FOR_EACH_ROUTE();
  BlockWorld world;
  world.addWall(3, materials::kStone);
  const double high_db = changeDb(route, world.lookup(), 4000, {}, {0, 0, 6});
  const double low_db = changeDb(route, world.lookup(), 200, {}, {0, 0, 6});
  CHECK(high_db < -12);
  CHECK(low_db > high_db + 6);
  CHECK(low_db == Approx(decibels(materials::kStone.transmission)).margin(1));
}

TEST_CASE("Digging through a wall is heard within 250 ms, without a click", "[walls]") {
  FOR_EACH_ROUTE();
  const int hz = GENERATE(150, 4000);
  CAPTURE(hz);
  BlockWorld world;
  world.addWall(3, materials::kStone);
  Rig rig(route);
  rig.sound.setBlockLookup(world.lookup());
  rig.sound.playSoundAt(rig.loopOf(hz), {0, 0, 6});
  Stereo out = rig.run(0.5);
  world.fill({0, 0, 3}, {0, 0, 3}, materials::kAir);
  out += rig.run(1);
  const double open = peak(after(out.left, 1.4));
  CHECK(peak(between(out.left, 0, 0.5)) < (hz > 1000 ? 0.25 : 0.55) * open);
  CHECK(decibels(peak(between(out.left, 0.73, 0.75)) / open) > -1.5);
  CHECK(largestStep(out.left) < clickLimit(hz, open));
}

TEST_CASE("A sound is not muffled by its own block", "[walls]") {
  FOR_EACH_ROUTE();
  BlockWorld world;
  world.fill({2, 0, 6}, {2, 0, 6}, materials::kStone);
  CHECK(changeDb(route, world.lookup(), 4000, {}, {2, 0, 6}) == Approx(0).margin(0.1));
}

TEST_CASE("A sealed shell does not leak along exact diagonals", "[walls]") {
  FOR_EACH_ROUTE();
  const double head_on_db = changeDb(route, thinShell, 4000, {0, 0, -8}, {});
  CHECK(head_on_db < -12);
  for (const Vec3& listener : {Vec3{6, 0, 6}, Vec3{-6, 6, 0}, Vec3{5, 5, 5}, Vec3{-5, -5, 5}}) {
    CHECK(changeDb(route, thinShell, 4000, listener, {}) < head_on_db + 3);
  }
}

TEST_CASE("Walking behind a pillar is a small, gradual change", "[walls]") {
  FOR_EACH_ROUTE();
  BlockWorld world;
  world.fill({0, -50, 4}, {0, 50, 4}, materials::kStone);
  const auto walk = [&](const BlockLookup& lookup) {
    Rig rig(route);
    rig.sound.setBlockLookup(lookup);
    rig.sound.playSoundAt(rig.loopOf(4000), {0, 0, 8});
    return rig.run(2, [&](double seconds) { rig.listenAt({3 * seconds - 3, 0, 0}); }).left;
  };
  const std::vector<float> behind = walk(world.lookup());
  const std::vector<float> clear = walk({});
  double last_db = 0;
  double deepest_db = 0;
  for (int part = 2; part < 40; ++part) {
    const auto level = [&](Samples all) { return rms(between(all, part / 20., (part + 1) / 20.)); };
    const double now_db = decibels(level(behind) / level(clear));
    CHECK(std::abs(now_db - last_db) < 1);
    deepest_db = std::min(deepest_db, last_db = now_db);
  }
  CHECK(deepest_db < -0.3);
  CHECK(deepest_db > -4);
}

TEST_CASE("A sound that a wall has silenced comes back when the wall goes", "[walls]") {
  FOR_EACH_ROUTE();
  BlockWorld world;
  world.addWall(2, materials::kWool, 20);
  Rig rig(route, {.sources = 1, .crowd = 0, .limiter = false});
  rig.sound.setBlockLookup(world.lookup());
  rig.sound.playSoundAt(rig.loopOf(200), {0, 0, 24});
  rig.sound.playSoundAt(rig.loopOf(1000), {0, 0, -40});
  const Stereo walled = rig.run(1);
  CHECK(levelAt(after(walled.left, 0.8), 1000) > 0.01);
  world.addWall(2, materials::kAir, 20);
  CHECK(levelAt(after(rig.run(1).left, 0.8), 200) > 0.03);
}

TEST_CASE("Blocks are looked up only inside step(), and only so many", "[walls]") {
  BlockWorld world;
  world.addRoom(15, materials::kStone);
  const int budget = GENERATE(2048, 8192);
  CAPTURE(budget);
  Rig rig(Route::mixer, {.limiter = false, .block_lookups_per_step = budget});
  rig.sound.setBlockLookup(world.lookup());
  rig.sound.setReverb(reverbs::kNone);
  const SoundSpec hum = rig.loopOf(4000);
  for (int i = 0; i < 60; ++i) rig.sound.playSoundAt(hum, {i - 30.0, 0, 20});
  for (int frame = 0; frame < 120; ++frame) {
    rig.sound.step();
    REQUIRE(std::exchange(world.lookups, 0) <= budget);
    rig.render(1.0 / 60);
    REQUIRE(world.lookups == 0);
  }
  const double walled = rig.settledLevel(4000);
  rig.sound.setBlockLookup({});
  rig.run(0.5);
  CHECK(walled < 0.25 * rig.settledLevel(4000));
  CHECK(world.lookups == 0);
}

TEST_CASE("A new sound waits no more than 50 ms for a step() that does not come", "[walls]") {
  FOR_EACH_ROUTE();
  BlockWorld world;
  Rig rig(route);
  rig.sound.setBlockLookup(world.lookup());
  rig.sound.playSoundAt(rig.loopOf(1000), {0, 0, 2});
  CHECK(firstFrameAbove(rig.render(0.2).left, 0.01) <= framesIn(0.05 + kTickSeconds));
}

TEST_CASE("Occlusion by hand is the same filter on every route", "[walls]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const SoundHandle low = rig.sound.playSoundAt(rig.loopOf(100), {0, 0, 2});
  const SoundHandle high = rig.sound.playSoundAt(rig.loopOf(5000), {0, 0, 2});
  const double clear = rig.settledLevel(100);
  for (const SoundHandle sound : {low, high}) rig.sound.setSoundOcclusion(sound, {{0.5F, 0.25F}});
  rig.render(0.5);
  CHECK(decibels(rig.settledLevel(100) / clear) == Approx(-6).margin(0.3));
  CHECK(decibels(rig.settledLevel(5000) / clear) == Approx(-18).margin(0.5));
  rig.sound.setSoundOcclusion(high, std::nullopt);
  rig.render(0.5);
  CHECK(decibels(rig.settledLevel(5000) / clear) == Approx(0).margin(0.2));
}

TEST_CASE("Water dulls the world, but not a bus that is exempt", "[walls]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  SoundSpec music = rig.loopOf(5000);
  music.bus = "music";
  rig.sound.playSound(music);
  rig.sound.playSound(rig.loopOf(4000));
  rig.sound.setUnderwater(true);
  rig.render(0.5);
  CHECK(rig.settledLevel(4000) < 0.3 * kToneLevel);
  CHECK(rig.settledLevel(5000) == Approx(kToneLevel).epsilon(0.02));
  rig.sound.setBusAcoustics("music", true);
  rig.render(0.5);
  CHECK(rig.settledLevel(5000) < 0.3 * kToneLevel);
}

TEST_CASE("A closed box rings for as long as Eyring's formula says", "[room]") {
  FOR_EACH_ROUTE();
  const auto [side, absorption] = GENERATE(
      table<int, float>({{5, 0.1F}, {5, 0.25F}, {15, 0.1F}, {15, 0.25F}, {40, 0.25F}, {40, 0.5F}}));
  CAPTURE(side, absorption);
  BlockWorld world;
  world.addRoom(side, {0.5F, 0.15F, absorption});
  Rig rig(route);
  rig.sound.setBlockLookup(world.lookup());
  const double expected = eyringSeconds(side, absorption);
  CHECK(decaySeconds(echoIn(rig, expected)) == Approx(expected).epsilon(0.3));
}

TEST_CASE("A field is dry, and so is music in a cave", "[room]") {
  FOR_EACH_ROUTE();
  BlockWorld world;
  world.fill({-999, -9, -999}, {999, -2, 999}, materials::kStone);
  Rig rig(route);
  rig.sound.setBlockLookup(world.lookup());
  CHECK(peak(echoIn(rig, 0.3)) < 1e-5);
  rig.sound.setReverb(reverbs::kCave);
  CHECK(peak(echoIn(rig, 0.3, "music")) < 1e-5);
  CHECK(peak(echoIn(rig, 0.3)) > 1e-3);
}

TEST_CASE("Muting everything silences the echo too", "[room]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.setReverb(reverbs::kCave);
  rig.sound.playSoundAt(rig.loopOf(150), {0, 0, 2});
  Stereo out = rig.render(1);
  rig.sound.setBusMuted("master", true);
  out += rig.render(0.5);
  CHECK(secondsUntilSilent(out.left, 1e-3) < 1.06);
  CHECK(largestStep(out.left) < clickLimit(150, peak(out.left)));
}

TEST_CASE("Walking from one room into another does not click", "[room]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.playSoundAt(rig.loopOf(150), {0, 0, 2});
  Stereo out;
  for (const Reverb& room : {reverbs::kRoom, reverbs::kCave, reverbs::kRoom, reverbs::kNone}) {
    rig.sound.setReverb(room);
    out += rig.render(1);
  }
  CHECK(largestStep(out.left) < clickLimit(150, peak(out.left)));
}

TEST_CASE("A reverb preset is about as loud and as long on every route", "[room]") {
  const Route route = GENERATE(Route::sources, Route::crowd);
  const Reverb preset = GENERATE(reverbs::kRoom, reverbs::kHall, reverbs::kCave);
  CAPTURE(route, preset.decay_seconds);
  const auto echo = [&](Route way) {
    Rig rig(way);
    rig.sound.setReverb(preset);
    return echoIn(rig, preset.decay_seconds);
  };
  const std::vector<float> ours = echo(Route::mixer);
  const std::vector<float> openal = echo(route);
  CHECK(decibels(rms(ours) / rms(openal)) == Approx(0).margin(3));
  CHECK(decaySeconds(ours) == Approx(decaySeconds(openal)).epsilon(0.25));
}

}  // namespace
}  // namespace earshot::test
