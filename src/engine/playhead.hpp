#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace earshot {

/// Reasons for a voice's own time to stand still.
enum Hold : std::uint8_t {
  kHoldPaused = 1,   ///< By the game.
  kHoldWaiting = 2,  ///< For the next tick, and for its file's format.
  kHoldStarved = 4,  ///< It should be heard, but its audio is not ready.
};

/// A voice's position and fade at one moment of its bus's clock. Later values are worked out when
/// they are needed, so a voice that nobody hears costs nothing.
struct Playhead {
  double anchor = 0;   ///< On the bus's clock. It lies ahead if the sound has not begun.
  double seconds = 0;  ///< Into the file, with loops not yet wrapped.
  float speed = 1;     ///< Pitch with all its factors.
  float gain = 1;
  float target_gain = 1;
  float fade_step = 0;  ///< In gain per second.
  std::uint8_t holds = kHoldWaiting;
  bool is_untouched = true;  ///< No time has been folded in since the start, a seek or a pause.

  [[nodiscard]] double elapsed(double now) const { return holds ? 0 : std::max(0.0, now - anchor); }
  [[nodiscard]] double secondsAt(double now) const { return seconds + elapsed(now) * speed; }

  [[nodiscard]] float gainAfter(double span) const {
    const auto travel = static_cast<float>(span * fade_step);
    return target_gain > gain ? std::min(target_gain, gain + travel)
                              : std::max(target_gain, gain - travel);
  }

  /// Whether none of the sound has gone by, so that it can still wait and begin whole.
  [[nodiscard]] bool isAtStart(double now) const { return is_untouched && elapsed(now) == 0; }

  /// Moves the anchor to now. Do this before changing the speed, the fade or a hold.
  void settle(double now) {
    is_untouched = isAtStart(now);
    seconds = secondsAt(now);
    gain = gainAfter(elapsed(now));
    anchor = std::max(anchor, now);
  }
};

}  // namespace earshot
