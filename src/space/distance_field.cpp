#include "space/distance_field.hpp"

namespace earshot {
namespace {

/// Distances are kept in this many units to a node.
constexpr unsigned kUnit = 128;
constexpr unsigned kUnreached = 0x7FFF;
/// Set on a cell that waits in the front, and on a neighbour behind a closed face. Unsigned, such a
/// value is higher than any distance, and signed it is lower; so it is neither used nor replaced.
constexpr unsigned kIgnored = 0x8000;
/// A neighbour that is more than this above a cell has a shorter way through it.
constexpr unsigned kMaxRise = kUnit + kUnit / 4;

/// For each set of exits, `kIgnored` for each face that is not among them.
constexpr auto kMasks = [] {
  std::array<std::array<unsigned, 8>, kAllFaces + 1> masks{};
  for (std::size_t exits = 0; exits < masks.size(); ++exits) {
    for (std::size_t face = 0; face < 6; ++face)
      masks[exits][face] = (exits >> face & 1) != 0 ? 0 : kIgnored;
  }
  return masks;
}();

/// For each set of faces, the steps through them, and in the last place their number.
constexpr auto kStepLists = [] {
  std::array<std::array<std::int32_t, 8>, kAllFaces + 1> lists{};
  for (std::size_t faces = 0; faces < lists.size(); ++faces) {
    for (std::size_t face = 0; face < 6; ++face) {
      if ((faces >> face & 1) != 0)
        lists[faces][static_cast<std::size_t>(lists[faces].back()++)] = GridFrame::kSteps[face];
    }
  }
  return lists;
}();

/// Solves the eikonal equation for one cell, from a table.
class Eikonal {
 public:
  Eikonal() {
    for (unsigned b = 0; b <= kUnit; ++b) {
      for (unsigned c = b; c <= kUnit; ++c) {
        const double two = (b + std::sqrt(2.0 * kUnit * kUnit - b * b)) / 2;
        const double sum = b + c;
        const double rise =
            two <= c
                ? two
                : (sum + std::sqrt(sum * sum - 3.0 * (b * b + c * c) + 3.0 * kUnit * kUnit)) / 3;
        rises_[b][c] = rises_[c][b] = static_cast<std::uint8_t>(std::lround(rise));
      }
    }
  }

  /// Takes the lower neighbour along each axis.
  [[nodiscard]] unsigned solve(unsigned x, unsigned y, unsigned z,
                               unsigned reach = kUnreached) const {
    const unsigned lower = std::min(x, y);
    const unsigned least = std::min(lower, z);
    const unsigned distance = least + rises_[std::min(std::max(x, y) - least, kUnit)]
                                            [std::min(std::max(lower, z) - least, kUnit)];
    return distance > reach ? kUnreached : distance;
  }

