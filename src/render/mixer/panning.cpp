#include "render/mixer/panning.hpp"

namespace earshot {

// OpenAL spreads the front half to 1.5 times its azimuth, up to the sides, and then decodes the
// direction as first-order ambisonics.
void panToStereo(const Direction& direction, float gain, Route& route) {
  const float across = std::abs(direction.x);
  const float radius = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  // With the cosine of half the azimuth, these are the sum formulas for 1.5 times it.
  const float ahead = std::max(direction.z, 0.5F * radius);
  const float scale = 1 / std::sqrt(2 * radius * (radius + ahead) + 1e-20F);
  const float spread_across = std::min(across, 0.8660254F * radius) * (radius + 2 * ahead) * scale;
  const float spread_ahead = (radius + ahead) * (2 * ahead - radius) * scale;

  const bool is_ahead = direction.z > 0;
  const float side = std::copysign(is_ahead ? spread_across : across, direction.x);
  const float front = is_ahead ? spread_ahead : direction.z;
  const float middle = gain * (1 + kCrossfeed) * (0.5F + (kUnmixedCentreGain - 0.5F) * front);
  const float lean = gain * (1 - kCrossfeed) * 0.5F * side;
  route.add(kLeftPlane, middle - lean);
  route.add(kRightPlane, middle + lean);
}

}  // namespace earshot
