#pragma once

#include <array>
#include <cstddef>

#include "base/random.hpp"
#include "earshot/acoustics.hpp"
#include "earshot/vec3.hpp"
#include "space/ray_walk.hpp"

namespace earshot {

/// Estimates the reverb around the listener from a fixed set of bouncing rays, recast a few at a
/// time. Each ray always bounces the same way, so the result is steady while nothing moves.
class RoomProbe {
 public:
  /// Recasts some rays, and subtracts the look-ups. A ray that runs out goes on in the next call.
  void probe(const BlockLookup& lookup, const Vec3& listener, int& lookups_left);
  [[nodiscard]] Reverb reverb() const;

 private:
  static constexpr std::size_t kRays = 128;

  /// What one ray met. Its first flight starts in mid-air, so is no fair sample of the room.
  struct Ray {
    bool cast = false;
    int hits = 0;
    bool escaped = false;
    float energy = 1;              ///< What is left of it.
    float later_absorption = 0;    ///< Summed over the hits after the first.
    float later_flight_nodes = 0;  ///< Likewise.
  };

  void launch(const Vec3& listener);
  void flyFrom(const Vec3& origin, const Vec3& direction);
  /// Moves the ray in flight by one block. Returns false when it is done.
  bool advance(const BlockLookup& lookup, int& lookups_left);
  void bounce();

  std::array<Ray, kRays> rays_{};
  std::size_t next_ray_ = 0;
  Ray flying_;
  Vec3 origin_;
  Vec3 direction_;
  RayWalk walk_;
  Random random_{0};
};

}  // namespace earshot
