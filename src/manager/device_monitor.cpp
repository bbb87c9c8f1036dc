#include "manager/device_monitor.hpp"

#include <algorithm>
#include <utility>

namespace earshot {
namespace {

constexpr double kRetrySeconds = 0.75;
constexpr double kListWhilePlayingSeconds = 1.5;
/// Each failed attempt makes OpenAL and ALSA write to stderr. So on a machine that has never had
/// a device, attempts grow rare, unless the list of devices changes.
constexpr double kFirstPatienceSeconds = 15;

// ALC_SOFT_system_events, which is newer than the oldest headers we build with.
constexpr ALCenum kPlaybackDevice = 0x19D4;
constexpr ALCenum kDefaultDeviceChanged = 0x19D6;
using EventCallback = void(ALC_APIENTRY*)(ALCenum event, ALCenum device_type, ALCdevice* device,
                                          ALCsizei length, const ALCchar* message, void* user);

// OpenAL has one callback for the whole process, which all monitors share.
std::atomic<unsigned> default_changes = 0;

void ALC_APIENTRY countEvent(ALCenum event, ALCenum device_type, ALCdevice* /*device*/,
                             ALCsizei /*length*/, const ALCchar* /*message*/, void* /*user*/) {
  if (event == kDefaultDeviceChanged && device_type == kPlaybackDevice) ++default_changes;
}

void countMonitors(int change) {
  using Control = ALCboolean(ALC_APIENTRY*)(ALCsizei count, const ALCenum* events, ALCboolean on);
  using SetCallback = void(ALC_APIENTRY*)(EventCallback callback, void* user);
  static std::mutex mutex;
  static int monitors = 0;
  const std::lock_guard lock(mutex);
  monitors += change;
  if (!alcIsExtensionPresent(nullptr, "ALC_SOFT_system_events")) return;
  alFunction<SetCallback>("alcEventCallbackSOFT")(monitors > 0 ? countEvent : nullptr, nullptr);
  alFunction<Control>("alcEventControlSOFT")(1, &kDefaultDeviceChanged,
                                             monitors > 0 ? ALC_TRUE : ALC_FALSE);
}

}  // namespace

DeviceMonitor::DeviceMonitor() : seen_default_changes_(default_changes) { countMonitors(1); }

DeviceMonitor::~DeviceMonitor() { countMonitors(-1); }

void DeviceMonitor::noteAttempt(const std::string& wanted, const std::string& opened) {
  wanted_ = wanted;
  opened_ = opened;
  has_had_device_ |= !opened.empty();
  attempted_at_ = WallClock::now();
  patience_seconds_ =
      has_had_device_ ? kRetrySeconds : std::max(kFirstPatienceSeconds, 4 * patience_seconds_);
}

bool DeviceMonitor::advisesReopening() {
  if (opened_.empty() && secondsSince(attempted_at_) > patience_seconds_) return true;
  if (!listing_.valid()) {
    startListingIfDue();
    return false;
  }
  if (listing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
  const DeviceList list = listing_.get();
  listed_at_ = WallClock::now();
  const bool is_better = isBetterOn(list);
  last_list_ = list;
  return is_better;
}

void DeviceMonitor::startListingIfDue() {
  const bool has_own_choice = !opened_.empty() && opened_ == wanted_;
  const bool is_retrying = opened_.empty() && has_had_device_;
  if (has_own_choice || is_retrying) return;
  const unsigned changes = default_changes;
  is_after_default_change_ = std::exchange(seen_default_changes_, changes) != changes;
  const bool is_missing = opened_.empty() || !wanted_.empty();
  const double interval = opened_.empty() ? kRetrySeconds : kListWhilePlayingSeconds;
  if (is_after_default_change_ || (is_missing && secondsSince(listed_at_) > interval))
    listing_ = std::async(std::launch::async, listAlDevices);
}

bool DeviceMonitor::isBetterOn(const DeviceList& list) const {
  if (list.names.empty()) return false;
  if (is_after_default_change_ && list.default_name != opened_) return true;
  if (!last_list_ || list == *last_list_) return false;
  return opened_.empty() || (opened_ != wanted_ && std::ranges::count(list.names, wanted_) > 0);
}

}  // namespace earshot
