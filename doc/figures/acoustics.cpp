// Draws doc/acoustics.svg from rendered output. Run it with the file to write.

#include <algorithm>
#include <array>
#include <cmath>

#include <earshot/earshot.hpp>

#include "svg.hpp"

namespace {

constexpr int kWide = 36, kDeep = 26, kCell = 10;
enum : earshot::BlockId { kAir, kStone, kWood };
using Plan = earshot::BlockId (*)(int x, int z);

bool isWithin(int x, int z, const std::array<int, 4>& box) {
  return x >= box[0] && x <= box[1] && z >= box[2] && z <= box[3];
}

earshot::BlockId hut(int x, int z) {
  const bool is_open = isWithin(x, z, {12, 20, 10, 16}) || isWithin(x, z, {21, 21, 15, 15});
  return isWithin(x, z, {11, 21, 9, 17}) && !is_open ? kWood : kAir;
}

earshot::BlockId mine(int x, int z) {
  constexpr std::array<std::array<int, 4>, 5> kRooms{
      {{2, 7, 2, 6}, {8, 18, 4, 5}, {17, 18, 4, 15}, {9, 28, 14, 15}, {25, 33, 12, 23}}};
  return std::ranges::any_of(kRooms, [&](const auto& box) { return isWithin(x, z, box); }) ? kAir
                                                                                           : kStone;
}

/// Has a listener stand in each cell of a plan, beside a tone of 4 kHz.
class Survey {
 public:
  Survey(Plan plan, const earshot::Vec3& source) {
    sound_.loadSoundGraph("tone", "[nodes.out]\ntype = 'sine'\nhz = 4000");
    sound_.playSoundAt({.name = "tone", .loop = true, .reverb_send = 0}, source);
    if (!plan) return;
    sound_.setMaterials(std::array{earshot::materials::kAir, earshot::materials::kStone,
                                   earshot::materials::kWood});
    sound_.resetBlocks(plan(0, 0));
    const earshot::BlockId ground = kStone;
    sound_.setBlocks({-70, -45, -70}, {180, 45, 180}, {&ground, 1});
    for (int z = 0; z < kDeep; ++z) {
      for (int x = 0; x < kWide; ++x) {
        const earshot::BlockId id = plan(x, z);
        sound_.setBlocks({x, 0, z}, {1, 3, 1}, {&id, 1});
        if (plan == hut && isWithin(x, z, {11, 21, 9, 17})) sound_.setBlock({x, 3, z}, kWood);
      }
    }
  }

  /// With the listener facing the way by which it arrives, so that panning does not count.
  double levelDb(const earshot::Vec3& at, earshot::Vec3& arrival) {
    listen({0, 900, 0}, {0, 0, 1});
    listen(at, {0, 0, 1});
    const auto heard = sound_.audibleSounds();
    arrival = heard.empty() ? earshot::Vec3{0, 0, 1} : *heard.front().direction;
    listen(at, arrival);
    double energy = 1e-20;
    for (std::size_t i = stereo_.size() / 2; i < stereo_.size(); ++i)
      energy += stereo_[i] * stereo_[i];
    return 10 * std::log10(energy);
  }

 private:
  void listen(const earshot::Vec3& at, const earshot::Vec3& forward) {
    sound_.updateListener(at, {}, forward, {0, 1, 0});
    sound_.render(stereo_);
  }

  earshot::OfflineSoundManager sound_{earshot::RendererKind::mixer, {.limiter = false}};
  std::vector<float> stereo_ = std::vector<float>(9600);
};

std::string colourOf(double loss_db) {
  constexpr std::array kColours{"#fff7d6", "#fee391", "#fec44f", "#fe9929",
                                "#ec7014", "#cc4c02", "#993404", "#662506"};
  return kColours[static_cast<std::size_t>(std::clamp((loss_db + 2) / 4, 0.0, 7.0))];
}

void draw(Svg& svg, double left, Plan plan, const earshot::Vec3& source) {
  Survey with(plan, source), without(nullptr, source);
  const auto at = [&](double x, double z) {
    return Svg::Point{left + kCell * (x + 0.5), 32 + kCell * (kDeep - z - 0.5)};
  };
  svg.box(at(-0.5, kDeep - 0.5), {kCell * kWide, kCell * kDeep}, "#56606b");
  std::vector<std::vector<Svg::Point>> pointers;
  for (int z = 0; z < kDeep; ++z) {
    for (int x = 0; x < kWide; ++x) {
      if (plan(x, z) != kAir) continue;
      const earshot::Vec3 listener{1.0 * x, 1, 1.0 * z};
      earshot::Vec3 arrival;
      const double open_db = without.levelDb(listener, arrival);
      svg.box(at(x - 0.5, z + 0.5), {kCell, kCell},
              colourOf(open_db - with.levelDb(listener, arrival)));
      if (x % 2 == 0 && z % 2 == 0)
        pointers.push_back({at(x, z), at(x + 0.9 * arrival.x, z + 0.9 * arrival.z)});
    }
  }
  for (const auto& pointer : pointers) {
    svg.line(pointer, "#222");
    svg.dot(pointer.front(), 1.6, "#222");
  }
  svg.dot(at(source.x, source.z), 6, "#1f6fb5");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  Svg svg(argv[1], 760, 335);
  svg.text({10, 22}, "A sound in a wooden hut, with an open door");
  draw(svg, 10, hut, {14, 1, 12});
  svg.text({390, 22}, "A sound down a mine");
  draw(svg, 390, mine, {4, 1, 4});
  svg.text({10, 318}, "Loss at 4 kHz against empty air, in dB");
  for (int step = 0; step < 8; ++step) {
    svg.box({270 + 44 * step, 304}, {18, 18}, colourOf(4 * step));
    svg.text({291 + 44 * step, 318}, std::to_string(4 * step));
  }
}
