#pragma once

#include <future>

#include "manager/alarm.hpp"
#include "render/openal/al_device.hpp"

namespace earshot {

/// Says when it is worth opening a device again. It lists the devices in the background, since
/// that can take longer than a tick. The manager's thread only.
class DeviceScout {
 public:
  /// `wanted` is empty for the default; `opened` is empty if nothing could be opened.
  void noteAttempt(const std::string& wanted, const std::string& opened);
  /// Call each tick.
  [[nodiscard]] bool advisesReopening();

 private:
  [[nodiscard]] bool isBetterOn(const DeviceList& list) const;

  std::string wanted_;
  std::string opened_;
  bool has_had_device_ = false;
  double patience_seconds_ = 0;
  Alarm::Clock::time_point attempted_at_;
  Alarm::Clock::time_point listed_at_;
  std::optional<DeviceList> last_list_;
  std::future<DeviceList> listing_;
};

}  // namespace earshot
