#include "cli/block_world.hpp"

#include "support/catch.hpp"

using namespace earshot::materials;
using earshot::cli::BlockWorld;

TEST_CASE("A box includes both its corners, on either side of zero", "[cli]") {
  BlockWorld world;
  world.fill({16, -1, 0}, {-17, 0, 0}, kStone);
  for (int x = -40; x <= 40; ++x) {
    CHECK(world.at({x, -1, 0}) == (x >= -17 && x <= 16 ? kStone : kAir));
    CHECK(world.at({x, -2, 0}) == kAir);
  }
}

TEST_CASE("A later box wins, also where the world was looked at before", "[cli]") {
  BlockWorld world;
  world.fill({-1000000000, -1000000000, -1000000000}, {1000000000, 0, 1000000000}, kStone);
  CHECK(world.at({5, 0, 5}) == kStone);
  world.fill({5, 0, 5}, {5, 0, 5}, kAir);
  CHECK(world.at({5, 0, 5}) == kAir);

  // Far more chunks than it keeps.
  int stones = 0;
  for (int i = 0; i < 10000; ++i) stones += world.at({100 * i, 0, 0}) == kStone ? 1 : 0;
  CHECK(stones == 10000);
  CHECK(world.at({5, 0, 5}) == kAir);
}
