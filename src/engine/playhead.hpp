#pragma once

#include <algorithm>
#include <cmath>

namespace earshot {

/// A voice's position and fade at one moment of its bus's clock. Later values are worked out when
/// they are needed, so a voice that nobody hears costs nothing.
struct Playhead {
  double anchor = 0;   ///< On the bus's clock. It lies ahead if the sound has not begun.
  double seconds = 0;  ///< Into the file, with loops not yet wrapped.
  float speed = 1;     ///< Pitch with all its factors.
  float gain = 1;
  float target_gain = 1;
  float fade_per_second = 0;
  bool is_running = false;   ///< It follows from the voice's state.
  bool is_untouched = true;  ///< No time has been folded in since the start, a seek or a pause.

  [[nodiscard]] double elapsed(double now) const {
    return is_running ? std::max(0.0, now - anchor) : 0;
  }
  [[nodiscard]] double secondsAt(double now) const { return seconds + elapsed(now) * speed; }

  [[nodiscard]] float gainAfter(double span) const {
    const auto travel = static_cast<float>(span * fade_per_second);
    return target_gain > gain ? std::min(target_gain, gain + travel)
                              : std::max(target_gain, gain - travel);
  }

  /// Whether none of the sound has gone by, so that it can still wait and begin whole.
  [[nodiscard]] bool isAtStart(double now) const { return is_untouched && elapsed(now) == 0; }

  /// Moves the anchor to now. Do this before changing the speed or the fade, or stopping it.
  void settle(double now) {
    is_untouched = isAtStart(now);
    seconds = secondsAt(now);
    gain = gainAfter(elapsed(now));
    anchor = std::max(anchor, now);
  }
};

}  // namespace earshot
