// Worlds with a sound on every block, through OpenAL, as the listener walks and turns.

#include <bit>
#include <utility>

#include "base/random.hpp"
#include "bench/report.hpp"
#include "bench/workload.hpp"

namespace earshot::bench {
namespace {

constexpr std::array kGroups{"env_sounds_water", "env_sounds_lava", "fire_fire"};
/// From anywhere on the listener's way, an emitter this near the origin is in range.
constexpr double kInRange = 50;

class World {
 public:
  explicit World(bool clusters = true)
      : sound_(RendererKind::openal, {.max_sounds = 1 << 21, .cluster = clusters}) {
    sound_.addSoundPack(gameFolder());
  }

  /// Adds emitters evenly over a ring round the origin.
  void add(int count, double from = 0, double to = kInRange) {
    for (int i = 0; i < count; ++i) handles_.push_back(light(from, to));
  }

  /// One second at 60 frames a second. Each replaces this many emitters, chosen at random.
  void play(int replaced = 0) {
    for (int frame = 0; frame < 60; ++frame) {
      for (int i = 0; i < replaced; ++i) {
        SoundHandle& handle = handles_[random_.bits() % handles_.size()];
        sound_.stopSound(std::exchange(handle, light(0, kInRange)));
      }
      angle_ += 0.007;  // 4.2 nodes a second.
      sound_.updateListener({10 * std::cos(angle_), 1.6, 10 * std::sin(angle_)}, {},
                            {std::sin(3 * angle_), 0, std::cos(3 * angle_)}, {0, 1, 0});
      sound_.step();
      sound_.render(block_);
      benchmark::DoNotOptimize(sound_.pollEvents());
    }
  }

  /// Until the sounds are decoded, and the memory of the calls has been given back.
  void settle(int replaced = 0) {
    for (int second = 0; second < 10; ++second) play(replaced);
  }

  [[nodiscard]] std::string voices() const {
    const Stats stats = sound_.stats();
    return std::to_string(stats.sources + stats.crowd) + " voices";
  }

 private:
  SoundHandle light(double from, double to) {
    while (true) {
      const Vec3 at{random_.between(-to, to), 0, random_.between(-to, to)};
      const double squared = at.x * at.x + at.z * at.z;
      if (squared < from * from || squared > to * to) continue;
      return sound_.playSoundAt(specs_[random_.bits() % specs_.size()], at);
    }
  }

  OfflineSoundManager sound_;
  const std::array<SoundSpec, 3> specs_{{{.name = kGroups[0], .loop = true},
                                         {.name = kGroups[1], .loop = true},
                                         {.name = kGroups[2], .loop = true}}};
  Random random_{5};
  std::vector<SoundHandle> handles_;
  std::vector<float> block_ = std::vector<float>(2 * kRateHz / 60);
  double angle_ = 0;
};

std::string against(World& world, World& baseline, const std::string& name, int replaced = 0) {
  world.settle(replaced);
  baseline.settle();
  const auto [ours, theirs] = compare([&] { world.play(replaced); }, [&] { baseline.play(); });
  return figure(100 * ours) + "% of a core with " + world.voices() + ", " + figure(ours / theirs) +
         "x the cost of " + name + " (" + figure(100 * theirs) + "%)";
}

std::string allInRange() {
  World many, few;
  many.add(200000);
  few.add(200);
  return against(many, few, "200");
}

std::string acrossAWorld() {
  World wide, near;
  for (World* world : {&wide, &near}) world->add(20000, 0, 64);
  wide.add(980000, 64, 64 * std::sqrt(50.0));
  return against(wide, near, "the 20,000 in range alone");
}

std::string comingAndGoing() {
  World changing, still;
  for (World* world : {&changing, &still}) world->add(100000);
  return against(changing, still, "none replaced", 5000);
}

std::string withoutClusters() {
  World many(false), few(false);
  many.add(100000);
  few.add(10000);
  return against(many, few, "10,000");
}

std::string heap() {
  World world;
  world.add(1000);
  for (int i = 0; i < 3; ++i) world.settle();
  const double before = heapBytes();
  constexpr int kCount = 200000;
  world.add(kCount);
  world.settle();
  // The game's own list of handles is not Earshot's.
  const double handles = std::bit_ceil(kCount + 1000U) * sizeof(SoundHandle);
  return figure((heapBytes() - before - handles) / kCount) + " bytes each";
}

const bool kAdded[] = {
    add("clusters/200000_in_range", allInRange),
    add("clusters/1000000_across_a_world", acrossAWorld),
    add("clusters/5000_replaced_each_frame", comingAndGoing),
    add("clusters/100000_without", withoutClusters),
    add("clusters/heap", heap),
};

}  // namespace
}  // namespace earshot::bench
