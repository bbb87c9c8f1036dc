#pragma once

#include <cmath>
#include <numbers>

#include "base/material_palette.hpp"
#include "support/river.hpp"

namespace earshot::test {

/// A rig with blocks, which are air until they are filled.
class Land : public Rig {
 public:
  explicit Land(Route route = Route::mixer, const Config& config = {.limiter = false})
      : Rig(route, config) {
    sound.setMaterials(palette_.materials());
    sound.resetBlocks(0);
  }

  /// Both corners are inside the box.
  void fill(const BlockPos& from, const BlockPos& to, const Material& material) {
    const BlockId id = palette_.idOf(material);
    sound.setMaterials(palette_.materials());
    sound.setBlocks(from, {to.x - from.x + 1, to.y - from.y + 1, to.z - from.z + 1}, {&id, 1});
  }
  void fillWithStone() { fill({-70, -45, -70}, {70, 45, 70}, materials::kStone); }
  /// Across the Z axis, too wide to hear round.
  void addWall(std::int64_t z, const Material& material) {
    fill({-70, -45, z}, {70, 45, z}, material);
  }

  /// Loops 200 Hz and 4 kHz together, without an echo.
  SoundHandle humAt(const Vec3& position) {
    Signal both = tone(200, 1, kHumLevel);
    const Signal high = tone(4000, 1, kHumLevel);
    for (std::size_t i = 0; i < both.samples.size(); ++i) both.samples[i] += high.samples[i];
    load("hum", both);
    return sound.playSoundAt({.name = "hum", .loop = true, .reverb_send = 0}, position);
  }

  /// Of both ears, over the last 50 ms of this long.
  double humDb(double hz, double seconds = 0.5) {
    const Stereo heard = run(seconds);
    return decibels(std::hypot(levelAt(after(heard.left, seconds - 0.05), hz),
                               levelAt(after(heard.right, seconds - 0.05), hz)) /
                    kHumLevel);
  }

  /// To the right of straight ahead.
  [[nodiscard]] double azimuthOf(SoundHandle handle) const {
    const Vec3 direction = sound.soundInfo(handle).direction.value();
    return std::atan2(direction.x, direction.z) * 180 / std::numbers::pi;
  }

 private:
  static constexpr double kHumLevel = 0.25;

  MaterialPalette palette_;
};

/// What `humDb` gives in empty air.
[[nodiscard]] inline double openDb(const Vec3& listener, const Vec3& position) {
  Land air;
  air.listenAt(listener);
  air.humAt(position);
  return air.humDb(200, 0.1);
}

}  // namespace earshot::test
