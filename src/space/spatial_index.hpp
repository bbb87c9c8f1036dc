#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/chain.hpp"
#include "earshot/vec3.hpp"

namespace earshot {

/// Finds the nodes whose range may reach a point. Each node lies in a grid whose cells are at
/// least as wide as its range, so 27 cells a grid hold all that can be heard. Cells are hashed
/// into buckets, and an empty one costs nothing.
///
/// A Node has `ChainLink<Node> in_cell` and `std::uint32_t cell`.
template <class Node>
class SpatialIndex {
 public:
  /// The range may be infinite.
  void insert(Node& node, const Vec3& position, float range) {
    if (++count_ > 8 * buckets_.size()) grow();
    node.cell = cellOf(position, range);
    ++grid_counts_[gridOf(node.cell)];
    chainOf(node.cell).append(node);
  }

  void remove(Node& node) {
    --count_;
    --grid_counts_[gridOf(node.cell)];
    chainOf(node.cell).remove(node);
  }

  void move(Node& node, const Vec3& position, float range) {
    if (cellOf(position, range) == node.cell) return;
    remove(node);
    insert(node, position, range);
  }

  /// Visits once each node in range of the point, and some that are not.
  template <class Visit>
  void forEachNear(const Vec3& point, Visit&& visit) const {
    unbounded_.forEach(visit);
    for (std::uint32_t grid = 0; grid < kUnbounded; ++grid) {
      if (grid_counts_[grid] == 0) continue;
      const Coordinates centre = coordinatesOf(point, grid);
      for (std::int64_t i = 0; i < 27; ++i) {
        const std::uint32_t cell =
            hash({centre[0] + i % 3 - 1, centre[1] + i / 3 % 3 - 1, centre[2] + i / 9 - 1}, grid);
        buckets_[bucketOf(cell)].forEach([&](Node& node) {
          if (node.cell == cell) visit(node);
        });
      }
    }
  }

 private:
  using Bucket = Chain<Node, &Node::in_cell>;
  using Coordinates = std::array<std::int64_t, 3>;

  // A cell's low bits number its grid, whose cells are 2^grid nodes wide.
  static constexpr std::uint32_t kGridBits = 5;
  static constexpr std::uint32_t kUnbounded = (1 << kGridBits) - 1;

  static std::uint32_t gridOf(std::uint32_t cell) { return cell & kUnbounded; }

  static Coordinates coordinatesOf(const Vec3& point, std::uint32_t grid) {
    const auto along = [&](double axis) {
      return static_cast<std::int64_t>(std::floor(axis)) >> grid;
    };
    return {along(point.x), along(point.y), along(point.z)};
  }

  // Linear, so that whether two neighbours collide does not depend on where they are: none do.
  static std::uint32_t hash(const Coordinates& at, std::uint32_t grid) {
    const std::uint64_t mixed = static_cast<std::uint64_t>(at[0]) * 0x9E3779B97F4A7C15 +
                                static_cast<std::uint64_t>(at[1]) * 0xC2B2AE3D27D4EB4F +
                                static_cast<std::uint64_t>(at[2]) * 0x165667B19E3779F9;
    return (static_cast<std::uint32_t>(mixed >> 32) & ~kUnbounded) | grid;
  }

  static std::uint32_t cellOf(const Vec3& position, float range) {
    if (range > 0x1p30F) return kUnbounded;
    const auto width = static_cast<std::uint32_t>(std::ceil(std::max(range, 1.0F)));
    const auto grid = static_cast<std::uint32_t>(std::bit_width(width - 1));
    return hash(coordinatesOf(position, grid), grid);
  }

  [[nodiscard]] std::size_t bucketOf(std::uint32_t cell) const {
    return static_cast<std::size_t>((std::uint64_t{cell} * buckets_.size()) >> 32);
  }

  Bucket& chainOf(std::uint32_t cell) {
    return cell == kUnbounded ? unbounded_ : buckets_[bucketOf(cell)];
  }

  // In large steps, as it visits every node in an order that the cache cannot foresee.
  void grow() {
    for (Bucket& old : std::exchange(buckets_, std::vector<Bucket>(8 * buckets_.size()))) {
      while (Node* node = old.first()) {
        old.remove(*node);
        chainOf(node->cell).append(*node);
      }
    }
  }

  std::vector<Bucket> buckets_ = std::vector<Bucket>(256);
  Bucket unbounded_;
  std::array<std::size_t, kUnbounded + 1> grid_counts_{};
  std::size_t count_ = 0;
};

}  // namespace earshot
