#pragma once

#include <cstdint>

#include "render/renderer.hpp"

namespace earshot {

/// The mixer's outputs. Alone, it uses only the first three.
enum Plane : std::uint8_t {
  kLeft,
  kRight,
  kReverbSend,
  kFrontLeft,
  kFrontRight,
  kFrontCentre,
  kBackLeft,
  kBackRight,
  kSideLeft,
  kSideRight,
  kPlaneCount,
};

/// Where positional sounds go.
enum class Speakers : std::uint8_t {
  stereo,    ///< Left and right, at constant power.
  bed,       ///< A 7.1 bed that OpenAL pans.
  wide_bed,  ///< The same on OpenAL Soft 1.19.1, which pans the front corners fully to the sides.
  hrtf_bed,  ///< A 7.1 bed that OpenAL filters for headphones.
};

/// A voice's share of the planes. A stereo voice sends its left to the first, its right to the
/// second, and both to the reverb.
struct Route {
  std::array<float, 2> gains{};
  float reverb_gain = 0;
  std::array<Plane, 2> planes{kLeft, kRight};
};

void route(const Placement& placement, int channels, Speakers speakers, Route& result);

}  // namespace earshot
