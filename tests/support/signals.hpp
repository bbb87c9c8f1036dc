#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace earshot::test {

inline constexpr int kRateHz = 48000;

/// Interleaved samples, ready to become a sound file.
struct Signal {
  std::vector<float> samples;
  int channels = 1;
  int rate_hz = kRateHz;
};

[[nodiscard]] std::size_t framesIn(double seconds, int rate_hz = kRateHz);

/// A sine that starts at zero.
[[nodiscard]] Signal tone(double hz, double seconds, double amplitude = 0.5, int rate_hz = kRateHz);
/// A rising sine of amplitude 0.5, so that the pitch of any excerpt tells where it came from.
[[nodiscard]] Signal chirp(double seconds);
/// The time in a `chirp` at which it has this frequency.
[[nodiscard]] double chirpSecondsAt(double hz);
[[nodiscard]] Signal noise(double seconds, double amplitude = 0.5, std::uint64_t seed = 1);
/// Joins two mono signals of one length.
[[nodiscard]] Signal stereoOf(const Signal& left, const Signal& right);

/// The bytes of a 32-bit float WAV, which keeps every sample exactly.
[[nodiscard]] std::string asWav(const Signal& signal);
/// The bytes of an Ogg Vorbis file, with comments such as "LOOPSTART=100".
[[nodiscard]] std::string asVorbis(const Signal& signal,
                                   const std::vector<std::string>& comments = {});
/// A WAV if this build reads them, and otherwise Ogg Vorbis.
[[nodiscard]] std::string asFile(const Signal& signal);

}  // namespace earshot::test
