#pragma once

#include <utility>

#include "render/mixer/kernel.hpp"
#include "render/mixer/panning.hpp"

namespace earshot {

/// A voice's gain into each of its planes, on the way to those of a route. The planes of the route
/// before it are kept until they have ramped out.
class SendRamps {
 public:
  /// Whether planes are ramping out. There is no room for another route until they have.
  [[nodiscard]] bool isRerouting() const { return count_ > routed_; }

  void aimAt(const Route& route) {
    bool is_same = route.count == count_;
    for (std::uint32_t i = 0; is_same && i < count_; ++i) {
      is_same = sends_[i].destination == route.destinations[i];
      sends_[i].target = route.gains[i];
    }
    if (!is_same) reroute(route);
  }

  void aimAtSilence() {
    for (Ramp& send : sends_) send.target = 0;
  }

  /// Goes this share of the rest of the way.
  void advance(float share) {
    for (Ramp& send : std::span(sends_).first(count_))
      send.gain += (send.target - send.gain) * share;
  }

  void arrive() {
    count_ = routed_;
    for (Ramp& send : std::span(sends_).first(count_)) send.gain = send.target;
  }

  /// Lists one channel's sends for a kernel, and returns how many there are. Each frame goes
  /// `share_per_frame` of the way to the targets.
  std::size_t list(int channel, float share_per_frame, Planes& planes, std::size_t offset,
                   Send* out) const {
    std::size_t count = 0;
    for (const Ramp& send : std::span(sends_).first(count_)) {
      if (send.destination.channel != channel) continue;
      out[count++] = {planes.use(send.destination.plane) + offset, send.gain,
                      (send.target - send.gain) * share_per_frame};
    }
    return count;
  }

  static constexpr std::size_t kCapacity = 2 * Route::kMaxSends;

 private:
  struct Ramp {
    Route::Destination destination;
    float gain = 0;
    float target = 0;
  };

  void reroute(const Route& route) {
    std::array<Ramp, kCapacity> old = sends_;
    const std::span earlier = std::span(old).first(count_);
    for (count_ = 0; count_ < route.count; ++count_) {
      const Route::Destination destination = route.destinations[count_];
      const auto same = std::ranges::find(earlier, destination, &Ramp::destination);
      const float gain = same != earlier.end() ? std::exchange(same->gain, 0.0F) : 0;
      sends_[count_] = {destination, gain, route.gains[count_]};
    }
    routed_ = count_;
    for (const Ramp& send : earlier) {
      if (send.gain != 0) sends_[count_++] = {send.destination, send.gain, 0};
    }
  }

  std::uint32_t count_ = 0;
  std::uint32_t routed_ = 0;  ///< Those of the route come first.
  std::array<Ramp, kCapacity> sends_{};
};

}  // namespace earshot
