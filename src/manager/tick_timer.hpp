#pragma once

#include <condition_variable>
#include <mutex>

#include "base/wall_clock.hpp"

namespace earshot {

/// Lets one thread sleep until its next tick, or until another thread has work for it.
class TickTimer {
 public:
  /// Any thread.
  void wake();
  /// Sleeps until it is woken, or until `seconds` after it last woke.
  void sleep(double seconds);

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool is_woken_ = false;
  WallClock::time_point woke_at_ = WallClock::now();
};

}  // namespace earshot
