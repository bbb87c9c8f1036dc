#pragma once

#include <array>
#include <span>

#include "earshot/acoustics.hpp"

namespace earshot {

/// How much sound is lost, as minus the logarithm of a gain, so that losses add.
struct Loss {
  float bass = 0;
  float treble = 0;  ///< The whole loss at 5 kHz, which is never less than `bass`.

  void add(const Loss& other, float times = 1) {
    bass += times * other.bass;
    treble += times * other.treble;
  }
};

/// 100 dB: nothing is left.
inline constexpr float kTotalLoss = 11.6F;
inline constexpr std::uint8_t kAllFaces = 0x3F;

/// What a material is to a listener in a given medium.
struct BlockKind {
  enum class Type : std::uint8_t {
    open,    ///< The listener's own medium.
    porous,  ///< Leaves or a fence: sound finds its way through, and loses a little.
    thin,
    solid,
    unknown,
  };

  [[nodiscard]] bool isFilled() const { return type >= Type::solid; }

  Type type = Type::unknown;
  std::uint8_t closed_faces = kAllFaces;
  Loss per_block{};
  Loss at_least{};       ///< For a wall, however thin.
  float absorption = 1;  ///< The share of energy that it does not reflect.
};

/// The kind of each id.
class BlockKinds {
 public:
  BlockKinds() = default;
  /// Ids beyond the table are unknown.
  BlockKinds(std::span<const Material> materials, bool is_in_liquid);

  /// Whether a listener can be in it, and then hears through it as through air.
  [[nodiscard]] static bool isLiquid(const Material& material);
  [[nodiscard]] const BlockKind& operator[](BlockId id) const { return kinds_[id]; }

 private:
  std::array<BlockKind, 256> kinds_{};
};

}  // namespace earshot
