#pragma once

#include <future>

#include "manager/device_monitor.hpp"
#include "manager/device_stream.hpp"

namespace earshot {

/// The OpenALSoundManager's thread: it ticks the engine, and opens, loses and reopens the device.
/// The public calls are for any thread.
class DeviceOutput {
 public:
  /// Returns once the first attempt to open a device is over.
  explicit DeviceOutput(Core& core);
  DeviceOutput(const DeviceOutput&) = delete;
  DeviceOutput& operator=(const DeviceOutput&) = delete;
  ~DeviceOutput();

  void setDevice(std::string name);
  void setHrtf(Hrtf hrtf);
  void startCapture(std::filesystem::path path, std::uint64_t max_bytes);
  void stopCapture();
  [[nodiscard]] DeviceInfo info() const;

 private:
  /// Has the thread change a setting.
  void request(std::function<void()> change);
  void run(std::promise<void> has_opened);
  void runRequests();
  void reopen();
  void close();
  [[nodiscard]] std::unique_ptr<AlDevice> openDevice();
  [[nodiscard]] bool isOff() const { return foldCase(wanted_) == "off"; }

  Core& core_;

  mutable std::mutex mutex_;
  std::vector<std::function<void()>> requests_;
  DeviceInfo info_;
  std::atomic<bool> is_stopping_ = false;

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
  std::thread thread_;
};

}  // namespace earshot
