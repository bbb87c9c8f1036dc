#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "earshot/acoustics.hpp"

namespace earshot::test {

/// Air, with boxes of blocks in it. A later box covers an earlier one.
class BlockWorld {
 public:
  using Corner = std::array<std::int64_t, 3>;

  /// Both corners are inside the box.
  void fill(const Corner& from, const Corner& to, const Material& material) {
    boxes_.insert(boxes_.begin(), {from, to, material});
  }

  /// A wall across the Z axis, too wide to hear round.
  void addWall(std::int64_t z, const Material& material, std::int64_t thickness = 1) {
    fill({-50, -50, z}, {50, 50, z + thickness - 1}, material);
  }

  /// A closed cube around the origin, with `side` blocks of air each way.
  void addRoom(std::int64_t side, const Material& material) {
    const std::int64_t low = -side / 2;
    const std::int64_t high = low + side - 1;
    fill({low - 1, low - 1, low - 1}, {high + 1, high + 1, high + 1}, material);
    fill({low, low, low}, {high, high, high}, materials::kAir);
  }

  /// Sees later changes too, so the world must outlive it.
  [[nodiscard]] BlockLookup lookup() {
    return [this](std::int64_t x, std::int64_t y, std::int64_t z) {
      ++lookups;
      for (const auto& [from, to, material] : boxes_) {
        if (x >= from[0] && x <= to[0] && y >= from[1] && y <= to[1] && z >= from[2] &&
            z <= to[2]) {
          return material;
        }
      }
      return materials::kAir;
    };
  }

  int lookups = 0;

 private:
  struct Box {
    Corner from;
    Corner to;
    Material material;
  };

  std::vector<Box> boxes_;
};

/// A stone shell around the origin, so thin that its blocks meet only at their edges.
[[nodiscard]] inline Material thinShell(std::int64_t x, std::int64_t y, std::int64_t z) {
  return std::abs(x) + std::abs(y) + std::abs(z) == 4 ? materials::kStone : materials::kAir;
}

/// Eyring's formula for the decay time of a closed cube.
[[nodiscard]] inline double eyringSeconds(double side, double absorption) {
  return 0.161 * side * side * side / (-6 * side * side * std::log(1 - absorption));
}

}  // namespace earshot::test