 private:
  std::array<std::array<std::uint8_t, kUnit + 1>, kUnit + 1> rises_{};
};

const Eikonal& eikonal() {
  static const Eikonal table;
  return table;
}

/// What the search finds in empty air. That is a little more than the true distance, off the axes.
unsigned distanceInEmptyAir(const Block& from, const Block& to) {
  constexpr std::size_t kWide = GridFrame::kSize[0] - AirGrid::kReach[0];
  constexpr std::size_t kHigh = GridFrame::kSize[1] - AirGrid::kReach[1];
  static const std::vector<std::uint16_t> table = [] {
    std::vector<std::uint16_t> cells(kWide * kWide * kHigh);
    for (std::size_t i = 1; i < cells.size(); ++i) {
      const auto before = [&](std::size_t stride, std::size_t count) {
        return i / stride % count > 0 ? cells[i - stride] : kUnreached;
      };
      cells[i] = static_cast<std::uint16_t>(
          eikonal().solve(before(1, kWide), before(kWide, kWide), before(kWide * kWide, kHigh)));
    }
    return cells;
  }();
  const auto apart = [&](std::size_t axis) {
    return static_cast<std::size_t>(std::abs(to[axis] - from[axis]));
  };
  return table[apart(0) + kWide * (apart(2) + kWide * apart(1))];
}

}  // namespace

void DistanceField::begin(const AirGrid& grid, const Block& source, float reach_nodes) {
  source_ = source;
  reach_nodes_ = reach_nodes;
  // It keeps only the layers that it can reach, from the floor of a brick.
  const std::int64_t beyond_reach = static_cast<std::int64_t>(reach_nodes) + 3;
  frame_ = grid.frame();
  top_ = std::min({std::max(grid.highestObstacle(), source[1]) + 2, source[1] + beyond_reach,
                   frame_.origin[1] + GridFrame::kSize[1] - 2});
  frame_.origin[1] = std::max(frame_.origin[1], (source[1] - beyond_reach) & -kBrickSide);
  first_cell_ = grid.frame().cellOf(frame_.origin);
  const auto cells = static_cast<std::size_t>((top_ + 2 - frame_.origin[1]) * GridFrame::kLayer);
  if (cells > distances_.capacity()) distances_ = std::vector<std::uint16_t>(cells);
  distances_.resize(cells);
  const auto ceiling = distances_.end() - GridFrame::kLayer;
  std::fill(distances_.begin(), ceiling, kUnreached);
  std::fill_n(ceiling, GridFrame::kLayer, kUnreached | kIgnored);

  const std::int32_t cell = frame_.cellOf(source);
  std::uint16_t* const at = distances_.data() + cell;
  *at = 0;
  front_.clear();
  for (std::size_t face = 0; face < 6; ++face) {
    if ((grid.exits()[first_cell_ + cell] >> face & 1) == 0) continue;
    at[GridFrame::kSteps[face]] |= kIgnored;
    front_.push_back(cell + GridFrame::kSteps[face]);
  }
  front_size_ = front_.size();
}

std::size_t DistanceField::advance(const AirGrid& grid, std::size_t max_cells) {
  std::size_t cells = 0;
  while (isSearching() && cells < max_cells) {
    cells += front_size_;
    advanceOneStep(grid.exits() + first_cell_);
  }
  return cells;
}

// Nearly all of the search's time goes here. It is in three passes, none with a branch that depends
// on the land or a load that must wait for a store, so the processor works on many cells at once.
void DistanceField::advanceOneStep(const std::uint8_t* exits) {
  constexpr std::size_t kBatch = 64;
  if (next_front_.size() < 6 * front_size_ + 8) next_front_.resize(6 * front_size_ + 8);
  const Eikonal& solver = eikonal();
  const auto reach = static_cast<unsigned>(reach_nodes_ * kUnit);
  std::uint16_t* const distances = distances_.data();
  std::int32_t* next = next_front_.data();
  for (std::size_t first = 0; first < front_size_; first += kBatch) {
    const auto batch = std::span(front_).subspan(first, std::min(kBatch, front_size_ - first));
    std::array<unsigned, kBatch> open;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      std::uint16_t* const at = distances + batch[i];
      const auto& mask = kMasks[open[i] = exits[batch[i]]];
      const auto lowerAlong = [&](std::size_t axis) {
        return std::min(at[GridFrame::kSteps[2 * axis]] | mask[2 * axis],
                        at[GridFrame::kSteps[2 * axis + 1]] | mask[2 * axis + 1]);
      };
      *at = static_cast<std::uint16_t>(
          solver.solve(lowerAlong(0), lowerAlong(1), lowerAlong(2), reach));
    }
    // A cell that a neighbour in this batch has just put back in the front spreads to none.
    for (std::size_t i = 0; i < batch.size(); ++i) {
      std::uint16_t* const at = distances + batch[i];
      const auto& mask = kMasks[open[i]];
      const auto highest = static_cast<int>(*at + kMaxRise);
      unsigned due = 0;
      for (std::size_t face = 0; face < 6; ++face) {
        const int neighbour = static_cast<std::int16_t>(at[GridFrame::kSteps[face]]);
        const unsigned flag = static_cast<unsigned>(highest - neighbour) >> 31 << 15 & ~mask[face];
        at[GridFrame::kSteps[face]] =
            static_cast<std::uint16_t>(static_cast<unsigned>(neighbour) | flag);
        due |= flag << face;
      }
      open[i] = due / kIgnored;
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const auto& steps = kStepLists[open[i]];
      const std::int32_t cell = batch[i];
      for (std::size_t k = 0; k < steps.size(); ++k) next[k] = cell + steps[k];
      next += steps.back();
    }
  }
  front_size_ = static_cast<std::size_t>(next - next_front_.data());
  front_.swap(next_front_);
}

