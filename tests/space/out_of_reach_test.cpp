// Sounds that the search through the listener's air does not reach.

#include "support/block_world.hpp"
#include "support/land.hpp"

namespace earshot::test {
namespace {

using namespace materials;

/// One world, which is given by `setBlocks` or by a lookup. The ground's top is at 0.
class Plain {
 public:
  explicit Plain(bool has_lookup) : has_lookup_(has_lookup) {
    if (has_lookup) land.sound.setBlockLookup(world_.lookup());
    fill({-90, -80, -90}, {90, 0, 90}, kStone);
    land.listenAt(kEars);
  }

  void fill(const BlockPos& from, const BlockPos& to, const Material& material) {
    has_lookup_ ? world_.fill({from.x, from.y, from.z}, {to.x, to.y, to.z}, material)
                : land.fill(from, to, material);
  }
  void buildHut() {
    fill({-3, 1, -3}, {3, 4, 3}, kWood);
    fill({-2, 1, -2}, {2, 3, 2}, kAir);
  }
  double lossDb(const Vec3& position, double seconds) {
    return land.humDb(200, seconds) - openDb(kEars, position);
  }

 private:
  static constexpr Vec3 kEars{0, 2, 0};

  bool has_lookup_;
  BlockWorld world_;

 public:
  Land land;
};

}  // namespace

TEST_CASE("What is sealed beyond the search is never heard", "[propagation]") {
  Plain plain(GENERATE(false, true));
  const BlockPos at = GENERATE(BlockPos{0, -45, 0}, BlockPos{20, -35, 0}, BlockPos{56, -15, 0});
  plain.fill(at, {at.x, -14, at.z}, kAir);
  plain.land.humAt({static_cast<double>(at.x), static_cast<double>(at.y), 0});
  CHECK(rms(plain.land.run(2).left) < 1e-5);
}

TEST_CASE("A deep sound is silent while its rock is not loaded", "[propagation]") {
  Land land;
  land.fill({0, 0, 0}, {0, 0, 0}, kStone);
  land.sound.resetBlocks(kUnknownBlock);
  land.fill({-70, -16, -70}, {70, 0, 70}, kStone);
  land.fill({-70, 1, -70}, {70, 50, 70}, kAir);
  land.listenAt({0, 2, 0});
  land.humAt({0, -40, 0});
  CHECK(rms(land.run(1).left) < 1e-5);
}

TEST_CASE("A shaft carries sound from beyond the search", "[propagation]") {
  Land land;
  land.fillWithStone();
  land.fill({0, 0, 0}, {8, 1, 0}, kAir);
  land.fill({8, -45, 0}, {8, 1, 0}, kAir);
  const Vec3 position{8, GENERATE(-29.0, -37.0, -38.0, -44.0), 0};
  land.humAt(position);
  CHECK(land.humDb(200) > openDb({}, position) - 10);
}

TEST_CASE("A wall counts once, also at the edge of the search", "[propagation]") {
  Land land;
  const int wall_z = GENERATE(53, 54, 55);
  land.fill({-3, -3, wall_z}, {3, 3, 60}, kStone);
  land.fill({-2, -2, wall_z + 1}, {2, 2, 59}, kAir);
  land.humAt({0, 0, 57});
  CHECK(land.humDb(200) - openDb({}, {0, 0, 57}) == Approx(-6).margin(0.5));
}

TEST_CASE("A closed hut does not silence what is behind a knoll", "[propagation]") {
  Plain plain(GENERATE(false, true));
  plain.buildHut();
  plain.fill({-8, 1, 8}, {8, 4, 20}, kSoil);
  plain.land.humAt({0, 1, 26});
  const double loss_db = plain.lossDb({0, 1, 26}, 3);
  CHECK((loss_db < -4 && loss_db > -18));
}

TEST_CASE("A listener who sways in a hut hears at once what is dug outside", "[propagation]") {
  Plain plain(false);
  plain.buildHut();
  plain.fill({-70, 1, 10}, {70, 45, 15}, kStone);
  plain.land.humAt({0, 2, 20});
  CHECK(plain.lossDb({0, 2, 20}, 1) < -30);
  plain.fill({-1, 1, 10}, {1, 3, 15}, kAir);
  for (int frame = 1; frame < 12; ++frame) {
    plain.land.listenAt({0.005 * frame, 2, 0});
    plain.land.run(0.02);
  }
  CHECK(plain.lossDb({0, 2, 20}, 0.1) > -6);
}

TEST_CASE("A lookup reads again the land in front of a faint sound", "[propagation]") {
  Plain plain(true);
  plain.buildHut();
  plain.fill({-70, 1, 30}, {70, 45, 35}, kStone);
  for (int i = 0; i < 6; ++i)
    plain.land.sound.playSoundAt(plain.land.loopOf(3000 + 100 * i, 0.1), {0, 2, -1});
  plain.land.humAt({0, 2, 40});
  CHECK(plain.lossDb({0, 2, 40}, 2) < -30);
  plain.fill({-70, 1, 30}, {70, 45, 35}, kAir);
  CHECK(plain.lossDb({0, 2, 40}, 3) > -6);
}

TEST_CASE("A head that rises from water into leaves is in the air", "[propagation]") {
  Land land;
  land.fill({-70, -9, -70}, {70, 0, 70}, kWater);
  land.fill({0, 1, 0}, {0, 1, 0}, kLeaves);
  land.humAt({0, 3, 8});
  CHECK(land.humDb(200) < openDb({}, {0, 3, 8}) - 6);
  land.listenAt({0, 1, 0});
  CHECK(land.humDb(200, 1) > openDb({0, 1, 0}, {0, 3, 8}) - 1);
}

TEST_CASE("A chunk that unloads is unset again", "[propagation]") {
  Land land;
  land.addWall(3, kStone);
  land.humAt({0, 0, 6});
  land.run(0.2);
  land.sound.setBlocks({-70, -45, 0}, {141, 91, 8}, {&kUnknownBlock, 1});
  CHECK(land.humDb(200) - openDb({}, {0, 0, 6}) == Approx(0).margin(0.1));
}

}  // namespace earshot::test
