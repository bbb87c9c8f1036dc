#include "cli/demo_walk.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace earshot::cli {
namespace {

// The map, in blocks. The path runs along +Z at x = 0, on ground whose top block is at y = -1.
constexpr double kWalkSpeed = 2.9;
constexpr int kRiverZ = 14;
constexpr int kHutZ = 38;
constexpr int kCliffZ = 66;
constexpr int kCavernZ = 76;
constexpr int kMineZ = 71;
constexpr int kPumpX = 19;
constexpr double kEndZ = 88;
constexpr double kCartPassesSeconds = 18.5;

enum class Deed { none, fade_music, fade_all };

struct Moment {
  double seconds;
  std::string_view caption;
  Deed deed = Deed::none;
};

constexpr std::array kStory{
    Moment{0, "A field, with birds, streamed music and a river ahead."},
    Moment{3.8, "A wooden bridge. Each block of the river has a sound of its own."},
    Moment{8, "The music fades.", Deed::fade_music},
    Moment{10, "A hut on the right. Its walls muffle the fire inside..."},
    Moment{12.6, "...except through the open door."},
    Moment{16, "A cart comes down the road on the left."},
    Moment{22.5,
           "A tunnel into the cliff. Round the bend of a mine on the right, a pump is running."},
    Moment{26.5, "A cavern, where water drips. Its blocks make the echo."},
    Moment{DemoWalk::kSeconds - 3.5, "The end.", Deed::fade_all}};

void buildWorld(BlockWorld& world) {
  using namespace materials;
  world.fill({-200, -8, -200}, {200, -1, 200}, kSoil);
  world.fill({-200, -2, kRiverZ - 2}, {200, -1, kRiverZ + 2}, kWater);
  world.fill({-1, -1, kRiverZ - 3}, {1, -1, kRiverZ + 3}, kWood);

  world.fill({2, -1, kHutZ - 4}, {8, 4, kHutZ + 4}, kWood);
  world.fill({3, 0, kHutZ - 3}, {7, 3, kHutZ + 3}, kAir);
  world.fill({2, 0, kHutZ}, {2, 2, kHutZ + 1}, kAir);

  world.fill({-60, -8, kCliffZ}, {60, 30, kCliffZ + 60}, kStone);
  world.fill({-1, 0, kCliffZ}, {1, 2, kCavernZ}, kAir);
  world.fill({-11, 0, kCavernZ}, {11, 9, kCavernZ + 26}, kAir);
  world.fill({2, 0, kMineZ}, {kPumpX, 1, kMineZ}, kAir);
  world.fill({kPumpX, 0, kMineZ}, {kPumpX, 1, kMineZ + 8}, kAir);
}

std::string_view surfaceAt(double z) {
  if (std::abs(z - kRiverZ) < 3.5) return "wood";
  return z < kCliffZ - 4 ? "grass" : "stone";
}

}  // namespace

DemoWalk::DemoWalk(SoundManager& sound, Narrator narrator)
    : sound_(sound),
      narrator_(std::move(narrator)),
      walker_(sound, {.spec = {.name = "footstep_", .gain = 0.9F}}),
      cart_(sound, {.top_speed = 24,
                    .spec = {.name = "motor", .attenuation = {.reference = 5, .max = 48}}}) {
  buildWorld(world_);
  sound_.setListenerGain(1.6F);
  startLoops();
}

void DemoWalk::update(double seconds) {
  walk(seconds);
  driveCart(seconds);
  scatterCalls(seconds);
  followStory(seconds);
}

void DemoWalk::startLoops() {
  music_ =
      sound_.playSound({.name = "music", .gain = 0.4F, .fade = 0.3F, .loop = true, .bus = "music"});
  sound_.playSoundAt({.name = "fire", .loop = true, .attenuation = {.max = 32}},
                     {5, 0.3, kHutZ + 0.5});
  sound_.playSoundAt(
      {.name = "motor", .pitch = 0.6F, .loop = true, .attenuation = {.reference = 8, .max = 44}},
      {kPumpX, 0.5, kMineZ + 8});
  const SoundSpec water{.name = "river",
                        .gain = 0.3F,
                        .fade = 0.5F,
                        .loop = true,
                        .bus = "ambient",
                        .attenuation = {.reference = 2, .max = 26}};
  for (int x = -200; x <= 200; ++x) {
    for (int z = kRiverZ - 2; z <= kRiverZ + 2; ++z)
      sound_.playSoundAt(water, {static_cast<double>(x), -1, static_cast<double>(z)});
  }
}

void DemoWalk::walk(double seconds) {
  const double z = std::min(kWalkSpeed * seconds, kEndZ);
  const Vec3 velocity{0, 0, z < kEndZ ? kWalkSpeed : 0};
  sound_.updateListener({0, 1.2, z}, velocity, {0, 0, 1}, {0, 1, 0});
  blocks_.update(sound_, world_, {0, 1.2, z});
  walker_.update({0, -0.4, z}, true, surfaceAt(z));
}

void DemoWalk::driveCart(double seconds) {
  constexpr double kSpeed = 9;
  const double since_passing = seconds - kCartPassesSeconds;
  // It sets off from beside the cliff, gathers speed, and is gone before the river.
  constexpr double kRunUpSeconds = 2.5;
  const double speed = kSpeed * (1 + since_passing / kRunUpSeconds / 2);
  const double travelled = since_passing * (kSpeed + speed) / 2;
  const double z = kWalkSpeed * kCartPassesSeconds - 6 - travelled;
  cart_.update(since_passing > -kRunUpSeconds && since_passing < 3, {-4, 0.3, z}, {0, 0, -speed});
}

void DemoWalk::scatterCalls(double seconds) {
  if (seconds >= next_bird_seconds_) {
    const Vec3 branch{random_.between(-20, 20), random_.between(5, 9), random_.between(-5, 55)};
    sound_.playSoundAt({.name = "bird", .bus = "ambient", .attenuation = {.reference = 6}}, branch);
    next_bird_seconds_ = seconds + random_.between(0.5, 1.6);
  }
  if (seconds >= next_drip_seconds_) {
    const Vec3 puddle{random_.between(-9, 9), 0, kCavernZ + random_.between(3, 22)};
    sound_.playSoundAt(
        {.name = "drip", .bus = "ambient", .attenuation = {.reference = 6, .max = 30}}, puddle);
    next_drip_seconds_ = seconds + random_.between(0.3, 1.1);
  }
}

void DemoWalk::followStory(double seconds) {
  while (next_moment_ < kStory.size() && kStory[next_moment_].seconds <= seconds) {
    const Moment& moment = kStory[next_moment_++];
    narrator_(static_cast<int>(std::lround(moment.seconds)), moment.caption);
    if (moment.deed == Deed::fade_music) sound_.fadeSound(music_, 0.15F, 0);
    if (moment.deed == Deed::fade_all) sound_.setBusGain("master", 0, 1.5F);
  }
}

}  // namespace earshot::cli
