#pragma once

#include <cmath>

#include "support/rig.hpp"

namespace earshot::test {

/// A rig with the sound "water", to loop on many blocks.
class River : public Rig {
 public:
  explicit River(Route route, const Config& config = {.limiter = false},
                 const Signal& water = noise(2, 0.1))
      : Rig(route, config) {
    load("water", water);
  }

  SoundHandle add(const Vec3& position) {
    return sound.playSoundAt({.name = "water", .loop = true}, position);
  }

  /// Four blocks wide, from X = 3, and a block below the origin.
  std::vector<SoundHandle> addStretch(int from_z, int to_z) {
    std::vector<SoundHandle> blocks;
    for (double z = from_z; z < to_z; ++z) {
      for (const double x : {3, 4, 5, 6}) blocks.push_back(add({x, -1, z}));
    }
    return blocks;
  }

  [[nodiscard]] std::size_t voices() const { return sound.stats().sources + sound.stats().crowd; }
};

/// Of both ears together.
[[nodiscard]] inline double levelDb(const Stereo& heard, double from_seconds = 0.2,
                                    double to_seconds = 0.7) {
  return decibels(std::hypot(rms(between(heard.left, from_seconds, to_seconds)),
                             rms(between(heard.right, from_seconds, to_seconds))));
}

/// Of one block of water, for a listener at the origin.
[[nodiscard]] inline double aloneDb(Route route, const Vec3& position,
                                    const Signal& water = noise(2, 0.1)) {
  River block(route, {.limiter = false}, water);
  block.add(position);
  return levelDb(block.render(0.7));
}

}  // namespace earshot::test
