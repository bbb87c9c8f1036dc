#pragma once

#include <deque>

#include "render/panner.hpp"

namespace earshot {

/// Lends a panner's objects to voices. The engine's thread only.
class ObjectPool {
 public:
  using Object = std::uint16_t;
  static constexpr Object kNone = UINT16_MAX;

  explicit ObjectPool(std::size_t count);

  /// kNone if all are in use.
  [[nodiscard]] Object acquire();
  void place(Object object, const Direction& direction) { directions_[object] = direction; }
  /// It stays where it is until its voice has ramped out of it.
  void release(Object object) { released_.push_back({object}); }

  /// Call once the mixer has been sent all that goes with the releases so far. Those objects can be
  /// used again once its clock is `fade_frames` past `frame`.
  void collect(std::int64_t frame, std::int64_t fade_frames);
  [[nodiscard]] std::span<const std::optional<Direction>> directions() const { return directions_; }

 private:
  struct Released {
    Object object = 0;
    std::optional<std::int64_t> silent_frame{};
  };

  std::vector<std::optional<Direction>> directions_;
  std::vector<Object> free_;
  std::deque<Released> released_;
};

}  // namespace earshot
