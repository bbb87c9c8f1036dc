#pragma once

#include "space/distance_field.hpp"

namespace earshot {

/// How much open sky is in reach by air.
struct Sky {
  static constexpr float kReachNodes = 24;

  float share = 0;                 ///< 1 in a field. Nearer sky counts for more.
  std::optional<Block> unknown{};  ///< A block overhead that is not loaded, and might hide the sky.
};

[[nodiscard]] Sky measureSky(const Terrain& terrain, const DistanceField& field);

}  // namespace earshot
