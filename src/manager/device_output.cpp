#include "manager/device_output.hpp"

#include <cstdlib>

#include "base/error.hpp"

namespace earshot {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

SpeakerLayout wantedSpeakers(Core& core) {
  const std::string name = environment("EARSHOT_SPEAKERS");
  const std::optional<SpeakerLayout> layout = layoutNamed(name);
  if (!layout && !name.empty()) {
    core.log().warn("EARSHOT_SPEAKERS cannot be " + inQuotes(name) +
                    "; use one of: " + std::string(kLayoutNames));
  }
  return layout.value_or(core.config().speakers);
}

}  // namespace

DeviceOutput::DeviceOutput(Core& core)
    : core_(core),
      wanted_(environment("EARSHOT_DEVICE")),
      hrtf_(core.config().hrtf),
      speakers_(wantedSpeakers(core)) {
  if (wanted_.empty()) wanted_ = core.config().device;
  if (const std::string path = environment("EARSHOT_CAPTURE"); !path.empty())
    startCapture(path, OpenALSoundManager::kCaptureBytes);
  thread_.emplace(
      core, ManagerThread::Work{[this] { reopen(); }, [this] { tick(); }, [this] { finish(); }});
}

void DeviceOutput::setDevice(std::string name) {
  request([this, name = std::move(name)] {
    needs_reopening_ |= std::exchange(wanted_, name) != name || !stream_->hasDevice();
  });
}

void DeviceOutput::setHrtf(Hrtf hrtf) {
  request([this, hrtf] { needs_reopening_ |= std::exchange(hrtf_, hrtf) != hrtf; });
}

void DeviceOutput::startCapture(std::filesystem::path path, std::uint64_t max_bytes) {
  request([this, path = std::move(path), max_bytes] {
    capture_.emplace(tap_, path, max_bytes, stream_->rateHz(), core_.log());
  });
}

void DeviceOutput::stopCapture() {
  request([this] { capture_.reset(); });
}

DeviceInfo DeviceOutput::info() const {
  const std::lock_guard lock(mutex_);
  return info_;
}

void DeviceOutput::request(std::function<void()> change) {
  const std::lock_guard lock(mutex_);
  requests_.push_back(std::move(change));
  core_.hurry();
}

void DeviceOutput::tick() {
  if (stream_->isLost()) {
    const std::string name = stream_->info().name;
    core_.log().warn("lost the sound device " + inQuotes(name));
    core_.events().addDeviceEvent(Event::Kind::device_lost, name, clock_.now());
    needs_reopening_ = true;
  }
  if (capture_ && capture_->hasEnded()) capture_.reset();
  runRequests();
  if (needs_reopening_ || (!isOff() && monitor_.advisesReopening())) reopen();
  stream_->tick(capture_.has_value());
}

void DeviceOutput::finish() {
  runRequests();
  close();
  capture_.reset();
}

void DeviceOutput::runRequests() {
  std::unique_lock lock(mutex_);
  const auto requests = std::exchange(requests_, {});
  lock.unlock();
  for (const auto& request : requests) request();
}

void DeviceOutput::close() {
  if (stream_) stream_->fadeOut(capture_.has_value());
  stream_.reset();
}

// A device is closed first, as it may not open twice. A stream without one goes on until there is
// one, so that a failed attempt does not interrupt a capture.
void DeviceOutput::reopen() {
  needs_reopening_ = false;
  if (stream_ && stream_->hasDevice()) close();
  std::unique_ptr<AlDevice> device = openDevice();
  if (device || !stream_) {
    close();
    stream_.emplace(core_, clock_, tap_, std::move(device), speakers_,
                    capture_ ? capture_->rateHz() : 0);
  }

  const DeviceInfo& info = stream_->info();
  {
    const std::lock_guard lock(mutex_);
    info_ = info;
  }
  monitor_.noteAttempt(wanted_, info.name);
  if (!stream_->hasDevice()) return;
  core_.events().addDeviceEvent(Event::Kind::device_opened, info.name, clock_.now());
  if (hrtf_ == Hrtf::on && !info.hrtf) core_.log().warn(inQuotes(info.name) + " cannot use HRTF");
}

// A chosen device that is missing gives way to the default, until the monitor sees it again.
std::unique_ptr<AlDevice> DeviceOutput::openDevice() {
  if (isOff()) return nullptr;
  const Hrtf hrtf = channelCount(speakers_) > 2 ? Hrtf::off : hrtf_;
  for (std::string name = wanted_;; name.clear()) {
    try {
      return std::make_unique<AlDevice>(AlDevice::Settings{.name = name, .hrtf = hrtf});
    } catch (const Error& error) {
      core_.log().warn(error.what() +
                       std::string(name.empty() ? "; running silently" : "; trying the default"));
      if (name.empty()) return nullptr;
    }
  }
}

}  // namespace earshot
