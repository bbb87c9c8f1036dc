#pragma once

#include <span>
#include <vector>

namespace earshot {

inline constexpr int kMaxFileChannels = 8;

/// How much of one channel of a file goes to each ear.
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

/// The channel order of Vorbis and Opus. Throws an Error for a count beyond the limit.
[[nodiscard]] std::vector<Speaker> vorbisSpeakers(int channels);
/// The same for FLAC, and for a WAV that names no speakers.
[[nodiscard]] std::vector<Speaker> waveSpeakers(int channels);

/// Mixes interleaved frames of one sample per speaker into as many stereo frames.
void mixDown(std::span<const Speaker> speakers, std::span<const float> frames,
             std::span<float> stereo);

}  // namespace earshot
