#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_set>

#include "earshot/config.hpp"

namespace earshot {

/// Collects messages for the user, each only once. Any thread. They are delivered in a step of
/// their own, so that the game's callback never runs under one of our locks.
class MessageLog {
 public:
  /// Takes the config's callbacks.
  explicit MessageLog(const Config& config) : on_message_(config.on_message), log_(config.log) {}

  void info(std::string_view text) { add(Severity::info, text); }
  void warn(std::string_view text) { add(Severity::warning, text); }
  void error(std::string_view text) { add(Severity::error, text); }
  /// Logs `problem` as an error unless `is_good`, which it returns.
  bool expect(bool is_good, std::string_view problem) {
    if (!is_good) error(problem);
    return is_good;
  }
  /// Call with no lock held. Leaves the work to a call that is already delivering.
  void deliver();

 private:
  struct Message {
    Severity severity = Severity::error;
    std::string text;
  };

  void add(Severity severity, std::string_view text);
  void write(const Message& message) const;

  const std::function<void(Severity, std::string_view)> on_message_;
  const std::function<void(std::string_view)> log_;
  std::mutex mutex_;
  std::unordered_set<std::size_t> seen_;
  std::deque<Message> waiting_;
  bool delivering_ = false;
};

}  // namespace earshot
