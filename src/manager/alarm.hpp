#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace earshot {

/// Lets one thread sleep until its next tick, or until another thread has work for it.
class Alarm {
 public:
  using Clock = std::chrono::steady_clock;

  // Any thread.

  void ring();
  /// Ends a doze, or puts off the next. Unless the sleeper is idle, this only reads a flag.
  void stir() {
    if (is_drowsy_.load(std::memory_order_relaxed)) rouse();
  }
  [[nodiscard]] bool isDozing() const { return is_dozing_; }

  // The sleeper.

  /// Sleeps until it rings, or until `seconds` after it last woke.
  void sleep(double seconds);
  /// Call it each tick while there is nothing to do. Once it has not been stirred for
  /// `after_seconds`, it sleeps for `seconds` or until it is rung or stirred, and returns true.
  bool doze(double after_seconds, double seconds);

 private:
  void rouse();

  std::mutex mutex_;
  std::condition_variable changed_;
  bool has_rung_ = false;
  std::atomic<bool> is_dozing_ = false;
  std::atomic<bool> is_drowsy_ = false;
  Clock::time_point drowsy_at_;
  Clock::time_point woke_at_ = Clock::now();
};

[[nodiscard]] inline double secondsSince(Alarm::Clock::time_point then) {
  return std::chrono::duration<double>(Alarm::Clock::now() - then).count();
}

}  // namespace earshot
