#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "base/material_palette.hpp"

namespace earshot::cli {

using Block = std::array<std::int64_t, 3>;

/// A world of air with boxes painted over it. A box costs the same whatever its size, because it
/// is only painted into the chunks that are asked about, and a chunk looks only at boxes near it.
class BlockWorld {
 public:
  static constexpr std::size_t kMaxBoxes = 65535;
  /// Of a chunk.
  static constexpr std::int64_t kSide = 16;

  /// Fills the box between two opposite corners, both included. Throws past `kMaxBoxes`.
  void fill(const Block& corner, const Block& opposite, const Material& material);
  /// The blocks of the chunk with this corner, X fastest, then Y, then Z; or one, if all are alike.
  [[nodiscard]] std::vector<BlockId> idsOf(const Block& origin, MaterialPalette& palette);
  [[nodiscard]] std::size_t boxCount() const { return boxes_.size() - 1; }
  /// Whether any but the first `boxes` boxes has touched the chunk.
  [[nodiscard]] bool hasChanged(const Block& origin, std::size_t boxes);

 private:
  static constexpr std::size_t kMaxChunks = 4096;

  struct Box {
    Block low;
    Block high;
    Material material;
  };
  struct Chunk {
    std::size_t boxes_painted = 1;
    std::size_t newest_box = 0;
    std::array<std::uint16_t, kSide * kSide * kSide> boxes{};  ///< The topmost at each block.
  };
  struct BlockHash {
    std::size_t operator()(const Block& block) const;
  };

  /// For each tile of space, the boxes that touch it, oldest first.
  using Grid = std::unordered_map<Block, std::vector<std::uint16_t>, BlockHash>;

  static std::size_t cell(std::int64_t x, std::int64_t y, std::int64_t z);
  [[nodiscard]] const Chunk& chunkAt(const Block& origin);
  void paintNewBoxes(Chunk& chunk, const Block& origin) const;
  /// Returns whether the box covers the whole chunk.
  bool paint(std::uint16_t index, Chunk& chunk, const Block& origin) const;

  std::vector<Box> boxes_{Box{}};  ///< The first stands for the air.
  /// By the size of their tiles. A box is in the finest grid whose tiles are as large as it is.
  std::map<Block, Grid> grids_;
  std::unordered_map<Block, Chunk, BlockHash> chunks_;
};

}  // namespace earshot::cli
