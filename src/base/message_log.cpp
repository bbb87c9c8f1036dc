#include "base/message_log.hpp"

#include <cstdio>

#include "base/text.hpp"

namespace earshot {

void MessageLog::add(std::string_view message) {
  constexpr std::size_t kMaxRemembered = 65536;
  const std::lock_guard lock(mutex_);
  if (seen_.size() == kMaxRemembered) seen_.clear();
  if (seen_.insert(TextHash{}(message)).second) waiting_.push_back(printable(message));
}

void MessageLog::deliver() {
  std::unique_lock lock(mutex_);
  if (delivering_) return;
  delivering_ = true;
  while (!waiting_.empty()) {
    const std::string message = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    write(message);
    lock.lock();
  }
  delivering_ = false;
}

void MessageLog::write(const std::string& message) const {
  const char* note = "";
  if (sink_) {
    try {
      return sink_(message);
    } catch (...) {
      note = " (the log callback threw on this message)";
    }
  }
  std::fprintf(stderr, "earshot: %s%s\n", message.c_str(), note);
}

}  // namespace earshot
