#include "decode/speakers.hpp"

#include <string>

#include "decode/unplayable.hpp"

namespace earshot {
namespace {

constexpr Speaker kL = kFrontLeft;
constexpr Speaker kR = kFrontRight;
constexpr Speaker kC = kCentre;
constexpr Speaker kSl = kSurroundLeft;
constexpr Speaker kSr = kSurroundRight;

}  // namespace

std::vector<Speaker> vorbisSpeakers(int channels) {
  if (channels == 1) return {kC};
  if (channels == 2) return {kL, kR};
  if (channels == 3) return {kL, kC, kR};
  if (channels == 4) return {kL, kR, kSl, kSr};
  if (channels == 5) return {kL, kC, kR, kSl, kSr};
  if (channels == 6) return {kL, kC, kR, kSl, kSr, kBassEffects};
  if (channels == 7) return {kL, kC, kR, kSl, kSr, kRearCentre, kBassEffects};
  if (channels == 8) return {kL, kC, kR, kSl, kSr, kSl, kSr, kBassEffects};
  throw Unplayable("has " + std::to_string(channels) + " channels; the limit is " +
                       std::to_string(kMaxFileChannels),
                   "export it as mono or stereo");
}

std::vector<Speaker> waveSpeakers(int channels) {
  if (channels == 3) return {kL, kR, kC};
  if (channels == 5) return {kL, kR, kC, kSl, kSr};
  if (channels == 6) return speakersOf(SpeakerLayout::surround_5_1);
  if (channels == 7) return {kL, kR, kC, kBassEffects, kRearCentre, kSl, kSr};
  if (channels == 8) return speakersOf(SpeakerLayout::surround_7_1);
  return vorbisSpeakers(channels);
}

}  // namespace earshot