std::optional<float> DistanceField::distanceTo(const Block& block) const {
  if (distances_.empty() || block[1] > top_ || !frame_.contains(block)) return std::nullopt;
  const unsigned distance = distances_[static_cast<std::size_t>(frame_.cellOf(block))];
  if (distance >= kUnreached) return std::nullopt;
  return static_cast<float>(distance) / kUnit;
}

float DistanceField::detourTo(const Block& block) const {
  return std::max(
      0.0F, *distanceTo(block) - static_cast<float>(distanceInEmptyAir(source_, block)) / kUnit);
}

// Each step goes along the axis that the slope has been owed the most, as in drawing a line.
void DistanceField::trace(const Block& block, std::vector<Block>& way) const {
  way.assign(1, block);
  std::array<int, 3> owed{};
  for (const std::uint16_t* at = distances_.data() + frame_.cellOf(block); *at > 0;) {
    std::size_t best = GridFrame::kSteps.size();
    int total = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      // A greater fall is across a thin wall.
      const auto fallTo = [&](std::size_t face) {
        const int fall = *at - at[GridFrame::kSteps[face]];
        return fall > static_cast<int>(kMaxRise) ? 0 : fall;
      };
      const std::size_t face = 2 * axis + (fallTo(2 * axis + 1) > fallTo(2 * axis) ? 1 : 0);
      const int fall = std::max(0, fallTo(face));
      owed[axis] = fall > 0 ? owed[axis] + fall : 0;
      total += fall;
      if (fall > 0 && (best == GridFrame::kSteps.size() || owed[axis] > owed[best / 2]))
        best = face;
    }
    if (total == 0) return;
    owed[best / 2] -= total;
    at += GridFrame::kSteps[best];
    way.push_back(beyond(way.back(), best));
  }
}

void DistanceField::listBricks(std::vector<std::pair<float, Block>>& bricks) const {
  bricks.clear();
  if (distances_.empty()) return;
  const std::int64_t layers = top_ + 1 - frame_.origin[1];
  for (std::int64_t y = 0; y < layers; y += kBrickSide) {
    for (std::int64_t z = 0; z < GridFrame::kSize[2]; z += kBrickSide) {
      std::array<std::int16_t, GridFrame::kRow> least;
      least.fill(kUnreached);
      for (std::int64_t i = 0; i < kBrickSide * std::min(kBrickSide, layers - y); ++i) {
        const std::uint16_t* row =
            distances_.data() + GridFrame().cellOf({0, y + i / kBrickSide, z + i % kBrickSide});
        for (std::size_t x = 0; x < least.size(); ++x)
          least[x] = std::min(least[x], static_cast<std::int16_t>(row[x]));
      }
      for (std::int64_t x = 0; x < GridFrame::kRow; x += kBrickSide) {
        const int distance = *std::min_element(least.data() + x, least.data() + x + kBrickSide);
        if (distance == kUnreached) continue;
        bricks.emplace_back(static_cast<float>(distance) / kUnit,
                            brickOf(frame_.blockOf(GridFrame().cellOf({x, y, z}))));
      }
    }
  }
}

}  // namespace earshot
