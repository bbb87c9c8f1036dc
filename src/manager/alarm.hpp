#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>

namespace earshot {

/// Lets one thread sleep until its next tick, or until another thread has work for it.
class Alarm {
 public:
  using Clock = std::chrono::steady_clock;

  void ring() {
    {
      const std::lock_guard lock(mutex_);
      has_rung_ = true;
    }
    changed_.notify_one();
  }

  /// Sleeps until it rings, or until `seconds` after it last woke.
  void sleep(double seconds) {
    std::unique_lock lock(mutex_);
    const auto span =
        std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
    changed_.wait_until(lock, woke_at_ + span, [&] { return has_rung_; });
    has_rung_ = false;
    woke_at_ = Clock::now();
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool has_rung_ = false;
  Clock::time_point woke_at_ = Clock::now();
};

[[nodiscard]] inline double secondsSince(Alarm::Clock::time_point then) {
  return std::chrono::duration<double>(Alarm::Clock::now() - then).count();
}

}  // namespace earshot
