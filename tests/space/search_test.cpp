// The search through the air, against a plain one.

#include <map>
#include <queue>

#include "base/random.hpp"
#include "space/propagation.hpp"
#include "space/vector_math.hpp"
#include "support/catch.hpp"

namespace earshot::test {
namespace {

constexpr std::int64_t kHalf = 10;
constexpr BlockId kAir = 0, kStone = 1;

template <class Visit>
void forEachBlock(std::int64_t half, Visit&& visit) {
  for (std::int64_t i = 0, side = 2 * half + 1; i < side * side * side; ++i)
    visit(Block{i % side - half, i / side % side - half, i / side / side - half});
}

/// A cube of rubble and thin blocks, within solid stone.
class Rubble : public Propagation {
 public:
  explicit Rubble(std::uint64_t seed) : random_(seed) {
    std::vector<Material> table{materials::kAir, materials::kStone};
    for (const int closed : {1, 2, 4, 8, 16, 32, 5, 40})
      table.push_back(materials::thin(materials::kWood, closed));
    setMaterials(table);
    resetBlocks(kStone);
    const double density = random_.between(0, 0.6);
    forEachBlock(kHalf, [&](const Block& block) { put(block, anyId(density)); });
    put({}, kAir);
  }

  void put(const Block& block, BlockId id) { blocks().set(block, {1, 1, 1}, {&id, 1}); }
  BlockId anyId(double density) {
    if (random_.between(0, 1) >= density) return kAir;
    return random_.bits() % 4 == 0 ? static_cast<BlockId>(2 + random_.bits() % 8) : kStone;
  }
  Block anyBlock() {
    const auto axis = [&] {
      return static_cast<std::int64_t>(random_.bits() % (2 * kHalf + 1)) - kHalf;
    };
    return {axis(), axis(), axis()};
  }
  /// Until it has nothing left to do.
  void settle(const Vec3& listener) {
    for (int tick = 0; tick < 40; ++tick) {
      update(listener, seconds_ += 0.016);
      static_cast<void>(waysOf({}, 1000));
    }
  }

  /// Whether a way leads to a neighbour, one face at a time, in some order.
  [[nodiscard]] bool connects(const Block& from, const Block& to) const {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (from[axis] == to[axis]) continue;
      const std::size_t face = faceOf(axis, to[axis] > from[axis] ? 1 : -1);
      const Block next = beyond(from, face);
      if (!Terrain::barrier(terrain().at(from), terrain().at(next), face) && connects(next, to))
        return true;
    }
    return from == to;
  }

  /// Dijkstra's search, with steps to 6 neighbours or to 26.
  [[nodiscard]] std::map<Block, double> exactDistances(const Block& source,
                                                       bool has_diagonals) const {
    std::map<Block, double> found;
    std::priority_queue<std::pair<double, Block>> queue;
    for (queue.emplace(0, source); !queue.empty();) {
      const auto [minus_distance, block] = queue.top();
      queue.pop();
      if (!found.emplace(block, -minus_distance).second) continue;
      forEachBlock(1, [&, from = block, so_far = minus_distance](const Block& step) {
        const Block next{from[0] + step[0], from[1] + step[1], from[2] + step[2]};
        const double nodes = length(centreOf(step));
        if ((has_diagonals || nodes == 1) && !found.contains(next) && connects(from, next))
          queue.emplace(so_far - nodes, next);
      });
    }
    return found;
  }

 private:
  Random random_;
  double seconds_ = 0;
};

}  // namespace

// The true shortest way lies between the two exact ones, or a little below that with diagonals.
TEST_CASE("The search reaches what an exact one does, by ways as long", "[search][property]") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Rubble world(seed);
    world.settle({});
    for (int edit = 0; edit < 200; ++edit) world.put(world.anyBlock(), world.anyId(0.5));
    world.put({1, 2, 3}, kAir);
    world.settle({1, 2, 3});
    const auto by_faces = world.exactDistances({1, 2, 3}, false),
               by_diagonals = world.exactDistances({1, 2, 3}, true);
    int leaks = 0, misses = 0, too_short = 0, too_long = 0, broken_ways = 0;
    std::vector<Block> way;
    forEachBlock(kHalf + 1, [&](const Block& block) {
      const std::optional<float> distance = world.field().distanceTo(block);
      const auto exact = by_faces.find(block);
      leaks += distance && exact == by_faces.end();
      misses += !distance && exact != by_faces.end() && exact->second < 90;
      if (!distance || exact == by_faces.end()) return;
      too_short += *distance < 0.88 * by_diagonals.at(block) - 0.1;
      too_long += *distance > 1.02 * exact->second + 0.3;
      world.field().trace(block, way);
      broken_ways += way.back() != Block{1, 2, 3};
    });
    CHECK(leaks == 0);
    CHECK(misses == 0);
    CHECK(too_short == 0);
    CHECK(too_long == 0);
    CHECK(broken_ways == 0);
  }
}

TEST_CASE("Round the edge of a wall, a way is as long as a taut string", "[search]") {
  Propagation world;
  world.setMaterials({materials::kAir, materials::kStone});
  world.resetBlocks(kAir);
  world.blocks().set({-80, -50, 10}, {81, 100, 1}, {&kStone, 1});
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const Vec3 listener{std::round(random.between(-25, 0)), 0, std::round(random.between(-10, 7))};
    const Vec3 sound{std::round(random.between(-20, -2)), 0, std::round(random.between(13, 25))};
    world.setMaterials({materials::kAir, trial % 2 == 0 ? materials::kSoil : materials::kStone});
    world.update(listener, trial);
    // The search goes through the middle of the cell beside the edge.
    const double taut =
        length(Vec3{0.5, 0, 9.5} - listener) + 1 + length(sound - Vec3{0.5, 0, 10.5});
    CHECK(length(sound - listener) + world.waysOf(sound, 64).detour_nodes ==
          Approx(taut + 1.5).margin(1.7));
  }
}

TEST_CASE("A sealed room never leaks, even where its blocks meet only at edges",
          "[search][property]") {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    Rubble world(seed);
    // The thinnest shell: the blocks whose neighbour across a face is inside, but which are not.
    const auto isInside = [&](const Block& block) {
      const Vec3 at = centreOf(block);
      const double size = 2.0 + static_cast<double>(seed % 5);
      return seed % 2 == 0 ? length(at) < size
                           : std::abs(at.x) + std::abs(at.y) + std::abs(at.z) < size;
    };
    const auto isShell = [&](const Block& block) {
      for (std::size_t face = 0; face < 6; ++face) {
        if (!isInside(block) && isInside(beyond(block, face))) return true;
      }
      return false;
    };
    forEachBlock(kHalf, [&](const Block& block) {
      if (isShell(block)) world.put(block, kStone);
    });
    world.settle({});
    int leaks = 0;
    forEachBlock(kHalf, [&](const Block& block) {
      if (isInside(block) || isShell(block) || world.terrain().at(block).isFilled()) return;
      const Ways ways = world.waysOf(centreOf(block), 64);
      const double wall = -std::log(materials::kStone.transmission) - 1e-4;
      leaks +=
          ways.through_walls.bass < wall || (ways.has_way_round && ways.to_the_air.bass < wall);
    });
    CHECK(leaks == 0);
  }
}

}  // namespace earshot::test
