#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "earshot/events.hpp"

namespace earshot {

/// The one way back to the game. Any thread. When it is full, the oldest events go.
class EventQueue {
 public:
  /// Small, as a game that never polls keeps a full queue of them.
  struct End {
    std::uint64_t id = 0;
    std::shared_ptr<const std::string> file{};
    double started_seconds = -1;  ///< Negative if it never started.
    double seconds = 0;
    EndReason reason = EndReason::finished;
  };

  explicit EventQueue(std::size_t capacity) : capacity_(capacity) {}

  void add(End end);
  void addDeviceEvent(Event::Kind kind, std::string name, double seconds);
  [[nodiscard]] std::vector<Event> take();
  [[nodiscard]] std::uint64_t dropped() const { return dropped_; }

 private:
  const std::size_t capacity_;
  std::mutex mutex_;
  std::deque<End> ends_;
  std::deque<Event> device_events_;
  std::atomic<std::uint64_t> dropped_ = 0;
};

}  // namespace earshot
