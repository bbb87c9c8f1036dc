// What it costs to find the ways of sounds, in woods and in deep caves.

#include <cstdlib>
#include <fstream>

#include "base/random.hpp"
#include "bench/report.hpp"
#include "bench/workload.hpp"

namespace earshot::bench {
namespace {

using namespace materials;

constexpr BlockPos kOrigin{-110, -30, -110};
constexpr BlockPos kSize{221, 101, 221};
constexpr std::array kMaterials{kAir, kStone, kSoil, kWood, kLeaves, kWater};
constexpr std::string_view kLetters = ".sdtlw";

class Land {
 public:
  template <class IdAt>
  explicit Land(const IdAt& id_at) {
    for (std::int64_t i = 0; i < kSize.x * kSize.y * kSize.z; ++i) {
      const std::int64_t x = i % kSize.x + kOrigin.x, y = i / kSize.x % kSize.y + kOrigin.y,
                         z = i / kSize.x / kSize.y + kOrigin.z;
      ids.push_back(static_cast<BlockId>(
          id_at(static_cast<double>(x), static_cast<double>(y), static_cast<double>(z))));
    }
  }

  [[nodiscard]] BlockId at(std::int64_t x, std::int64_t y, std::int64_t z) const {
    x -= kOrigin.x, y -= kOrigin.y, z -= kOrigin.z;
    if (x < 0 || y < 0 || z < 0 || x >= kSize.x || y >= kSize.y || z >= kSize.z) return 0;
    return ids[static_cast<std::size_t>(x + kSize.x * (y + kSize.y * z))];
  }

  /// On the highest floor below Y = 40, but for leaves.
  [[nodiscard]] Vec3 onFloor(double x, double z, double height) const {
    const auto isOpen = [&](std::int64_t y) {
      return at(std::llround(x), y, std::llround(z)) % 4 == 0;
    };
    std::int64_t y = 40;
    while (y > -29 && !(isOpen(y) && isOpen(y + 1) && !isOpen(y - 1))) --y;
    return {x, static_cast<double>(y) - 0.5 + height, z};
  }

  std::vector<BlockId> ids;
};

/// Hills with trees, or the letters of the file that EARSHOT_BENCH_LAND names.
const Land& woods() {
  static const Land land = [] {
    const char* path = std::getenv("EARSHOT_BENCH_LAND");
    std::ifstream file(path ? path : "");
    return Land([&](double x, double y, double z) -> std::size_t {
      if (path) return kLetters.find(static_cast<char>(file.get())) % kLetters.size();
      const double height =
          y - 9 * std::sin(x / 17) * std::cos(z / 13) - 3 * std::sin((x + 2 * z) / 9);
      const double from_trunk =
          std::max(std::abs(std::remainder(x, 7)), std::abs(std::remainder(z, 7)));
      return height < 0                                   ? 2
             : from_trunk == 0 && height < 6              ? 3
             : from_trunk < 3 && height > 4 && height < 8 ? 4
                                                          : 0;
    });
  }();
  return land;
}

/// Winding galleries, one above another, that cross here and there.
const Land& caves() {
  static const Land land([](double x, double y, double z) {
    const double floors = std::sin(y / 5 + 2 * std::sin(x / 19) * std::sin(z / 23));
    const double walls = std::sin(x / 9 + std::sin(z / 7)) + std::sin(z / 11 + std::sin(x / 6));
    return y < 38 && floors > 0.5 && std::abs(walls) < 0.9 ? 0 : 1;
  });
  return land;
}

struct Setting {
  const Land& (*land)() = woods;
  int sounds = 1000;
  bool clusters = false;
  bool moves = true;
  bool has_lookup = false;
};

/// A walk at 4.3 blocks a second, with ten blocks changed each second. All that walls would silence
/// is still mixed, and nothing is filtered, so it differs from a walk without blocks only by the
/// search.
class Walk {
 public:
  Walk(const Setting& setting, bool has_blocks)
      : sound(RendererKind::mixer, {.cluster = setting.clusters}),
        setting_(setting),
        land_(setting.land()),
        has_blocks_(has_blocks) {
    sound.addSoundPack(gameFolder());
    sound.setWallStrength(0);
    if (has_blocks && setting.has_lookup) {
      sound.setBlockLookup([this](auto... at) { return kMaterials[land_.at(at...)]; });
    } else if (has_blocks) {
      sound.setMaterials(kMaterials);
      sound.setBlocks(kOrigin, kSize, land_.ids);
    }
    for (int i = 0; i < setting.sounds; ++i) {
      sound.playSoundAt({.name = i % 2 == 0 ? "fire_fire" : "env_sounds_water",
                         .gain = 0.1F,
                         .loop = true,
                         .reverb_send = 0},
                        land_.onFloor(random_.between(-38, 38), random_.between(-38, 38), 0.5));
    }
    play(4);
  }

  void play(int seconds) {
    for (int frame = 0; frame < 60 * seconds; ++frame) {
      if (setting_.moves) angle_ += 4.3 / 60 / 10;
      const Vec3 floor = land_.onFloor(10 * std::cos(angle_), 10 * std::sin(angle_), 1.6);
      listener_ = {floor.x, listener_.y + std::clamp(floor.y - listener_.y, -0.3, 0.3), floor.z};
      sound.updateListener(listener_, {}, {0, 0, 1}, {0, 1, 0});
      if (has_blocks_ && !setting_.has_lookup && setting_.moves && frame % 6 == 0) {
        const Vec3 at =
            land_.onFloor(floor.x + random_.between(-5, 5), floor.z + random_.between(-5, 5), 0);
        sound.setBlock(
            {std::llround(at.x), std::llround(at.y + random_.between(-1, 1)), std::llround(at.z)},
            frame % 12 == 0 ? 0 : 1);
      }
      const double began = wallSeconds();
      sound.step();
      step_seconds.push_back(wallSeconds() - began);
      sound.render(block_);
    }
  }

  OfflineSoundManager sound;
  std::vector<double> step_seconds;

 private:
  const Setting setting_;
  const Land& land_;
  const bool has_blocks_;
  Random random_{4};
  double angle_ = 0;
  Vec3 listener_ = land_.onFloor(10, 0, 1.6);
  std::vector<float> block_ = std::vector<float>(2 * kRateHz / 60);
};

Case searching(const Setting& setting) {
  return [=] {
    static_cast<void>(setting.land());
    const double at_first = heapBytes();
    Walk without(setting, false);
    const double between = heapBytes();
    Walk with(setting, true);
    const double megabytes = (heapBytes() - 2 * between + at_first) / 1e6;
    const auto [ours, theirs] = compare([&] { with.play(3); }, [&] { without.play(3); }, 9);
    return figure(100 * (ours - theirs) / 3) + "% of a core above " + figure(100 * theirs / 3) +
           "%; " + figure(megabytes) + " MB; step() p99 " +
           figure(1000 * percentile(with.step_seconds, 0.99)) + " ms";
  };
}

const bool kAdded[] = {
    add("propagation/woods", searching({})),
    add("propagation/caves", searching({.land = caves})),
    add("propagation/woods_clustered", searching({.sounds = 100000, .clusters = true})),
    add("propagation/caves_clustered",
        searching({.land = caves, .sounds = 100000, .clusters = true})),
    add("propagation/nothing_moves", searching({.moves = false})),
    add("propagation/lookup", searching({.has_lookup = true})),
};

}  // namespace
}  // namespace earshot::bench
