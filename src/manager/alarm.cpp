#include "manager/alarm.hpp"

namespace earshot {
namespace {

Alarm::Clock::duration spanOf(double seconds) {
  return std::chrono::duration_cast<Alarm::Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

void Alarm::ring() {
  {
    const std::lock_guard lock(mutex_);
    has_rung_ = true;
  }
  changed_.notify_one();
}

void Alarm::rouse() {
  {
    const std::lock_guard lock(mutex_);
    is_drowsy_ = false;
  }
  if (isDozing()) changed_.notify_one();
}

void Alarm::sleep(double seconds) {
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, woke_at_ + spanOf(seconds), [&] { return has_rung_; });
  has_rung_ = false;
  woke_at_ = Clock::now();
}

bool Alarm::doze(double after_seconds, double seconds) {
  std::unique_lock lock(mutex_);
  if (!is_drowsy_.exchange(true)) drowsy_at_ = Clock::now();
  if (secondsSince(drowsy_at_) < after_seconds) return false;
  is_dozing_ = true;
  changed_.wait_for(lock, spanOf(seconds), [&] { return has_rung_ || !is_drowsy_; });
  is_dozing_ = false;
  // A tick at once would part the call that stirred it from the others of the game's frame.
  if (!is_drowsy_) woke_at_ = Clock::now();
  return true;
}

}  // namespace earshot
