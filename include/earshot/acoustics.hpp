#pragma once

#include <cstdint>
#include <functional>

namespace earshot {

/// The faces of a block, to be joined with `|`.
namespace faces {
inline constexpr std::uint8_t kMinusX = 1, kPlusX = 2;
inline constexpr std::uint8_t kMinusY = 4, kPlusY = 8;
inline constexpr std::uint8_t kMinusZ = 16, kPlusZ = 32;
}  // namespace faces

/// What one block does to sound. The first three values are from 0 to 1.
struct Material {
  float transmission = 1;  ///< The gain of low notes after passing through one block.
  float treble = 1;        ///< The further gain at 5 kHz after passing through one block.
  float absorption = 0;    ///< The share of energy lost in a reflection.
  /// 0 fills the block. Otherwise it is thin, like a door: it closes these faces of an open cell.
  std::uint8_t faces = 0;

  friend bool operator==(const Material&, const Material&) = default;
};

/// Presets.
namespace materials {
inline constexpr Material kAir{};
inline constexpr Material kStone{0.5F, 0.15F, 0.05F};
inline constexpr Material kWood{0.65F, 0.3F, 0.2F};
inline constexpr Material kGlass{0.75F, 0.5F, 0.08F};
inline constexpr Material kWool{0.5F, 0.1F, 0.8F};
inline constexpr Material kWater{0.9F, 0.6F, 0.03F};
inline constexpr Material kSoil{0.45F, 0.12F, 0.4F};
inline constexpr Material kLeaves{0.98F, 0.92F, 0.5F};
inline constexpr Material kFence{0.96F, 0.9F, 0.2F};

/// A door, a pane or a slab: `thin(kWood, faces::kPlusZ)`.
[[nodiscard]] constexpr Material thin(Material material, int closed_faces) {
  material.faces = static_cast<std::uint8_t>(closed_faces);
  return material;
}
}  // namespace materials

/// Block (x, y, z) is centred on that position times `units_per_node`. Also the size of a box.
struct BlockPos {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t z = 0;

  friend bool operator==(const BlockPos&, const BlockPos&) = default;
};

/// A place in the table of `SoundManager::setMaterials`.
using BlockId = std::uint8_t;
/// Land that is not loaded. No sound comes from it or through it. A box that is filled with it
/// is unset again, and so becomes what `resetBlocks` chose.
inline constexpr BlockId kUnknownBlock = 255;

/// Says what is at a block.
using BlockLookup = std::function<Material(std::int64_t x, std::int64_t y, std::int64_t z)>;

/// What lies between a sound and the listener. Both values are from 0 to 1.
struct Occlusion {
  float gain = 1;
  float treble = 1;  ///< The further gain at 5 kHz.

  friend bool operator==(const Occlusion&, const Occlusion&) = default;
};

/// The echo of the listener's surroundings.
struct Reverb {
  float level = 0;              ///< 0 is dry; 1 is the most.
  float decay_seconds = 1;      ///< Time to fall by 60 dB: 0.1 to 20.
  float treble_decay = 0.8F;    ///< Decay time at 5 kHz over `decay_seconds`: 0.1 to 1.
  float delay_seconds = 0.01F;  ///< Before the echo sets in: 0 to 0.1.

  friend bool operator==(const Reverb&, const Reverb&) = default;
};

/// Presets for `SoundManager::setReverb`.
namespace reverbs {
inline constexpr Reverb kNone{};
inline constexpr Reverb kRoom{0.35F, 0.5F, 0.7F, 0.005F};
inline constexpr Reverb kHall{0.45F, 1.8F, 0.7F, 0.025F};
inline constexpr Reverb kCave{0.6F, 4, 0.8F, 0.04F};
}  // namespace reverbs

}  // namespace earshot
