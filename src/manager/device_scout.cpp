#include "manager/device_scout.hpp"

#include <algorithm>

namespace earshot {
namespace {

constexpr double kRetrySeconds = 0.75;
constexpr double kListWhilePlayingSeconds = 1.5;
/// Each failed attempt makes OpenAL and ALSA write to stderr. So on a machine that has never had
/// a device, attempts grow rare, unless the list of devices changes.
constexpr double kFirstPatienceSeconds = 15;

}  // namespace

void DeviceScout::noteAttempt(const std::string& wanted, const std::string& opened) {
  wanted_ = wanted;
  opened_ = opened;
  has_had_device_ |= !opened.empty();
  attempted_at_ = Alarm::Clock::now();
  patience_seconds_ =
      has_had_device_ ? kRetrySeconds : std::max(kFirstPatienceSeconds, 4 * patience_seconds_);
}

bool DeviceScout::advisesReopening() {
  if (opened_.empty() && secondsSince(attempted_at_) > patience_seconds_) return true;
  if (!listing_.valid()) {
    const bool has_own_choice = !opened_.empty() && opened_ == wanted_;
    const bool is_retrying = opened_.empty() && has_had_device_;
    const double interval = opened_.empty() ? kRetrySeconds : kListWhilePlayingSeconds;
    if (!has_own_choice && !is_retrying && secondsSince(listed_at_) > interval) {
      listing_ = std::async(std::launch::async, listAlDevices);
    }
    return false;
  }
  if (listing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
  const DeviceList list = listing_.get();
  listed_at_ = Alarm::Clock::now();
  const bool is_better = last_list_ && list != *last_list_ && isBetterOn(list);
  last_list_ = list;
  return is_better;
}

bool DeviceScout::isBetterOn(const DeviceList& list) const {
  if (list.names.empty()) return false;
  if (opened_.empty()) return true;
  if (std::find(list.names.begin(), list.names.end(), wanted_) != list.names.end())
    return opened_ != wanted_;
  return list.default_name != opened_ && last_list_ &&
         list.default_name != last_list_->default_name;
}

}  // namespace earshot
