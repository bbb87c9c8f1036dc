// The calls that give Earshot its blocks.

#include <limits>

#include "base/random.hpp"
#include "space/block_map.hpp"
#include "support/block_world.hpp"
#include "support/land.hpp"

namespace earshot::test {

using namespace materials;

TEST_CASE("A bad call on blocks spoils only itself", "[blocks]") {
  constexpr std::int64_t kHuge = std::numeric_limits<std::int64_t>::max();
  const std::vector<BlockId> air(27), with_a_stranger{0, 0, 7};
  const BlockId one = 0;
  const std::vector<std::pair<const char*, std::function<void(SoundManager&)>>> calls{
      {"no material 7",
       [&](auto& s) {
         s.setBlocks({0, 0, 3}, {1, 3, 1}, with_a_stranger);
       }},
      {"no material 2",
       [&](auto& s) {
         s.setBlock({0, 0, 3}, 2);
       }},
      {"no material 9", [&](auto& s) { s.resetBlocks(9); }},
      {"one id for each",
       [&](auto& s) {
         s.setBlocks({-1, -1, 2}, {3, 3, 4}, air);
       }},
      {"one id for each",
       [&](auto& s) {
         s.setBlocks({-1, -1, 2}, {3, 3, 3}, {});
       }},
      {"negative",
       [&](auto& s) {
         s.setBlocks({1, 1, 4}, {-3, -3, 3}, air);
       }},
      {"too large",
       [&](auto& s) {
         s.setBlocks({}, {kHuge, kHuge, kHuge}, {&one, 1});
       }},
      {"too large",
       [&](auto& s) {
         s.setBlocks({0, 0, 3}, {60'000'000, 1, 1}, {&one, 1});
       }},
      {"within 1e12",
       [&](auto& s) {
         s.setBlocks({kHuge, 0, 0}, {3, 3, 3}, air);
       }},
      {"within 1e12",
       [&](auto& s) {
         s.setBlock({0, -kHuge, 0}, 0);
       }},
      {"more than 255", [&](auto& s) { s.setMaterials(std::vector<Material>(256)); }},
      {"from 0 to 1",
       [&](auto& s) {
         s.setMaterials(std::vector<Material>{{}, {std::nanf("")}});
       }},
      {"from 0 to 4", [&](auto& s) { s.setWallStrength(-1); }},
      {"reverb_send", [&](auto& s) { s.playSound({.name = "hum", .reverb_send = 5}); }},
  };
  for (const auto& [message, call] : calls) {
    CAPTURE(message);
    Land land;
    land.fill({-9, -9, 3}, {9, 9, 3}, kStone);
    land.humAt({0, 0, 6});
    const double before_db = land.humDb(4000, 0.1);
    call(land.sound);
    CHECK(land.humDb(4000, 0.4) == Approx(before_db).margin(0.01));
    CHECK(land.messagesWith(message) == 1);
    CHECK(land.messagesWith() == 1);
  }
}

TEST_CASE("Blocks need a table, and a lookup takes its place", "[blocks]") {
  Rig rig(Route::mixer);
  rig.sound.setBlock({}, 0);
  rig.sound.setBlockLookup(thinShell);
  rig.sound.setMaterials({&kStone, 1});
  rig.run(0.1);
  CHECK(rig.messagesWith("setBlock: call setMaterials first") == 1);
  CHECK(rig.messagesWith("setMaterials: a block lookup is set") == 1);
}

TEST_CASE("Land that is not loaded is silent, and a sound is heard whole if it comes soon",
          "[blocks]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const BlockId air = 0;
  rig.sound.setMaterials({&kAir, 1});
  rig.sound.setBlocks({-8, -8, -8}, {16, 16, 16}, {&air, 1});
  rig.load("shot", chirp(1));
  const SoundHandle far = rig.sound.playSoundAt(rig.loopOf(500), {0, 0, 30});
  rig.sound.playSoundAt("shot", {0, 0, 12});
  CHECK(peak(rig.run(0.1).left) == 0);
  rig.sound.setBlocks({-8, -8, 8}, {16, 16, 8}, {&air, 1});
  const Stereo heard = rig.run(0.3);
  CHECK(chirpPosition(between(heard.left, 0.1, 0.14)) == Approx(0.12).margin(0.02));
  CHECK(rig.sound.soundInfo(far).silence == Silence::occluded);

  rig.sound.setMaterials({});
  rig.run(1);
  CHECK(rig.settledLevel(500) == Approx(kToneLevel / 10).epsilon(0.02));
}

TEST_CASE("Blocks work far from the origin, and in the game's own units", "[blocks]") {
  constexpr std::int64_t kFar = -900'000'000'000;
  Land land(Route::mixer, {.limiter = false, .units_per_node = 0.5});
  land.fill({kFar - 70, -45, 3}, {kFar + 70, 45, 3}, kStone);
  land.listenAt({0.5 * kFar, 0, 0});
  const SoundHandle hum = land.humAt({0.5 * kFar, 0, 3});
  CHECK(land.humDb(200) - openDb({}, {0, 0, 6}) == Approx(-6).margin(0.2));
  CHECK(land.sound.soundInfo(hum).path_length == Approx(3));
}

TEST_CASE("A lookup may give any numbers, and any number of materials", "[blocks]") {
  Rig rig(Route::mixer);
  Random random(1);
  rig.sound.setBlockLookup([&](std::int64_t, std::int64_t, std::int64_t z) {
    if (z == 3) return Material{static_cast<float>(random.between(0.49, 0.51)), 1, 0.5F};
    return z == -3 ? Material{std::nanf(""), -1, 7} : kAir;
  });
  rig.sound.playSoundAt(rig.loopOf(200), {0, 0, 6});
  rig.sound.setReverb(reverbs::kNone);
  CHECK(levelAt(after(rig.run(1).left, 0.8), 200) == Approx(kToneLevel / 4).epsilon(0.05));
}

TEST_CASE("The copy of the blocks holds what was set", "[blocks][property]") {
  Random random(2);
  const auto below = [&](std::uint64_t count) {
    return static_cast<std::int64_t>(random.bits() % count);
  };
  constexpr std::int64_t kSide = 60;
  std::vector<BlockId> plain(kSide * kSide * kSide, kUnknownBlock);
  const auto indexOf = [](const Block& at) {
    return static_cast<std::size_t>(at[0] + 30 + kSide * (at[1] + 30 + kSide * (at[2] + 30)));
  };
  BlockMap map;
  for (int round = 0; round < 200; ++round) {
    const Block origin{below(40) - 30, below(40) - 30, below(40) - 30},
        size{1 + below(20), 1 + below(20), 1 + below(20)};
    std::vector<BlockId> ids(
        round % 2 == 0 ? 1 : static_cast<std::size_t>(size[0] * size[1] * size[2]));
    for (BlockId& id : ids) id = static_cast<BlockId>(below(3) - 1);
    map.set(origin, size, ids);
    for (std::int64_t i = 0; i < size[0] * size[1] * size[2]; ++i) {
      plain[indexOf({origin[0] + i % size[0], origin[1] + i / size[0] % size[1],
                     origin[2] + i / size[0] / size[1]})] =
          ids[static_cast<std::size_t>(i) % ids.size()];
    }
    int mistakes = 0;
    for (int probe = 0; probe < 500; ++probe) {
      const Block block{below(kSide) - 30, below(kSide) - 30, below(kSide) - 30};
      mistakes += map.at(block) != plain[indexOf(block)] ? 1 : 0;
    }
    REQUIRE(mistakes == 0);
  }
  CHECK_FALSE(map.trim({}, 1'000'000));
  CHECK(map.trim({-30, -30, -30}, 1000));
  CHECK(map.at({-25, -25, -25}) == plain[indexOf({-25, -25, -25})]);
  CHECK(map.at({12, 12, 12}) == kUnknownBlock);
}

}  // namespace earshot::test
