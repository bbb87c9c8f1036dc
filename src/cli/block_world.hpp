#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "earshot/acoustics.hpp"

namespace earshot::cli {

using Block = std::array<std::int64_t, 3>;

/// A world of air with boxes painted over it. A box costs the same whatever its size, because it
/// is only painted into the chunks that are asked about.
class BlockWorld {
 public:
  static constexpr std::size_t kMaxBoxes = 65535;

  /// Fills the box between two opposite corners, both included. Throws past `kMaxBoxes`.
  void fill(const Block& corner, const Block& opposite, const Material& material);
  [[nodiscard]] Material at(const Block& block);
  /// For `setBlockLookup`. The world must outlive its use.
  [[nodiscard]] BlockLookup lookup();

 private:
  static constexpr std::int64_t kSide = 16;
  static constexpr std::size_t kMaxChunks = 8192;

  struct Box {
    Block low;
    Block high;
    Material material;
  };
  struct Chunk {
    std::size_t boxes_painted = 1;
    std::array<std::uint16_t, kSide * kSide * kSide> boxes{};  ///< The topmost at each block.
  };
  struct BlockHash {
    std::size_t operator()(const Block& block) const;
  };

  static std::size_t cell(std::int64_t x, std::int64_t y, std::int64_t z);
  void paintNextBox(Chunk& chunk, const Block& origin) const;

  std::vector<Box> boxes_{Box{}};  ///< The first stands for the air.
  std::unordered_map<Block, Chunk, BlockHash> chunks_;
};

}  // namespace earshot::cli
