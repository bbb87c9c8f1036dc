#pragma once

#include <chrono>

namespace earshot {

using WallClock = std::chrono::steady_clock;

[[nodiscard]] inline double secondsSince(WallClock::time_point then) {
  return std::chrono::duration<double>(WallClock::now() - then).count();
}

}  // namespace earshot
