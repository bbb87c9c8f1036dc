#pragma once

#include <functional>

#include "space/terrain.hpp"

namespace earshot {

/// A box of cells about the listener, and their numbers: X fastest, then Z, then Y.
struct GridFrame {
  static constexpr Block kSize{128, 80, 128};
  static constexpr Block kBricks{kSize[0] / kBrickSide, kSize[1] / kBrickSide,
                                 kSize[2] / kBrickSide};
  static constexpr std::int32_t kRow = kSize[0];
  /// Padded, as cells above one another would otherwise compete for one place in the cache.
  static constexpr std::int32_t kLayer = kSize[0] * kSize[2] + 416;
  static constexpr std::int32_t kCells = kLayer * kSize[1];
  /// From a cell's number to that of its neighbour beyond each face.
  static constexpr std::array<std::int32_t, 6> kSteps{-1, 1, -kLayer, kLayer, -kRow, kRow};

  /// The outermost cells do not count. They are always closed.
  [[nodiscard]] bool contains(const Block& block) const {
    const auto within = [&](std::size_t axis) {
      return block[axis] > origin[axis] && block[axis] < origin[axis] + kSize[axis] - 1;
    };
    return within(0) && within(1) && within(2);
  }
  [[nodiscard]] std::int32_t cellOf(const Block& block) const {
    return static_cast<std::int32_t>(block[0] - origin[0] + (block[2] - origin[2]) * kRow +
                                     (block[1] - origin[1]) * kLayer);
  }
  [[nodiscard]] Block blockOf(std::int32_t cell) const {
    return {origin[0] + cell % kLayer % kRow, origin[1] + cell / kLayer,
            origin[2] + cell % kLayer / kRow};
  }

  Block origin{};  ///< The corner of a brick.
};

/// For each cell about the listener, the faces through which sound can leave it.
class AirGrid {
 public:
  /// Gets a cell whose closed faces have changed, and what they were.
  using OnChange = std::function<void(const Block& block, std::uint8_t were_closed)>;
  /// It reaches at least this far from a listener for whom it `isCentredOn`.
  static constexpr Block kReach{55, 31, 55};

  [[nodiscard]] bool isCentredOn(const Block& listener) const;
  void rebuild(const Terrain& terrain, const Block& listener);
  /// Call for a brick that has changed.
  void refresh(const Terrain& terrain, const Block& brick, const OnChange& on_change);

  [[nodiscard]] const GridFrame& frame() const { return frame_; }
  [[nodiscard]] const std::uint8_t* exits() const { return exits_.data(); }
  [[nodiscard]] std::uint8_t closedFaces(const Block& block) const {
    return frame_.contains(block) ? closed_[static_cast<std::size_t>(frame_.cellOf(block))]
                                  : kAllFaces;
  }
  /// No known obstacle lies above this height.
  [[nodiscard]] std::int64_t highestObstacle() const { return highest_; }

 private:
  void paint(const Terrain& terrain, const Block& brick);
  void closeBorder(const Block& from, const Block& to);
  void findExits(const Block& from, const Block& to);

  GridFrame frame_;
  std::vector<std::uint8_t> closed_;
  std::vector<std::uint8_t> exits_;
  std::int64_t highest_ = 0;
};

}  // namespace earshot
