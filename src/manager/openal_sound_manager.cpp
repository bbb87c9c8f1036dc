#include "earshot/openal_sound_manager.hpp"

#include "manager/device_output.hpp"
#include "manager/threaded_core.hpp"

namespace earshot {

OpenALSoundManager::OpenALSoundManager(const Config& config)
    : SoundManager(makeThreadedCore(config)), output_(std::make_unique<DeviceOutput>(core())) {}

OpenALSoundManager::~OpenALSoundManager() = default;

std::vector<std::string> OpenALSoundManager::listDevices() { return listAlDevices().names; }

void OpenALSoundManager::setDevice(std::string_view name) { output_->setDevice(std::string(name)); }

void OpenALSoundManager::setHrtf(Hrtf hrtf) { output_->setHrtf(hrtf); }

DeviceInfo OpenALSoundManager::device() const { return output_->info(); }

void OpenALSoundManager::startCapture(const std::filesystem::path& wav, std::uint64_t max_bytes) {
  output_->startCapture(wav, max_bytes);
}

void OpenALSoundManager::stopCapture() { output_->stopCapture(); }

}  // namespace earshot
