#pragma once

#include <future>

#include "manager/device_scout.hpp"
#include "manager/outlet.hpp"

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
  /// Changes a setting on the thread, and says whether it needs a new outlet.
  using Wish = std::function<bool()>;

  void wish(Wish wish);
  void run(std::promise<void> has_opened);
  [[nodiscard]] bool grantWishes();
  [[nodiscard]] bool shouldReopen();
  void fadeOut();
  void close();
  void open();
  [[nodiscard]] bool tryOpen(const std::optional<std::string>& name);
  void endCapture();
  [[nodiscard]] bool isOff() const { return foldCase(wanted_) == "off"; }

  Core& core_;

  mutable std::mutex mutex_;
  std::vector<Wish> wishes_;
  DeviceInfo info_;
  std::atomic<bool> is_stopping_ = false;

  // The thread's own.
  std::string wanted_;
  Hrtf hrtf_;
  std::unique_ptr<Capture> capture_;
  AudioClock clock_;
  DeviceScout scout_;
  std::unique_ptr<Outlet> outlet_;
  std::thread thread_;
};

}  // namespace earshot
