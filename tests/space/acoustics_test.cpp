#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "base/random.hpp"
#include "render/mixer/room_reverb.hpp"
#include "space/occlusion_tracer.hpp"
#include "space/room_probe.hpp"
#include "space/vector_math.hpp"
#include "support/block_world.hpp"
#include "support/catch.hpp"
#include "support/measures.hpp"

namespace earshot::test {
namespace {

Occlusion trace(const BlockLookup& lookup, const Vec3& listener, const Vec3& sound) {
  int lookups_left = maxOcclusionLookups(listener, sound);
  return traceOcclusion(lookup, listener, sound, lookups_left);
}

double trebleDb(const Occlusion& occlusion) { return decibels(occlusion.gain * occlusion.treble); }

Reverb probed(BlockWorld& world, const Vec3& listener = {}, int steps = 30, int budget = 2048) {
  RoomProbe probe;
  for (int step = 0; step < steps; ++step) {
    int lookups_left = budget;
    world.lookups = 0;
    probe.probe(world.lookup(), listener, lookups_left);
    if (lookups_left < 0 || world.lookups != budget - lookups_left) FAIL("miscounted look-ups");
  }
  return probe.reverb();
}

std::vector<float> echoOf(RoomReverb& reverb, Samples send) {
  std::vector<float> left(send.size());
  std::vector<float> right(send.size());
  for (std::size_t from = 0; from < send.size(); from += 256) {
    const std::size_t frames = std::min<std::size_t>(256, send.size() - from);
    reverb.process(send.subspan(from, frames), {&left[from], &right[from]});
  }
  return left;
}

TEST_CASE("A wall takes its material's share for each block of thickness", "[acoustics]") {
  const Material material = GENERATE(materials::kStone, materials::kGlass, materials::kAir);
  const int thickness = GENERATE(1, 3);
  BlockWorld world;
  world.addWall(3, material, thickness);
  const Occlusion occlusion = trace(world.lookup(), {}, {2, 1, 9});
  CHECK(occlusion.gain == Approx(std::pow(material.transmission, thickness)).epsilon(1e-3));
  CHECK(occlusion.treble == Approx(std::pow(material.treble, thickness)).epsilon(1e-3));
}

TEST_CASE("Sound comes through a door, and less the farther off it is", "[acoustics]") {
  const int thickness = GENERATE(1, 2);
  const auto with_door_at = [&](int x) {
    BlockWorld world;
    world.addWall(5, materials::kStone, thickness);
    world.fill({x, -1, 5}, {x, 0, 6}, materials::kAir);
    return trebleDb(trace(world.lookup(), {}, {0, 0, 11}));
  };
  CHECK(with_door_at(0) == 0);
  CHECK(with_door_at(1) > -3);
  CHECK(with_door_at(-3) < with_door_at(1) - 3);
  CHECK(with_door_at(-3) > with_door_at(40) + 8);
}

TEST_CASE("Sound comes round the corner of a tunnel", "[acoustics]") {
  BlockWorld world;
  world.fill({-50, -50, -50}, {50, 50, 50}, materials::kStone);
  world.fill({0, 0, -9}, {1, 1, 6}, materials::kAir);
  world.fill({0, 0, 5}, {20, 1, 6}, materials::kAir);
  const double round_the_corner = trebleDb(trace(world.lookup(), {}, {7, 0, 5}));
  CHECK(round_the_corner < -3);
  CHECK(round_the_corner > -15);
}

TEST_CASE("A sound in the floor is not muffled by the floor", "[acoustics]") {
  BlockWorld world;
  world.fill({-50, -9, -50}, {50, 0, 50}, materials::kSoil);
  CHECK(trace(world.lookup(), {0, 2, 0}, {17, 0, 25}) == Occlusion{});
}

TEST_CASE("No ray slips between blocks that meet at an edge", "[acoustics]") {
  for (const double x : {-8, 0, 8}) {
    for (const double y : {-8, 0, 8}) {
      for (const double z : {-8, 8}) {
        CAPTURE(x, y, z);
        CHECK(trace(thinShell, {x, y, z}, {}).gain <= Approx(materials::kStone.transmission));
      }
    }
  }
}

TEST_CASE("A pillar's shadow is shallow and has no edge", "[acoustics]") {
  BlockWorld world;
  world.fill({0, -50, 4}, {0, 50, 4}, materials::kStone);
  double last_db = 0;
  double deepest_db = 0;
  for (int step = -60; step <= 60; ++step) {
    const double now_db = trebleDb(trace(world.lookup(), {step * 0.05, 0, 0}, {0, 0, 8}));
    CHECK(std::abs(now_db - last_db) < 0.3);
    deepest_db = std::min(deepest_db, last_db = now_db);
  }
  CHECK(deepest_db < -0.5);
  CHECK(deepest_db > -3);
}

TEST_CASE("Walls count far from the origin, and at both ends of a long path", "[acoustics]") {
  constexpr std::int64_t kFar = 10'000'000;
  BlockWorld world;
  world.addWall(kFar + 3, materials::kStone);
  world.addWall(kFar + 4997, materials::kWood);
  CHECK(trace(world.lookup(), {0, 0, kFar}, {0, 0, kFar + 5000}).gain ==
        Approx(materials::kStone.transmission * materials::kWood.transmission));
  CHECK(trace(world.lookup(), {0, 0, -1e300}, {0, 0, 1e300}) == Occlusion{});
}

TEST_CASE("Tracing keeps to its bound in any world, whatever the materials say", "[acoustics]") {
  Random random(5);
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const std::array kinds{materials::kWater, materials::kStone, Material{nan, -1, 7}};
  for (int trial = 0; trial < 2000; ++trial) {
    const double reach = std::pow(10, random.between(-1, 4));
    const double density = std::pow(10, random.between(-3, 0));
    const auto anywhere = [&] {
      return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * reach;
    };
    int made = 0;
    const BlockLookup rubble = [&](std::int64_t, std::int64_t, std::int64_t) {
      ++made;
      return random.between(0, 1) < density ? kinds.at(random.bits() % 3) : materials::kAir;
    };
    const Vec3 listener = anywhere();
    const Vec3 sound = anywhere();
    int lookups_left = 5000;
    const Occlusion occlusion = traceOcclusion(rubble, listener, sound, lookups_left);
    REQUIRE(made == 5000 - lookups_left);
    REQUIRE(made <= std::min(maxOcclusionLookups(listener, sound), 1024));
    REQUIRE((occlusion.gain > 0 && occlusion.gain <= 1));
    REQUIRE((occlusion.treble > 0 && occlusion.treble <= 1));
  }
}

TEST_CASE("The probe finds Eyring's decay time within half a second", "[acoustics]") {
  const int side = GENERATE(5, 15, 40);
  const float absorption = GENERATE(0.1F, 0.4F);
  const double off_centre = GENERATE(0.0, 0.38) * side;
  CAPTURE(side, absorption, off_centre);
  BlockWorld world;
  world.addRoom(side, {0.5F, 0.5F, absorption});
  CHECK(probed(world, {off_centre, -off_centre, 0}).decay_seconds ==
        Approx(eyringSeconds(side, absorption)).epsilon(0.12));
}

TEST_CASE("A field is dry, and a room without its roof is drier than with it", "[acoustics]") {
  BlockWorld field;
  field.fill({-999, -9, -999}, {999, -2, 999}, materials::kStone);
  CHECK(probed(field).level == 0);

  BlockWorld world;
  world.addRoom(9, materials::kStone);
  const Reverb closed = probed(world);
  world.fill({-5, 5, -5}, {5, 5, 5}, materials::kAir);
  const Reverb open = probed(world);
  CHECK(open.level < 0.8 * closed.level);
  CHECK(open.decay_seconds < 0.5 * closed.decay_seconds);
}

TEST_CASE("The probe reaches the same answer on a tiny budget", "[acoustics]") {
  BlockWorld world;
  world.addRoom(15, materials::kWood);
  CHECK(probed(world, {}, 2000, 7) == probed(world));
}

TEST_CASE("The reverb decays as it is told, at any rate", "[acoustics]") {
  const int rate_hz = GENERATE(8000, 48000, 192000);
  const float seconds = GENERATE(0.3F, 2.0F);
  RoomReverb reverb(rate_hz);
  reverb.set({.level = 1, .decay_seconds = seconds, .treble_decay = 1, .delay_seconds = 0.05F});
  std::vector<float> impulse(framesIn(seconds + 0.1, rate_hz));
  impulse[0] = 1;
  const std::vector<float> echo = echoOf(reverb, impulse);
  CHECK(decaySeconds(echo, rate_hz) == Approx(seconds).epsilon(0.1));
  CHECK(firstFrameAbove(echo, 1e-6) > framesIn(0.05, rate_hz));
}

TEST_CASE("The reverb loses treble sooner", "[acoustics]") {
  const auto decay_at = [](double hz) {
    RoomReverb reverb(kRateHz);
    reverb.set({.level = 1, .decay_seconds = 2, .treble_decay = 0.4F});
    Signal burst = tone(hz, 0.01);
    burst.samples.resize(framesIn(2));
    return decaySeconds(echoOf(reverb, burst.samples));
  };
  CHECK(decay_at(300) == Approx(2).epsilon(0.15));
  CHECK(decay_at(5000) == Approx(0.8).epsilon(0.25));
}

TEST_CASE("The reverb changes without a click", "[acoustics]") {
  const Signal send = tone(150, 2);
  RoomReverb reverb(kRateHz);
  std::vector<float> echo;
  for (const Reverb& next : {reverbs::kNone, reverbs::kCave, reverbs::kRoom, Reverb{1, 20, 1, 0.1F},
                             reverbs::kNone, reverbs::kHall}) {
    reverb.set(next);
    const auto part = echoOf(reverb, Samples(send.samples).subspan(echo.size(), 12'345));
    echo.insert(echo.end(), part.begin(), part.end());
  }
  CHECK(peak(echo) > 0.02);
  CHECK(largestStep(echo) < clickLimit(150, peak(echo)));
}

TEST_CASE("The reverb ends in exact silence", "[acoustics]") {
  RoomReverb reverb(kRateHz);
  reverb.set(reverbs::kRoom);
  Signal burst = noise(0.1);
  burst.samples.resize(framesIn(2.5));
  const std::vector<float> echo = echoOf(reverb, burst.samples);
  CHECK(peak(between(echo, 0.1, 0.2)) > 0.01);
  CHECK(peak(after(echo, 2)) == 0);
}

}  // namespace
}  // namespace earshot::test
