#include "manager/device_output.hpp"

#include <cstdlib>

#include "base/error.hpp"

namespace earshot {
namespace {

/// A tick, a ramp, and two of OpenAL's periods or the crowd's queue.
constexpr double kFadeOutSeconds = 0.1;

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

std::unique_ptr<Capture> makeCapture(std::filesystem::path path, std::uint64_t max_bytes) {
  constexpr std::uint64_t kHeaderBytes = 64;
  const std::uint64_t bytes =
      std::clamp(max_bytes, kHeaderBytes, WavWriter::kMaxBytes) - kHeaderBytes;
  return std::make_unique<Capture>(Capture{std::move(path), bytes});
}

}  // namespace

DeviceOutput::DeviceOutput(Core& core)
    : core_(core), wanted_(environment("EARSHOT_DEVICE")), hrtf_(core.config().hrtf) {
  if (wanted_.empty()) wanted_ = core.config().device;
  if (const std::string path = environment("EARSHOT_CAPTURE"); !path.empty()) {
    capture_ = makeCapture(path, OpenALSoundManager::kCaptureBytes);
  }
  std::promise<void> has_opened;
  const std::future<void> opened = has_opened.get_future();
  thread_ = std::thread(&DeviceOutput::run, this, std::move(has_opened));
  opened.wait();
}

DeviceOutput::~DeviceOutput() {
  core_.stopLoading();
  is_stopping_ = true;
  core_.alarm().ring();
  thread_.join();
}

void DeviceOutput::setDevice(std::string name) {
  wish([this, name = std::move(name)] {
    return std::exchange(wanted_, name) != name || !outlet_ || !outlet_->device();
  });
}

void DeviceOutput::setHrtf(Hrtf hrtf) {
  wish([this, hrtf] { return std::exchange(hrtf_, hrtf) != hrtf; });
}

void DeviceOutput::startCapture(std::filesystem::path path, std::uint64_t max_bytes) {
  wish([this, path = std::move(path), max_bytes] {
    endCapture();
    capture_ = makeCapture(path, max_bytes);
    return true;
  });
}

void DeviceOutput::stopCapture() {
  wish([this] {
    const bool was_capturing = capture_ != nullptr;
    endCapture();
    return was_capturing;
  });
}

DeviceInfo DeviceOutput::info() const {
  const std::lock_guard lock(mutex_);
  return info_;
}

void DeviceOutput::wish(Wish wish) {
  const std::lock_guard lock(mutex_);
  wishes_.push_back(std::move(wish));
  core_.hurry();
  core_.alarm().stir();
}

void DeviceOutput::run(std::promise<void> has_opened) {
  open();
  has_opened.set_value();
  while (!is_stopping_) {
    outlet_->dozeIfIdle(core_, clock_);
    core_.alarm().sleep(kTickSeconds);
    if (const AlDevice* device = outlet_->device(); device && !device->isConnected()) {
      const std::string name = info().name;
      core_.log().add("lost the sound device " + inQuotes(name));
      core_.events().addDeviceEvent(Event::Kind::device_lost, name, clock_.now());
      close();
    }
    if (capture_ && capture_->has_ended) endCapture();
    if (grantWishes() || shouldReopen()) close();
    if (!outlet_) open();
    outlet_->pump(core_, clock_);
  }
  close();
  static_cast<void>(grantWishes());
  endCapture();
}

bool DeviceOutput::shouldReopen() {
  if (isOff() || !scout_.advisesReopening()) return false;
  if (!capture_ || outlet_->device()) return true;
  // A capture goes on without a device, and should not be interrupted for an attempt that fails.
  try {
    const AlDevice trial({});
    return true;
  } catch (const Error&) {
    scout_.noteAttempt(wanted_, "");
    return false;
  }
}

bool DeviceOutput::grantWishes() {
  std::unique_lock lock(mutex_);
  const std::vector<Wish> wishes = std::exchange(wishes_, {});
  lock.unlock();
  bool needs_new_outlet = false;
  for (const Wish& wish : wishes) needs_new_outlet |= wish();
  return needs_new_outlet;
}

void DeviceOutput::endCapture() {
  if (!capture_) return;
  close();
  std::exchange(capture_, nullptr)->finish(core_.log());
}

void DeviceOutput::fadeOut() {
  const Stats stats = core_.ask([](Engine& engine) {
    engine.setOutputClosed(true);
    return engine.stats();
  });
  const AlDevice* device = outlet_->device();
  if (stats.sources + stats.crowd == 0 || (device && !device->isConnected())) return;
  for (const auto began = Alarm::Clock::now(); secondsSince(began) < kFadeOutSeconds;) {
    outlet_->pump(core_, clock_);
    core_.alarm().sleep(kTickSeconds / 2);
  }
}

void DeviceOutput::close() {
  if (!outlet_) return;
  fadeOut();
  outlet_.reset();
  clock_.letGo();
  core_.ask([](Engine& engine) {
    engine.dropRenderer();
    engine.setOutputClosed(false);
  });
}

// A chosen device that is missing gives way to the default, until the scout sees it again.
void DeviceOutput::open() {
  const bool has_device = !isOff() && (tryOpen(wanted_) || (!wanted_.empty() && tryOpen("")));
  if (!has_device && !(capture_ && tryOpen(std::nullopt))) outlet_ = openSilentOutlet();

  DeviceInfo info;
  if (const AlDevice* device = outlet_->device())
    info = {device->name(), device->rateHz(), device->hasHrtf()};
  {
    const std::lock_guard lock(mutex_);
    info_ = info;
  }
  scout_.noteAttempt(wanted_, info.name);
  if (has_device)
    core_.events().addDeviceEvent(Event::Kind::device_opened, info.name, clock_.now());
  if (has_device && hrtf_ == Hrtf::on && !info.hrtf)
    core_.log().add(inQuotes(info.name) + " cannot use HRTF");
}

bool DeviceOutput::tryOpen(const std::optional<std::string>& name) {
  std::optional<AlDevice::Settings> settings;
  if (name) settings = {.name = *name, .hrtf = hrtf_};
  try {
    outlet_ = capture_ || !settings ? openCaptureOutlet(settings, core_.config(), *capture_)
                                    : openDeviceOutlet(*settings, core_.config());
    return true;
  } catch (const Error& error) {
    const bool is_last_try = !name || name->empty();
    core_.log().add(error.what() +
                    std::string(is_last_try ? "; running silently" : "; trying the default"));
    return false;
  }
}

}  // namespace earshot
