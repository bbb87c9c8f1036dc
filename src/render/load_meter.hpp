#pragma once

#include <array>

namespace earshot {

/// Learns how much the mixer can take on, from the time that its blocks take. A load is a share of
/// one core. The engine's figures for it are estimates, and what this gives back is in their terms,
/// so their error cancels. The mixing thread only.
class LoadMeter {
 public:
  /// Leaves room for ramps, for the rest of the mixing thread's work, and for its being late.
  static constexpr float kTargetLoad = 0.6F;

  /// Notes that a block took `busy_seconds` while the engine expected `expected_load`.
  void add(double block_seconds, double busy_seconds, float expected_load);
  /// The most that the engine should expect.
  [[nodiscard]] float affordableLoad() const { return affordable_load_; }

 private:
  struct Window {
    double seconds = 0;
    double busy_seconds = 0;
    double expected_seconds = 0;

    [[nodiscard]] double load() const { return seconds > 0 ? busy_seconds / seconds : 0; }
  };

  std::array<Window, 3> windows_{};  ///< The first is being filled.
  float affordable_load_ = kTargetLoad;
};

}  // namespace earshot
