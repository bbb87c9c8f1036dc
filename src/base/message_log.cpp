#include "base/message_log.hpp"

#include <cstdio>
#include <utility>

#include "base/text.hpp"

namespace earshot {

void MessageLog::add(Severity severity, std::string_view text) {
  constexpr std::size_t kMaxMessages = 65536;
  const std::lock_guard lock(mutex_);
  if (waiting_.size() == kMaxMessages)
    waiting_.push_back({Severity::warning, "too many messages at once; the rest are left out"});
  if (waiting_.size() > kMaxMessages) return;
  if (seen_.size() == kMaxMessages) seen_.clear();
  if (seen_.insert(TextHash{}(text)).second) waiting_.push_back({severity, printable(text)});
}

// Messages that come meanwhile wait for the next call, so that a flood cannot stop the ticks.
void MessageLog::deliver() {
  std::unique_lock lock(mutex_);
  if (delivering_ || waiting_.empty()) return;
  delivering_ = true;
  const std::deque<Message> messages = std::exchange(waiting_, {});
  lock.unlock();
  for (const Message& message : messages) write(message);
  lock.lock();
  delivering_ = false;
}

void MessageLog::write(const Message& message) const {
  const char* note = "";
  if (on_message_ || log_) {
    try {
      return on_message_ ? on_message_(message.severity, message.text) : log_(message.text);
    } catch (...) {
      note = " (the log callback threw on this message)";
    }
  }
  std::fprintf(stderr, "earshot: %s%s\n", message.text.c_str(), note);
}

}  // namespace earshot
