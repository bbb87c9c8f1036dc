#include "render/load_meter.hpp"

#include <algorithm>

namespace earshot {
namespace {

constexpr double kWindowSeconds = 0.008;
/// Between these nothing changes, so that the weakest voices do not come and go.
constexpr double kLowLoad = 0.5;
constexpr double kHighLoad = 0.75;
/// Below this, most of the time is not the voices', and says little about them.
constexpr double kTellingLoad = 0.1;
/// It doubles in about 0.7 s.
constexpr double kGrowthPerSecond = 1;
/// Enough for a hundred recordings, however slow the machine.
constexpr double kMinAffordableLoad = 0.005;

}  // namespace

void LoadMeter::add(double block_seconds, double busy_seconds, float expected_load) {
  Window& newest = windows_.front();
  newest.seconds += block_seconds;
  newest.busy_seconds += busy_seconds;
  newest.expected_seconds += block_seconds * expected_load;
  if (newest.seconds < kWindowSeconds) return;

  // The best window is believed, since the thread may have been preempted in the others.
  const Window& best = *std::ranges::min_element(windows_, {}, &Window::load);
  double fitting = kTargetLoad * best.expected_seconds / std::max(best.busy_seconds, 1e-9);
  if (best.load() < kTellingLoad) fitting = std::max<double>(fitting, kTargetLoad);
  double affordable = affordable_load_;
  if (best.load() > kHighLoad) {
    affordable = std::min(affordable, std::max(fitting, kMinAffordableLoad));
  } else if (best.load() < kLowLoad && affordable < fitting) {
    affordable = std::min(fitting, affordable * (1 + kGrowthPerSecond * newest.seconds));
  }
  affordable_load_ = static_cast<float>(affordable);
  std::shift_right(windows_.begin(), windows_.end(), 1);
  newest = {};
}

}  // namespace earshot
