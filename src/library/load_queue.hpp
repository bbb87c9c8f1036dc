#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/wall_clock.hpp"
#include "library/loader.hpp"

namespace earshot {

/// Requests that wait for a loader. One thread at a time.
class LoadQueue {
 public:
  [[nodiscard]] std::size_t size() const { return closes_.size() + by_ticket_.size(); }

  void push(LoadRequest request) {
    if (request.kind == LoadRequest::Kind::close) return closes_.push_back(std::move(request));
    const std::uint64_t ticket = request.ticket;
    by_urgency_.insert({request.urgency, ticket});
    by_ticket_.emplace(ticket, Waiting{std::move(request), WallClock::now()});
  }

  /// The most urgent. Closing a file comes first, as it takes no time and frees memory.
  [[nodiscard]] LoadRequest pop() {
    if (closes_.empty()) return *remove(by_urgency_.begin()->ticket);
    LoadRequest request = std::move(closes_.front());
    closes_.pop_front();
    return request;
  }

  /// Empty if it is not waiting.
  std::optional<LoadRequest> remove(std::uint64_t ticket) {
    auto found = by_ticket_.extract(ticket);
    if (!found) return std::nullopt;
    by_urgency_.erase({found.mapped().request.urgency, ticket});
    return std::move(found.mapped().request);
  }

  void hasten(std::uint64_t ticket, const Urgency& urgency) {
    const auto found = by_ticket_.find(ticket);
    if (found == by_ticket_.end() || !urgency.comesBefore(found->second.request.urgency)) return;
    by_urgency_.erase({std::exchange(found->second.request.urgency, urgency), ticket});
    by_urgency_.insert({urgency, ticket});
  }

  /// Tickets rise with time.
  [[nodiscard]] WallClock::duration longestWait() const {
    return by_ticket_.empty() ? WallClock::duration()
                              : WallClock::now() - by_ticket_.begin()->second.since;
  }

 private:
  struct Waiting {
    LoadRequest request;
    WallClock::time_point since;
  };
  struct Place {
    Urgency urgency;
    std::uint64_t ticket = 0;

    bool operator<(const Place& other) const {
      if (urgency.comesBefore(other.urgency)) return true;
      return !other.urgency.comesBefore(urgency) && ticket < other.ticket;
    }
  };

  std::deque<LoadRequest> closes_;
  std::map<std::uint64_t, Waiting> by_ticket_;
  std::set<Place> by_urgency_;
};

}  // namespace earshot
