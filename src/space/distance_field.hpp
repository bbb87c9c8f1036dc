#pragma once

#include "space/air_grid.hpp"

namespace earshot {

/// The length of the shortest way through the air from one cell to all others.
///
/// It goes out breadth-first through open faces, so nothing leaks between blocks that meet at an
/// edge. But each cell's distance solves the eikonal equation from its neighbours, as in fast
/// marching, so that ways are straight at any angle. A cell that later proves too high is done
/// again.
class DistanceField {
 public:
  /// Starts a search of up to `reach_nodes`, which goes no higher than the grid's obstacles need.
  void begin(const AirGrid& grid, const Block& source, float reach_nodes);
  /// Does about this many cells more, and returns how many it did. The grid must not have moved.
  std::size_t advance(const AirGrid& grid, std::size_t max_cells);
  [[nodiscard]] bool isSearching() const { return front_size_ > 0; }

  [[nodiscard]] const Block& source() const { return source_; }
  [[nodiscard]] float reachNodes() const { return reach_nodes_; }
  /// Above this it is all open air, and was not searched.
  [[nodiscard]] std::int64_t top() const { return top_; }
  /// Empty where no way leads.
  [[nodiscard]] std::optional<float> distanceTo(const Block& block) const;
  /// For a block that is reached: how much longer its way is than it would be in empty air.
  [[nodiscard]] float detourTo(const Block& block) const;
  /// Likewise: the cells of its way, from there back to the source.
  void trace(const Block& block, std::vector<Block>& way) const;
  /// The bricks that the search has entered, with the least distance in each.
  void listBricks(std::vector<std::pair<float, Block>>& bricks) const;

 private:
  void advanceOneStep(const std::uint8_t* exits);

  GridFrame frame_;
  std::int32_t first_cell_ = 0;  ///< In the grid.
  Block source_{};
  float reach_nodes_ = 0;
  std::int64_t top_ = 0;
  std::vector<std::uint16_t> distances_;
  std::vector<std::int32_t> front_;
  std::vector<std::int32_t> next_front_;
  std::size_t front_size_ = 0;
};

}  // namespace earshot
