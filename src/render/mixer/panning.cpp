#include "render/mixer/panning.hpp"

namespace earshot {
namespace {

/// The arcsine in degrees, of 0 to 1, within a third of a degree.
float sideDegrees(float sine) { return 90 - std::sqrt(1 - sine) * (89.7F - 9.7F * sine); }

// A sound is placed at the azimuth that is as far to the side as it is, so that one overhead lands
// in the centre, as it does on a source of its own.
void routeToBed(const Direction& direction, float gain, Speakers speakers, Route& result) {
  const bool is_right = direction.x >= 0;
  const bool is_ahead = direction.z >= 0;
  const float side = std::min(1.0F, std::abs(direction.x));
  const float degrees = std::max(0.0F, sideDegrees(side));
  Plane corner =
      is_ahead ? (is_right ? kFrontRight : kFrontLeft) : (is_right ? kBackRight : kBackLeft);
  Plane neighbour = is_right ? kSideRight : kSideLeft;
  float share = (degrees - 30) / 60;
  if (is_ahead && speakers == Speakers::wide_bed) {
    corner = kFrontCentre;
    share = std::min(1.0F, side * (1.5F - 0.4F * side * side));
  } else if (degrees < 30) {
    neighbour = is_ahead ? kFrontCentre : (is_right ? kBackLeft : kBackRight);
    share = (30 - degrees) / (is_ahead ? 30.0F : 60.0F);
  }

  float level = 1;
  if (speakers == Speakers::hrtf_bed) {
    // Two channels' filters add in phase for low notes, but high ones lose up to 4.5 dB. This
    // centres the error for the sounds of real games.
    level += 0.9F * share * (1 - share);
  } else {
    // OpenAL plays the front louder than the back, and overhead between them.
    const float height = std::sqrt(std::max(0.0F, 1 - side * side)) - std::abs(direction.z);
    level += height * (is_ahead ? -0.16F : 0.2F);
  }
  result.gains = {gain * level * (1 - share), gain * level * share};
  result.planes = {corner, neighbour};
}

}  // namespace

void route(const Placement& placement, int channels, Speakers speakers, Route& result) {
  const float gain = placement.gain;
  result.planes = {kLeft, kRight};
  result.reverb_gain = placement.has_reverb ? gain : 0;
  if (!placement.is_positional) {
    // A source plays such a sound as two channels, and sends both to the reverb.
    result.gains.fill(channels == 1 ? kCentreGain * gain : gain);
    if (channels == 1) result.reverb_gain *= 2 * kCentreGain;
  } else if (speakers == Speakers::stereo) {
    const float side = std::clamp(placement.direction.x, -1.0F, 1.0F);
    result.gains = {std::sqrt(0.5F - 0.5F * side) * gain, std::sqrt(0.5F + 0.5F * side) * gain};
  } else {
    routeToBed(placement.direction, gain, speakers, result);
  }
}

}  // namespace earshot
