#pragma once

#include "space/terrain.hpp"

namespace earshot {

/// What one bouncing ray has met. Its first flight starts in mid-air, so is no fair sample of a
/// room.
struct RoomRay {
  bool is_cast = false;
  bool has_escaped = false;
  int hits = 0;
  float energy = 1;                ///< What is left of it.
  float later_absorption = 0;      ///< Summed over the hits after the first.
  float later_flight_nodes = 0;    ///< Likewise.
  std::optional<Block> unknown{};  ///< Where it met land that is not loaded, and so escaped.
};

/// A quick and rough estimate of the reverb at a point.
[[nodiscard]] Reverb estimateRoom(const Terrain& terrain, const Vec3& point);

/// Estimates the reverb around the listener from a fixed set of rays, recast a few at a time. Each
/// ray always bounces the same way, so the result is steady while nothing moves.
class RoomProbe {
 public:
  static constexpr std::size_t kRays = 128;

  /// Recasts the oldest rays.
  void probe(const Terrain& terrain, const Vec3& listener, std::size_t count);
  [[nodiscard]] Reverb reverb() const;
  /// The share of the rays that do not escape.
  [[nodiscard]] float enclosure() const;
  [[nodiscard]] std::span<const RoomRay> rays() const { return rays_; }

 private:
  std::array<RoomRay, kRays> rays_{};
  std::size_t next_ray_ = 0;
};

}  // namespace earshot
