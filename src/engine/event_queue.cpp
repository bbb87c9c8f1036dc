#include "engine/event_queue.hpp"

#include <array>
#include <limits>
#include <utility>

namespace earshot {

void EventQueue::add(End end) {
  const std::lock_guard lock(mutex_);
  ends_.push_back(std::move(end));
  if (ends_.size() <= capacity_) return;
  ends_.pop_front();
  ++dropped_;
}

void EventQueue::addDeviceEvent(Event::Kind kind, std::string name, double seconds) {
  constexpr std::size_t kCapacity = 1024;
  const std::lock_guard lock(mutex_);
  device_events_.push_back({.kind = kind, .name = std::move(name), .seconds = seconds});
  if (device_events_.size() <= kCapacity) return;
  device_events_.pop_front();
  ++dropped_;
}

std::vector<Event> EventQueue::take() {
  std::unique_lock lock(mutex_);
  if (ends_.empty() && device_events_.empty()) return {};
  const std::deque<End> ends = std::exchange(ends_, {});
  std::deque<Event> device_events = std::exchange(device_events_, {});
  lock.unlock();

  std::vector<Event> events;
  events.reserve(ends.size() + device_events.size());
  const auto takeDeviceEventsUntil = [&](double seconds) {
    for (; !device_events.empty() && device_events.front().seconds <= seconds;
         device_events.pop_front()) {
      events.push_back(std::move(device_events.front()));
    }
  };
  for (const End& end : ends) {
    takeDeviceEventsUntil(end.seconds);
    Event& event = events.emplace_back(
        Event{.handle = {end.id}, .reason = end.reason, .seconds = end.seconds});
    if (end.file) event.name = *end.file;
    if (end.started_seconds >= 0) event.started_seconds = end.started_seconds;
  }
  takeDeviceEventsUntil(std::numeric_limits<double>::infinity());
  return events;
}

std::string_view toString(EndReason reason) {
  constexpr std::array kNames{"finished", "stopped",   "faded",         "stolen",
                              "refused",  "not_found", "cannot_decode", "bad_argument"};
  const auto index = static_cast<std::size_t>(reason);
  return index < kNames.size() ? kNames[index] : "unknown";
}

}  // namespace earshot
