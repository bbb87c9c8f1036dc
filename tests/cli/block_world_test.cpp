#include "cli/block_world.hpp"

#include <algorithm>
#include <cmath>

#include "base/random.hpp"
#include "support/catch.hpp"

using namespace earshot::materials;
using earshot::cli::Block;
using earshot::cli::BlockWorld;

namespace {

earshot::Material at(BlockWorld& world, const Block& block) {
  earshot::MaterialPalette palette;
  const auto [x, y, z] = block;
  const std::vector<earshot::BlockId> ids = world.idsOf({x & -16, y & -16, z & -16}, palette);
  const auto index = static_cast<std::size_t>((x & 15) + 16 * (y & 15) + 256 * (z & 15));
  return palette.materials()[ids[index % ids.size()]];
}

}  // namespace

TEST_CASE("A box includes both its corners, on either side of zero", "[cli]") {
  BlockWorld world;
  world.fill({16, -1, 0}, {-17, 0, 0}, kStone);
  for (int x = -40; x <= 40; ++x) {
    CHECK(at(world, {x, -1, 0}) == (x >= -17 && x <= 16 ? kStone : kAir));
    CHECK(at(world, {x, -2, 0}) == kAir);
  }
}

TEST_CASE("A later box wins, also where the world was looked at before", "[cli]") {
  BlockWorld world;
  world.fill({-1000000000, -1000000000, -1000000000}, {1000000000, 0, 1000000000}, kStone);
  CHECK(at(world, {5, 0, 5}) == kStone);
  world.fill({5, 0, 5}, {5, 0, 5}, kAir);
  CHECK(at(world, {5, 0, 5}) == kAir);

  // Far more chunks than it keeps.
  int stones = 0;
  for (int i = 0; i < 10000; ++i) stones += at(world, {100 * i, 0, 0}) == kStone ? 1 : 0;
  CHECK(stones == 10000);
  CHECK(at(world, {5, 0, 5}) == kAir);
}

TEST_CASE("Boxes of every size and shape lie over each other in order", "[cli]") {
  earshot::Random random(5);
  const auto within = [&](double reach) -> std::int64_t {
    return std::llround(random.between(-reach, reach));
  };
  BlockWorld world;
  std::vector<Block> probes(100);
  for (Block& probe : probes) probe = {within(40), within(40), within(40)};
  std::vector<earshot::Material> wanted(probes.size(), kAir);

  int mistakes = 0;
  for (int box = 0; box < 600; ++box) {
    Block low{};
    Block high{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      low[axis] = within(40) - std::llround(std::exp2(random.between(0, 9)));
      high[axis] = low[axis] + std::llround(std::exp2(random.between(0, 13)));
    }
    const earshot::Material material{.transmission = static_cast<float>(box % 250) / 250};
    world.fill(high, low, material);
    for (std::size_t i = 0; i < probes.size(); ++i) {
      const auto isInside = [&](std::size_t axis) {
        return probes[i][axis] == std::clamp(probes[i][axis], low[axis], high[axis]);
      };
      if (isInside(0) && isInside(1) && isInside(2)) wanted[i] = material;
      if (box % 20 == 19 && at(world, probes[i]) != wanted[i]) ++mistakes;
    }
  }
  CHECK(mistakes == 0);
}
