#pragma once

#include <cmath>
#include <cstdint>

namespace earshot {

// The engine ticks every 16 ms. A sound of up to 3 s is decoded whole; a longer one is streamed in
// chunks. Each stream asks for chunks once a refill interval, counted from its own start, which
// spreads the work over the ticks. A refill may take until the next one to arrive, so a stream
// keeps two intervals ahead at its current pitch, and a margin.

inline constexpr double kTickSeconds = 0.016;
inline constexpr double kWholeSeconds = 3;
inline constexpr double kChunkSeconds = 1;
inline constexpr double kRefillSeconds = 0.3;

/// After this long without a sound, a device gets no more mixing.
inline constexpr double kRestAfterSeconds = 1;

inline constexpr double kReadAheadSeconds = 2 * kRefillSeconds + 0.15;
/// In seconds of the file: what carries a stream through a sudden jump to the highest pitch.
inline constexpr double kMinReadAheadSeconds = 2;
/// A stream with less than this ahead is paused while there is still audio to ramp down on.
inline constexpr double kStarvedSeconds = 0.1;
/// It starts only with more than that, so that it does not starve at once.
inline constexpr double kStartAheadSeconds = 0.5;
/// Chunks of a longer sound are dropped once played; a shorter one is likely to come round again.
inline constexpr double kKeptStreamSeconds = 30;

/// Every change of gain or pitch takes this long. It is also an offline tick, which leaves room
/// within 16 ms for the limiter's latency.
inline constexpr double kRampSeconds = 688.0 / 48000;

/// A scheduled sound is loaded and handed to the mixer this long before its time, so that it starts
/// on its frame even if ticks are late.
inline constexpr double kPrerollSeconds = 0.4;

/// A one-shot graph that stays virtual for this long ends, rather than sound late.
inline constexpr double kSuspendedOneShotSeconds = 1;

[[nodiscard]] inline std::int64_t toFrames(double seconds, int rate_hz) {
  return std::llround(seconds * rate_hz);
}

[[nodiscard]] inline double toSeconds(std::int64_t frames, int rate_hz) {
  return static_cast<double>(frames) / rate_hz;
}

[[nodiscard]] inline std::int64_t rampFrames(int rate_hz) {
  return toFrames(kRampSeconds, rate_hz);
}

}  // namespace earshot
