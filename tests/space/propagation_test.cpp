// How sounds find their way, as it is heard.

#include "base/random.hpp"
#include "space/vector_math.hpp"
#include "support/block_world.hpp"
#include "support/land.hpp"

namespace earshot::test {
namespace {

using namespace materials;

/// Hills with trees on them.
Material woods(std::int64_t x, std::int64_t y, std::int64_t z) {
  const auto groundAt = [](std::int64_t east, std::int64_t north) {
    const auto u = static_cast<double>(east), v = static_cast<double>(north);
    return std::llround(4 * std::sin(u / 9) * std::cos(v / 7) + 2 * std::sin((u + 2 * v) / 5));
  };
  if (y <= groundAt(x, z)) return kSoil;
  const std::int64_t tree_x = (x & -8) + 4, tree_z = (z & -8) + 4,
                     height = y - groundAt(tree_x, tree_z);
  if (x == tree_x && z == tree_z && height < 6) return kWood;
  return std::abs(x - tree_x) < 3 && std::abs(z - tree_z) < 3 && height > 3 && height < 8 ? kLeaves
                                                                                          : kAir;
}

Vec3 onTheGround(double x, double z, double height) {
  std::int64_t y = -8;
  while (woods(std::llround(x), y, std::llround(z)).transmission < 0.9) ++y;
  return {x, static_cast<double>(y) - 0.5 + height, z};
}

void plantWoods(SoundManager& sound) {
  MaterialPalette palette;
  std::vector<BlockId> ids(std::size_t{128} * 32 * 128);
  for (int i = 0; BlockId & id : ids) {
    id = palette.idOf(woods(i % 128 - 64, i / 128 % 32 - 12, i / 4096 - 64));
    ++i;
  }
  sound.setMaterials(palette.materials());
  sound.resetBlocks(0);
  sound.setBlocks({-64, -12, -64}, {128, 32, 128}, ids);
}

/// From a hall, a tunnel leaves to the right, turns ahead, and turns back to the left.
void digMine(Land& land) {
  land.fillWithStone();
  land.fill({-4, 0, -4}, {4, 3, 4}, kAir);
  land.fill({5, 0, 0}, {14, 1, 0}, kAir);
  land.fill({14, 0, 0}, {14, 1, 16}, kAir);
  land.fill({0, 0, 16}, {14, 1, 16}, kAir);
}

}  // namespace

TEST_CASE("A sound comes round a corner, a little duller, whatever its legs", "[propagation]") {
  FOR_EACH_ROUTE();
  const int leg = GENERATE(5, 6, 12, 20);
  const bool is_tunnel = GENERATE(true, false);
  CAPTURE(leg, is_tunnel);
  Land land(route);
  if (is_tunnel) {
    land.fillWithStone();
    land.fill({0, 0, -25}, {0, 1, 0}, kAir);
    land.fill({0, 0, 0}, {25, 1, 0}, kAir);
  } else {
    land.fill({1, -45, -70}, {70, 45, -1}, kStone);
  }
  const Vec3 listener{0, 1, -1.0 * leg}, position{1.0 * leg, 1, 0};
  land.listenAt(listener);
  const SoundHandle hum = land.humAt(position);
  const double bass_db = land.humDb(200) - openDb(listener, position);
  CHECK((bass_db < -3 && bass_db > -10));
  CHECK(land.humDb(4000) < land.humDb(200) - 2);
  CHECK(std::abs(land.azimuthOf(hum)) < 20);
  CHECK(land.sound.soundInfo(hum).path_length == Approx(2 * leg).margin(1.5));
}

TEST_CASE("A monster two bends down a mine is heard from its mouth, until it is walled in",
          "[propagation]") {
  FOR_EACH_ROUTE();
  Land land(route);
  digMine(land);
  land.listenAt({0, 1, 0});
  const SoundHandle monster = land.humAt({2, 1, 16});
  const double open_db = land.humDb(200);
  CHECK(open_db == Approx(decibels(3.0 / 42) - 4).margin(1.5));
  CHECK(land.azimuthOf(monster) == Approx(90).margin(20));
  const Stereo heard = land.run(0.1);
  CHECK(decibels(rms(heard.right) / rms(heard.left)) > 12);

  land.fill({14, 0, 8}, {14, 1, 8}, kStone);
  CHECK(land.humDb(200) < open_db - 30);
  land.run(1);
  CHECK(land.sound.soundInfo(monster).occlusion.gain < 1e-3);
  land.sound.setBlock({14, 1, 8}, 0);
  CHECK(land.humDb(200, 0.25) > open_db - 1);
}

TEST_CASE("A sound just below a bank is only a little duller", "[propagation]") {
  Land land;
  land.fill({-70, -30, -70}, {70, 0, 70}, kSoil);
  land.fill({-70, 1, -70}, {70, 3, 11}, kSoil);
  land.listenAt({0, 5.1, 0});
  land.humAt({0, 0.55, 16});
  const double bass_db = land.humDb(200) - openDb({0, 5.1, 0}, {0, 0.55, 16});
  CHECK((bass_db < -0.1 && bass_db > -4));
}

TEST_CASE("Hills and woods shade gently", "[propagation]") {
  Rig rig(Route::mixer, {.limiter = false, .cluster = false});
  plantWoods(rig.sound);
  rig.listenAt(onTheGround(3, 1, 1.6));
  SoundSpec hum = rig.loopOf(200);
  hum.reverb_send = 0;
  const auto onCircle = [](double angle) {
    return onTheGround(3 + 28 * std::sin(angle), 1 + 28 * std::cos(angle), 0.5);
  };
  const SoundHandle mob = rig.sound.playSoundAt(hum, onCircle(0));
  std::vector<double> treble_db;
  // It walks once round at about 7 blocks a second.
  for (int step = 0; step < 250; ++step) {
    rig.sound.updateSoundPosVel(mob, onCircle(step * 0.025));
    rig.run(0.1);
    const Occlusion occlusion = rig.sound.soundInfo(mob).occlusion;
    CHECK(decibels(occlusion.gain) > -10);
    treble_db.push_back(decibels(occlusion.gain * occlusion.treble));
    if (step > 0) CHECK(std::abs(treble_db.back() - treble_db[treble_db.size() - 2]) < 6);
  }
  CHECK(*std::ranges::min_element(treble_db) < -5);
  CHECK(*std::ranges::max_element(treble_db) > -1);
}

TEST_CASE("Walking makes no jump in either ear, also where two ways trade places",
          "[propagation]") {
  Land land;
  land.fill({-70, -45, 4}, {70, 45, 8}, kStone);
  for (const int x : {-9, 9}) land.fill({x, 0, 4}, {x, 1, 8}, kAir);
  land.humAt({0, 0, 14});
  land.listenAt({-14, 0, 0});
  land.run(0.5);
  const Stereo heard = land.run(7, [&](double seconds) {
    land.listenAt({4 * seconds - 14, 0, 0});
  });
  for (const double hz : {200, 4000}) {
    for (const Samples ear : {Samples(heard.left), Samples(heard.right)}) {
      const auto db = [&](double at) { return decibels(levelAt(between(ear, at, at + 0.05), hz)); };
      double largest_db = 0;
      for (int i = 0; i < 132; ++i)
        largest_db = std::max(largest_db, std::abs(db(0.05 * i + 0.25) - db(0.05 * i)));
      CHECK(largest_db < 6);
    }
  }
  CHECK(largestStep(heard.left) < clickLimit(4000, peak(heard.left)));
}

TEST_CASE("A door to one side makes a sound louder and brighter, and it comes from there",
          "[propagation]") {
  FOR_EACH_ROUTE();
  Land land(route);
  land.addWall(5, kStone);
  const SoundHandle hum = land.humAt({0, 0, 11});
  const double bass_db = land.humDb(200), treble_db = land.humDb(4000);
  CHECK(land.azimuthOf(hum) == Approx(0).margin(1));
  land.fill({5, -1, 5}, {5, 0, 5}, kAir);
  CHECK(land.humDb(200) > bass_db + 1.5);
  CHECK(land.humDb(4000) > treble_db + 6);
  CHECK(land.azimuthOf(hum) == Approx(45).margin(20));
}

TEST_CASE("A thin block closes its faces, and leaves the rest of its cell open", "[propagation]") {
  Land land;
  land.fillWithStone();
  land.fill({0, 0, -10}, {0, 1, 10}, kAir);
  land.humAt({0, 0, 8});
  const auto lossAt = [&](double z) {
    land.listenAt({0, 0, z});
    return land.humDb(200, 0.8) - openDb({0, 0, z}, {0, 0, 8});
  };
  land.fill({0, 0, 0}, {0, 1, 0}, thin(kWood, faces::kPlusZ));
  for (const double z : {-2.0, -0.3, 0.4})
    CHECK(lossAt(z) == Approx(decibels(kWood.transmission)).margin(0.2));
  CHECK(lossAt(0.6) == Approx(0).margin(0.1));
  // Swung open, it lies along the wall.
  land.fill({0, 0, 0}, {0, 1, 0}, thin(kWood, faces::kMinusX));
  CHECK(lossAt(-2) == Approx(0).margin(0.1));
}

TEST_CASE("A listener who steps into a wall's cell is still behind it", "[propagation]") {
  Land land;
  land.addWall(3, kGlass);
  land.humAt({0, 0, 9});
  for (const double z : {2.0, 2.7}) {
    land.listenAt({0, 0, z});
    CHECK(land.humDb(200) - openDb({0, 0, z}, {0, 0, 9}) ==
          Approx(decibels(kGlass.transmission)).margin(0.2));
  }
}

TEST_CASE("Each block of a wall takes its share, and fences next to nothing", "[propagation]") {
  const Material material = GENERATE(kStone, kGlass, kFence, kLeaves);
  const int thickness = GENERATE(1, 3);
  Land land;
  for (int i = 0; i < thickness; ++i) land.addWall(3 + i, material);
  const SoundHandle hum = land.humAt({2, 1, 9});
  CHECK(land.humDb(200) - openDb({}, {2, 1, 9}) ==
        Approx(thickness * decibels(material.transmission)).margin(0.6));
  CHECK(land.sound.soundInfo(hum).occlusion.treble ==
        Approx(std::max(0.0, std::pow(material.treble, thickness))).epsilon(0.01));
}

TEST_CASE("Under water, water carries sound and its surface is the wall", "[propagation]") {
  Land land;
  land.fill({-70, -20, -70}, {70, 0, 70}, kWater);
  land.fill({-70, -45, -70}, {70, -21, 70}, kStone);
  land.listenAt({0, -5, 0});
  const SoundHandle fish = land.humAt({0, -5, 20});
  CHECK(land.humDb(4000) - openDb({}, {0, 0, 20}) == Approx(0).margin(0.5));
  CHECK(land.sound.surroundings().reverb.level < 0.1);
  land.sound.updateSoundPosVel(fish, {0, 3, 10});
  CHECK(land.humDb(200, 1) - openDb({0, -5, 0}, {0, 3, 10}) == Approx(-8).margin(1));

  // From the air, a sound a little below the surface comes up through it.
  land.listenAt({0, 2, 0});
  land.sound.updateSoundPosVel(fish, {0, -2, 25});
  CHECK(land.humDb(200, 1) - openDb({0, 2, 0}, {0, -2, 25}) > -4);
}

TEST_CASE("A buried lake is never loud, as it loads or after a teleport", "[propagation]") {
  const bool has_lookup = GENERATE(false, true);
  const bool teleports = GENERATE(false, true);
  CAPTURE(has_lookup, teleports);
  BlockWorld world;
  world.fill({-99, -45, -99}, {99, -1, 99}, kStone);
  world.fill({-30, -14, -30}, {30, -13, 30}, kAir);
  Land land;
  land.fill({-70, -45, -70}, {70, -1, 70}, kStone);
  land.fill({-30, -14, -30}, {30, -13, 30}, kAir);
  if (has_lookup) land.sound.setBlockLookup(world.lookup());
  land.load("lava", noise(2));
  land.listenAt({teleports ? 500.0 : 0.0, 1, 0});
  land.run(0.1);
  for (int i = 0; i < 3600; ++i)
    land.sound.playSoundAt({.name = "lava", .loop = true},
                           {i % 60 - 30.0, -14, std::floor(i / 60.0) - 30});
  const SoundHandle bird = land.sound.playSoundAt(land.loopOf(1000), {0, 2, 9});
  if (teleports) land.run(0.7);
  land.listenAt({0, 1, 0});
  const Stereo heard = land.run(2);
  CHECK(levelAt(between(heard.left, 0.12, 0.15), 1000) > 0.8 * levelAt(after(heard.left, 1), 1000));
  CHECK(land.sound.soundInfo(bird).state == SoundState::playing);
  // Without libsndfile the bird is a Vorbis file, which has noise of its own.
  const double noise_floor = EARSHOT_WITH_SNDFILE != 0 ? 3e-5 : 6e-4;
  for (double at = 0.15; at < 1.8; at += 0.1)
    CHECK(levelBesides(between(heard.left, at, at + 0.1), 1000) < noise_floor);
  CHECK(peak(heard.left) < 1.01 * peak(after(heard.left, 1)));
}

TEST_CASE("A river behind a wall comes through the door", "[propagation]") {
  Land land;
  land.fill({-70, -45, 4}, {70, 45, 9}, kStone);
  land.fill({-7, 0, 4}, {-7, 1, 9}, kAir);
  land.load("water", noise(2, 0.1));
  for (int i = 0; i < 800; ++i)
    land.sound.playSoundAt({.name = "water", .loop = true},
                           {std::floor(i / 8.0) - 50, 0, 14.0 + i % 8});
  const Stereo heard = land.run(1);
  CHECK(decibels(rms(after(heard.left, 0.5)) / rms(after(heard.right, 0.5))) > 10);
  land.fill({-7, 0, 4}, {-7, 1, 9}, kStone);
  CHECK(levelDb(land.run(1), 0.5, 1) < levelDb(heard, 0.5, 1) - 20);
}

TEST_CASE("Beyond the search, thunder comes over a hill, and a sealed cave stays silent",
          "[propagation]") {
  Land land;
  land.fill({-70, -45, -70}, {70, -2, 200}, kStone);
  land.fill({-70, -1, 30}, {70, 8, 60}, kStone);
  land.fill({-5, -30, 145}, {5, -25, 155}, kAir);
  SoundSpec far = land.loopOf(200);
  far.attenuation.max = 500;
  const SoundHandle thunder = land.sound.playSoundAt(far, {0, 5, 150});
  const SoundHandle buried = land.sound.playSoundAt(far, {0, -28, 150});
  land.run(0.5);
  CHECK(land.sound.soundInfo(thunder).occlusion.gain > 0.6);
  CHECK(land.sound.soundInfo(buried).silence == Silence::occluded);
}

TEST_CASE("A lookup gives the same sound as setBlocks", "[propagation]") {
  Random random(3);
  std::vector<Vec3> places(12);
  for (Vec3& place : places)
    place = onTheGround(random.between(-30, 30), random.between(-30, 30), 0.5);
  const auto heard = [&](bool has_lookup) {
    Rig rig(Route::mixer, {.limiter = false, .cluster = false});
    has_lookup ? rig.sound.setBlockLookup(woods) : plantWoods(rig.sound);
    rig.listenAt(onTheGround(0, 0, 1.6));
    for (std::size_t i = 0; i < places.size(); ++i) {
      SoundSpec hum = rig.loopOf(2000 + 100 * static_cast<int>(i), 0.1);
      hum.reverb_send = 0;
      rig.sound.playSoundAt(hum, places[i]);
    }
    rig.run(3);
    return rig.run(0.2).left;
  };
  const std::vector<float> looked_up = heard(true), set = heard(false);
  for (int hz = 2000; hz < 3200; hz += 100)
    CHECK(decibels(levelAt(looked_up, hz) / levelAt(set, hz)) == Approx(0).margin(0.05));
}

TEST_CASE("The strength of walls multiplies their loss", "[propagation]") {
  Land land;
  land.addWall(3, kStone);
  land.humAt({0, 0, 6});
  for (const float strength : {1.0F, 0.5F, 0.0F, 2.0F}) {
    land.sound.setWallStrength(strength);
    CHECK(land.humDb(200) - openDb({}, {0, 0, 6}) == Approx(-6 * strength).margin(0.4));
  }
}

TEST_CASE("A curve can lose treble to the air, and wait for the sound to travel", "[propagation]") {
  FOR_EACH_ROUTE();
  const auto heard = [&](const Attenuation& curve) {
    Rig rig(route);
    rig.load("gun", tone(5000, 0.3));
    const SoundHandle gun =
        rig.sound.playSoundAt({.name = "gun", .attenuation = curve}, {0, 0, 171.5});
    std::vector<float> left = rig.render(1).left;
    CHECK(rig.endOf(gun).value().seconds == Approx(curve.travel_delay ? 0.8 : 0.3).margin(0.002));
    return left;
  };
  const std::vector<float> plain = heard({.max = 400});
  const std::vector<float> far = heard({.max = 400, .air_absorption = true, .travel_delay = true});
  CHECK(firstFrameAbove(plain, 1e-4) < 5);
  CHECK(static_cast<double>(firstFrameAbove(far, 1e-4)) == Approx(framesIn(0.5)).margin(5));
  CHECK(decibels(levelAt(between(far, 0.55, 0.75), 5000) /
                 levelAt(between(plain, 0.05, 0.25), 5000)) == Approx(-7.6).margin(0.3));
}

}  // namespace earshot::test
