#pragma once

#include <cstddef>
#include <optional>

#include "earshot/acoustics.hpp"
#include "space/ray_walk.hpp"

namespace earshot {

/// How much sound is lost, as minus the logarithm of a gain, so that losses add.
struct Loss {
  float bass = 0;
  float treble = 0;  ///< The whole loss at 5 kHz, which is never less than `bass`.
};

/// About 80 dB: nothing more is worth tracing.
inline constexpr float kTotalLoss = 9.2F;

/// The blocks between a listener and a sound, of which only so many may be looked up. The two
/// blocks that hold the listener and the sound count as air.
class BlocksBetween {
 public:
  BlocksBetween(const BlockLookup& lookup, const Block& listener, const Block& sound, int lookups)
      : lookup_(lookup), listener_(listener), sound_(sound), lookups_left_(lookups) {}

  [[nodiscard]] Material at(const Block& block) {
    const auto is = [&](const Block& b) {
      return block[0] == b[0] && block[1] == b[1] && block[2] == b[2];
    };
    return is(listener_) || is(sound_) ? materials::kAir : reallyAt(block);
  }

  /// Also sees the two blocks at the ends. What cannot be looked up any more stops all sound.
  [[nodiscard]] Material reallyAt(const Block& block) {
    if (lookups_left_ <= 0) return {0, 0, 1};
    --lookups_left_;
    return lookup_(block[0], block[1], block[2]);
  }

  [[nodiscard]] int lookupsLeft() const { return lookups_left_; }

 private:
  const BlockLookup& lookup_;
  Block listener_;
  Block sound_;
  int lookups_left_;
};

/// The first unbroken run of solid blocks on a path.
struct Wall {
  Vec3 point{};  ///< Where the path strikes it.
  Block first{};
  Block last{};
  std::size_t axis = 0;  ///< Square to the face that was struck.
  int sign = 1;          ///< Which way along `axis` leads into it.
};

/// Adds up what the blocks take from a sound along a path of straight legs.
class PathLoss {
 public:
  /// Tracing stops early once both bands have lost as much as `enough`.
  PathLoss(BlocksBetween& blocks, const Vec3& start, const Loss& enough)
      : blocks_(blocks), position_(start), enough_(enough) {}

  /// The most look-ups that one leg takes.
  [[nodiscard]] static int maxLookups(const Vec3& from, const Vec3& to);

  void extendTo(const Vec3& end);
  [[nodiscard]] Loss total() const;
  [[nodiscard]] const std::optional<Wall>& firstWall() const { return first_wall_; }

 private:
  void walkTo(const Vec3& end);
  void sampleTo(const Vec3& end);
  void enterSolid(const Material& material, double thickness);
  void leaveSolid();
  [[nodiscard]] bool hasLostEnough() const;

  BlocksBetween& blocks_;
  Vec3 position_;
  Loss enough_;
  Loss earlier_walls_;
  Loss this_wall_;
  Loss densest_block_;  ///< Of this wall, which counts as at least one block thick.
  bool in_solid_ = false;
  std::optional<Wall> first_wall_;
  bool past_first_wall_ = false;
  Material last_material_;  ///< Walls are mostly of one kind, and logarithms are slow.
  Loss last_material_loss_;
};

}  // namespace earshot
