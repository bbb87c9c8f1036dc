#include "space/air_grid.hpp"

namespace earshot {
namespace {

constexpr Block kSize = GridFrame::kSize;

/// Calls `visit(offset)` with the first cell of each row of a box, whose end is not in it.
template <class Visit>
void forEachRow(const Block& from, const Block& to, Visit&& visit) {
  for (std::int64_t y = from[1]; y < to[1]; ++y) {
    for (std::int64_t z = from[2]; z < to[2]; ++z) visit(Block{from[0], y, z});
  }
}

std::int32_t cellAt(const Block& offset) { return GridFrame().cellOf(offset); }

}  // namespace

bool AirGrid::isCentredOn(const Block& listener) const {
  return !closed_.empty() &&
         frame_.contains(
             {listener[0] - kReach[0], listener[1] - kReach[1], listener[2] - kReach[2]}) &&
         frame_.contains(
             {listener[0] + kReach[0], listener[1] + kReach[1], listener[2] + kReach[2]});
}

void AirGrid::rebuild(const Terrain& terrain, const Block& listener) {
  closed_.resize(GridFrame::kCells);
  exits_.resize(GridFrame::kCells);
  Block first{};
  for (std::size_t axis = 0; axis < 3; ++axis)
    first[axis] = (listener[axis] + kBrickSide / 2 - kSize[axis] / 2) >> kBrickBits;
  frame_.origin = cornerOf(first);
  highest_ = frame_.origin[1];
  forEachRow({}, GridFrame::kBricks, [&](const Block& row) {
    for (std::int64_t x = 0; x < GridFrame::kBricks[0]; ++x)
      paint(terrain, {first[0] + x, first[1] + row[1], first[2] + row[2]});
  });
  closeBorder({}, kSize);
  findExits({}, kSize);
}

void AirGrid::refresh(const Terrain& terrain, const Block& brick, const OnChange& on_change) {
  const Block corner = cornerOf(brick);
  if (closed_.empty() || !frame_.contains({corner[0] + 1, corner[1] + 1, corner[2] + 1})) return;
  const Block from{corner[0] - frame_.origin[0], corner[1] - frame_.origin[1],
                   corner[2] - frame_.origin[2]};
  const Block to{from[0] + kBrickSide, from[1] + kBrickSide, from[2] + kBrickSide};
  Brick before{};
  auto* kept = before.data();
  forEachRow(from, to, [&](const Block& row) {
    kept = std::copy_n(closed_.data() + cellAt(row), kBrickSide, kept);
  });
  paint(terrain, brick);
  closeBorder(from, to);
  findExits({from[0] - 1, from[1] - 1, from[2] - 1}, {to[0] + 1, to[1] + 1, to[2] + 1});

  kept = before.data();
  forEachRow(from, to, [&](const Block& row) {
    for (std::int32_t cell = cellAt(row); cell < cellAt(row) + kBrickSide; ++cell, ++kept) {
      if (*kept != closed_[static_cast<std::size_t>(cell)]) on_change(frame_.blockOf(cell), *kept);
    }
  });
}

void AirGrid::paint(const Terrain& terrain, const Block& brick) {
  const Brick& ids = terrain.map.brickAt(brick);
  const Block corner = cornerOf(brick);
  std::uint8_t* const first = closed_.data() + frame_.cellOf(corner);
  const bool is_uniform = terrain.map.isUniform(ids);
  const auto closedFacesOf = [&](BlockId id) { return terrain.kindOf(id).closed_faces; };
  forEachRow({}, {kBrickSide, kBrickSide, kBrickSide}, [&](const Block& row) {
    const BlockId* from = ids.data() + (row[2] * kBrickSide + row[1]) * kBrickSide;
    std::uint8_t* to = first + cellAt(row);
    is_uniform ? std::fill_n(to, kBrickSide, closedFacesOf(ids[0]))
               : std::transform(from, from + kBrickSide, to, closedFacesOf);
    if (corner[1] + row[1] <= highest_) return;
    const auto isObstacle = [&](BlockId id) {
      return closedFacesOf(id) != 0 && terrain.kindOf(id).type != BlockKind::Type::unknown;
    };
    if (std::any_of(from, from + (is_uniform ? 1 : kBrickSide), isObstacle))
      highest_ = corner[1] + row[1];
  });
}

void AirGrid::closeBorder(const Block& from, const Block& to) {
  forEachRow(from, to, [&](const Block& row) {
    std::uint8_t* cells = closed_.data() + cellAt({0, row[1], row[2]});
    cells[0] = cells[kSize[0] - 1] = kAllFaces;
    if (row[1] % (kSize[1] - 1) == 0 || row[2] % (kSize[2] - 1) == 0)
      std::fill(cells + from[0], cells + to[0], kAllFaces);
  });
}

// A face is an exit unless this cell or its neighbour closes it.
void AirGrid::findExits(const Block& from, const Block& to) {
  const auto inside = [](const Block& offset) {
    Block held{};
    for (std::size_t axis = 0; axis < 3; ++axis)
      held[axis] = std::clamp<std::int64_t>(offset[axis], 1, kSize[axis] - 1);
    return held;
  };
  const std::int64_t count = inside(to)[0] - inside(from)[0];
  forEachRow(inside(from), inside(to), [&](const Block& row) {
    const std::uint8_t* closed = closed_.data() + cellAt(row);
    std::array<std::uint8_t, kSize[0]> exits;
    for (std::int64_t x = 0; x < count; ++x) {
      const int before = (closed[x - 1] & faces::kPlusX) |
                         (closed[x - GridFrame::kLayer] & faces::kPlusY) |
                         (closed[x - GridFrame::kRow] & faces::kPlusZ);
      const int after = (closed[x + 1] & faces::kMinusX) |
                        (closed[x + GridFrame::kLayer] & faces::kMinusY) |
                        (closed[x + GridFrame::kRow] & faces::kMinusZ);
      exits[static_cast<std::size_t>(x)] =
          static_cast<std::uint8_t>(~(closed[x] | before >> 1 | after << 1) & kAllFaces);
    }
    std::copy_n(exits.begin(), count, exits_.begin() + cellAt(row));
  });
}

}  // namespace earshot
