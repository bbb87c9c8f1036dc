#include "manager/tick_timer.hpp"

namespace earshot {

void TickTimer::wake() {
  {
    const std::lock_guard lock(mutex_);
    is_woken_ = true;
  }
  changed_.notify_one();
}

void TickTimer::sleep(double seconds) {
  const auto span =
      std::chrono::duration_cast<WallClock::duration>(std::chrono::duration<double>(seconds));
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, woke_at_ + span, [&] { return is_woken_; });
  is_woken_ = false;
  woke_at_ = WallClock::now();
}

}  // namespace earshot
