#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_set>

namespace earshot {

/// Collects messages for the user, each only once. Any thread. They are delivered in a step of
/// their own, so that the game's callback never runs under one of our locks.
class MessageLog {
 public:
  /// An empty sink stands for stderr.
  explicit MessageLog(std::function<void(std::string_view)> sink) : sink_(std::move(sink)) {}

  void add(std::string_view message);
  /// Call with no lock held. Leaves the work to a call that is already delivering.
  void deliver();

 private:
  void write(const std::string& message) const;

  const std::function<void(std::string_view)> sink_;
  std::mutex mutex_;
  std::unordered_set<std::size_t> seen_;
  std::deque<std::string> waiting_;
  bool delivering_ = false;
};

}  // namespace earshot
