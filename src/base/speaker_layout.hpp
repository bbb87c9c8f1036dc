#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "earshot/config.hpp"

namespace earshot {

/// How much of one channel goes to each ear.
struct Speaker {
  float left = 0;
  float right = 0;
};

// The usual mix-down: centre and surrounds at -3 dB, and no bass-effects channel.
inline constexpr Speaker kFrontLeft{1, 0};
inline constexpr Speaker kFrontRight{0, 1};
inline constexpr Speaker kCentre{0.70710678F, 0.70710678F};
inline constexpr Speaker kSurroundLeft{0.70710678F, 0};
inline constexpr Speaker kSurroundRight{0, 0.70710678F};
inline constexpr Speaker kRearCentre{0.5F, 0.5F};
inline constexpr Speaker kBassEffects{0, 0};

/// In the order of its channels, which is that of a WAV.
[[nodiscard]] std::vector<Speaker> speakersOf(SpeakerLayout layout);

/// Mixes interleaved frames of one sample per speaker into as many stereo frames.
void mixDown(std::span<const Speaker> speakers, std::span<const float> frames,
             std::span<float> stereo);

/// The layouts' names, for a message.
inline constexpr std::string_view kLayoutNames = "auto, stereo, quad, 5.1, 7.1";
[[nodiscard]] std::string_view nameOf(SpeakerLayout layout);
/// In any letter case. Empty if there is none.
[[nodiscard]] std::optional<SpeakerLayout> layoutNamed(std::string_view name);

}  // namespace earshot
