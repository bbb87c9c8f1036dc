#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "earshot/acoustics.hpp"

namespace earshot::web {

/// A copy of a box of the game's world, because the worklet cannot call a function of the page.
/// All around it is air.
struct BlockGrid {
  using Block = std::array<std::int64_t, 3>;

  Block origin{};
  Block size{};
  std::vector<Material> palette{};
  std::string cells{};  ///< Indices into the palette. X runs fastest, then Z, then Y.

  /// Null outside the box.
  [[nodiscard]] char* cell(const Block& block) {
    std::int64_t index = 0;
    for (const std::size_t axis : {1U, 2U, 0U}) {
      const std::int64_t offset = block[axis] - origin[axis];
      if (offset < 0 || offset >= size[axis]) return nullptr;
      index = index * size[axis] + offset;
    }
    return index < std::ssize(cells) ? &cells[static_cast<std::size_t>(index)] : nullptr;
  }

  [[nodiscard]] Material at(const Block& block) {
    const char* found = cell(block);
    const std::size_t kind = found ? static_cast<unsigned char>(*found) : palette.size();
    return kind < palette.size() ? palette[kind] : materials::kAir;
  }
};

}  // namespace earshot::web
