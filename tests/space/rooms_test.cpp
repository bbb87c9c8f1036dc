// In which room a sound rings, and what a game is told of the listener's.

#include "support/block_world.hpp"
#include "support/land.hpp"

namespace earshot::test {
namespace {

using namespace materials;

/// A short burst of low notes, and what follows it for this long.
Stereo burstAt(Land& land, const Vec3& position, double seconds, float reverb_send = 1) {
  Signal burst = noise(0.05);
  float smoothed = 0;
  for (float& sample : burst.samples) sample = 3 * (smoothed += 0.1F * (sample - smoothed));
  land.load("burst", burst);
  land.run(1.5);
  land.sound.playSoundAt({.name = "burst", .reverb_send = reverb_send}, position);
  return land.run(seconds);
}

/// The echo against the sound itself.
double wetnessDb(const Stereo& heard) { return levelDb(heard, 0.2, 1) - levelDb(heard, 0, 0.05); }

/// A field, and to its right a cliff with a cavern behind a short tunnel.
void buildCave(Land& land) {
  land.fill({-70, -45, -70}, {70, -1, 70}, kSoil);
  land.fill({10, -1, -70}, {70, 45, 70}, kStone);
  land.fill({10, 0, -1}, {15, 2, 1}, kAir);
  land.fill({16, 0, -10}, {40, 9, 10}, kAir);
}

}  // namespace

TEST_CASE("Far sounds in a cave are wetter, and each has its own send", "[room]") {
  FOR_EACH_ROUTE();
  const auto wetness = [&](double distance, float reverb_send) {
    Land land(route);
    land.fillWithStone();
    land.fill({-12, -4, -5}, {12, 6, 35}, kAir);
    return wetnessDb(burstAt(land, {0, 0, distance}, 1, reverb_send));
  };
  const double near_db = wetness(3, 1);
  CHECK(wetness(28, 1) > near_db + 6);
  CHECK(wetness(3, 0.5F) == Approx(near_db - 6).margin(0.5));
  CHECK(wetness(3, 0) < near_db - 60);
}

TEST_CASE("A cave rings from its mouth, and a bird outside hardly rings in it", "[room]") {
  FOR_EACH_ROUTE();
  const Vec3 outside{-5, 1, 0}, inside{28, 1, 5}, mouth{8, 2, 0};
  const auto heard = [&](const Vec3& listener, const Vec3& position) {
    Land land(route);
    buildCave(land);
    land.listenAt(listener);
    return burstAt(land, position, 4);
  };
  const Stereo within = heard({22, 1, 0}, inside), roar = heard(outside, inside),
               bird = heard({22, 1, 0}, mouth);
  CHECK(decaySeconds(after(within.right, 0.1)) > 3);
  CHECK(decaySeconds(after(roar.right, 0.1)) ==
        Approx(decaySeconds(after(within.right, 0.1))).epsilon(0.4));
  CHECK(decibels(rms(after(roar.right, 0.2)) / rms(after(roar.left, 0.2))) > 10);
  CHECK(wetnessDb(roar) > wetnessDb(within));
  CHECK(wetnessDb(bird) < wetnessDb(within) - 10);
  CHECK(peak(after(heard(outside, {-5, 1, 9}).left, 0.1)) < 2e-3);
}

TEST_CASE("What lets sound through does not echo", "[room]") {
  const Material cage =
      GENERATE(Material{0.99F, 0.99F, 0.05F}, Material{0.92F, 0.99F, 0.05F}, kLeaves, kFence);
  Land land;
  land.fill({-6, -6, -6}, {6, 6, 6}, cage);
  land.fill({-5, -5, -5}, {5, 5, 5}, kAir);
  CHECK(wetnessDb(burstAt(land, {0, 0, 2}, 1)) < -60);
}

TEST_CASE("The listener's room has Eyring's decay time, wherever in it", "[room]") {
  const int half = GENERATE(2, 7, 20);
  const float absorption = GENERATE(0.1F, 0.4F);
  const double off_centre = GENERATE(0.0, 0.76) * half;
  CAPTURE(half, absorption, off_centre);
  Land land;
  land.fill({-30, -30, -30}, {30, 30, 30}, {0.5F, 0.5F, absorption});
  land.fill({-half, -half, -half}, {half, half, half}, kAir);
  land.listenAt({off_centre, -off_centre, 0});
  land.run(0.1);
  CHECK(land.sound.surroundings().reverb.decay_seconds ==
        Approx(eyringSeconds(2 * half + 1, absorption)).epsilon(0.12));
}

TEST_CASE("The surroundings tell a field from a roof, a cave and a sealed cave", "[room]") {
  Land land;
  CHECK(Rig(Route::mixer).sound.surroundings().sky == 1);
  buildCave(land);
  land.fill({-43, 3, -3}, {-37, 3, 3}, kWood);
  const auto at = [&](const Vec3& listener) {
    land.listenAt(listener);
    land.run(1.5);
    return land.sound.surroundings();
  };
  const Surroundings field = at({-20, 1, 30}), porch = at({-40, 1, 0}), tunnel = at({14, 1, 0}),
                     cave = at({24, 1, 0});
  CHECK((field.sky > 0.98 && field.enclosure < 0.1 && field.reverb.level < 0.1));
  CHECK((porch.sky < 0.7 && porch.sky > 0.2));
  CHECK((tunnel.sky < porch.sky && cave.sky < tunnel.sky && cave.sky > 0));
  CHECK((cave.enclosure > 0.9 && cave.reverb.decay_seconds > 3));
  land.fill({12, 0, -1}, {12, 2, 1}, kGlass);
  const Surroundings sealed = at({24, 1, 0});
  CHECK((sealed.sky == 0 && sealed.enclosure == 1));
}

}  // namespace earshot::test
