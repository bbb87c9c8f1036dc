#include "engine/event_queue.hpp"

#include <array>
#include <limits>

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
  const std::lock_guard lock(mutex_);
  std::vector<Event> events;
  events.reserve(ends_.size() + device_events_.size());
  const auto takeDeviceEventsUntil = [&](double seconds) {
    for (; !device_events_.empty() && device_events_.front().seconds <= seconds;
         device_events_.pop_front()) {
      events.push_back(std::move(device_events_.front()));
    }
  };
  for (const End& end : ends_) {
    takeDeviceEventsUntil(end.seconds);
    Event& event = events.emplace_back(
        Event{.handle = {end.id}, .reason = end.reason, .seconds = end.seconds});
    if (end.file) event.name = *end.file;
    if (end.started_seconds >= 0) event.started_seconds = end.started_seconds;
  }
  takeDeviceEventsUntil(std::numeric_limits<double>::infinity());
  ends_.clear();
  return events;
}

std::uint64_t EventQueue::dropped() const {
  const std::lock_guard lock(mutex_);
  return dropped_;
}

std::string_view toString(EndReason reason) {
  constexpr std::array kNames{"finished", "stopped",   "faded",         "stolen",
                              "refused",  "not_found", "cannot_decode", "bad_argument"};
  const auto index = static_cast<std::size_t>(reason);
  return index < kNames.size() ? kNames[index] : "unknown";
}

}  // namespace earshot
