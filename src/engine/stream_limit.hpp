#pragma once

#include <cstddef>
#include <cstdint>

namespace earshot {

/// How many streamed sounds may play at once. There is no limit until the loaders fall behind; it
/// then drops quickly, and rises slowly while they keep up.
class StreamLimit {
 public:
  static constexpr std::size_t kNone = SIZE_MAX;

  [[nodiscard]] std::size_t limit() const { return limit_; }
  /// Whether `update` shall be called now.
  [[nodiscard]] bool isDue(double now) const { return now >= next_update_; }
  /// `wait_seconds` is how long the most overdue load has been waiting for a loader.
  void update(double now, std::size_t streams, double wait_seconds);

 private:
  std::size_t limit_ = kNone;
  double next_update_ = 0;
};

}  // namespace earshot
