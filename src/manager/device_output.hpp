#pragma once

#include "manager/device_monitor.hpp"
#include "manager/device_stream.hpp"
#include "manager/manager_thread.hpp"

namespace earshot {

/// The OpenALSoundManager's thread: it ticks the engine, and opens, loses and reopens the device.
/// The public calls are for any thread.
class DeviceOutput {
 public:
  /// Returns once the first attempt to open a device is over.
  explicit DeviceOutput(Core& core);

  void setDevice(std::string name);
  void setHrtf(Hrtf hrtf);
  void startCapture(std::filesystem::path path, std::uint64_t max_bytes);
  void stopCapture();
  [[nodiscard]] DeviceInfo info() const;

 private:
  /// Has the thread change a setting.
  void request(std::function<void()> change);
  void tick();
  void finish();
  void runRequests();
  void reopen();
  void close();
  [[nodiscard]] std::unique_ptr<AlDevice> openDevice();
  [[nodiscard]] bool isOff() const { return foldCase(wanted_) == "off"; }

  Core& core_;

  mutable std::mutex mutex_;
  std::vector<std::function<void()>> requests_;
  DeviceInfo info_;

  // The thread's own.
  std::string wanted_;
  Hrtf hrtf_;
  SpeakerLayout speakers_;
  bool needs_reopening_ = false;
  CaptureTap tap_;
  std::optional<Capture> capture_;
  AudioClock clock_;
  DeviceMonitor monitor_;
  std::optional<DeviceStream> stream_;
  std::optional<ManagerThread> thread_;
};

}  // namespace earshot
