#pragma once

#include <future>

#include "manager/tick_timer.hpp"
#include "render/openal/al_device.hpp"

namespace earshot {

/// Says when it is worth opening a device again. The manager's thread only.
///
/// Listing the devices takes OpenAL's lock for the whole process, and frees the last list that it
/// gave to anyone. So this lists only while a device is missing, or when the system has said that
/// its default changed, and then in the background.
class DeviceMonitor {
 public:
  DeviceMonitor();
  DeviceMonitor(const DeviceMonitor&) = delete;
  DeviceMonitor& operator=(const DeviceMonitor&) = delete;
  ~DeviceMonitor();

  /// `wanted` is empty for the default; `opened` is empty if nothing could be opened.
  void noteAttempt(const std::string& wanted, const std::string& opened);
  /// Call each tick.
  [[nodiscard]] bool advisesReopening();

 private:
  void startListingIfDue();
  [[nodiscard]] bool isBetterOn(const DeviceList& list) const;

  std::string wanted_;
  std::string opened_;
  bool has_had_device_ = false;
  bool is_after_default_change_ = false;  ///< What the listing in progress is for.
  unsigned seen_default_changes_;
  double patience_seconds_ = 0;
  WallClock::time_point attempted_at_;
  WallClock::time_point listed_at_;
  std::optional<DeviceList> last_list_;
  std::future<DeviceList> listing_;
};

}  // namespace earshot
