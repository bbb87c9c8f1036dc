#pragma once

#include "render/mixer/planes.hpp"
#include "space/listener.hpp"

namespace earshot {

/// A mono sound without a position has this gain in each ear, as has one straight ahead.
inline constexpr float kCentreGain = 0.70710678F;

/// OpenAL's stereo gives a sound straight ahead this gain in each ear, and one at the side nothing
/// in the far ear, which no real sound does. So each ear also gets a share of the other, 14.6 dB
/// down, which brings the centre to kCentreGain.
inline constexpr float kUnmixedCentreGain = 0.5956621F;
inline constexpr float kCrossfeed = kCentreGain / kUnmixedCentreGain - 1;

/// The planes that a voice goes to.
struct Route {
  static constexpr std::size_t kMaxSends = 5;

  struct Destination {
    Plane plane = 0;
    std::uint16_t channel = 0;  ///< Of the sound.

    friend bool operator==(const Destination&, const Destination&) = default;
  };

  void add(Plane plane, float gain, int channel = 0) {
    destinations[count] = {plane, static_cast<std::uint16_t>(channel)};
    gains[count++] = gain;
  }

  std::array<Destination, kMaxSends> destinations{};
  std::array<float, kMaxSends> gains{};
  std::uint32_t count = 0;
};

/// Sends a mono voice to the left and right planes, just as OpenAL and the crossfeed would.
void panToStereo(const Direction& direction, float gain, Route& route);

/// How far a simple pan goes to one side. It is short of 1, as the far side always gets a little.
inline constexpr float kWidestSide = 0.93F;

/// The left and right gains of that simple pan, which come to a power of 2.
[[nodiscard]] inline std::array<float, 2> sideGainsOf(const Direction& direction) {
  const float side = kWidestSide * direction.x;
  return {std::sqrt(1 - side), std::sqrt(1 + side)};
}

/// The angle of the point (x, y) from the x axis towards y, in turns from -0.5 to 0.5. It is right
/// within a quarter of a degree, and several times as quick as `std::atan2`.
[[nodiscard]] inline float turnsOf(float x, float y) {
  const float along = std::abs(x);
  const float across = std::abs(y);
  const float ratio = std::min(along, across) / std::max({along, across, 1e-20F});
  const float in_octant = ratio * (0.125F + 0.04345F * (1 - ratio));
  const float in_quadrant = 0.125F + std::copysign(0.125F - in_octant, across - along);
  return std::copysign(0.25F - std::copysign(0.25F - in_quadrant, x), y);
}

}  // namespace earshot
