#pragma once

#include "earshot/sound_manager.hpp"

namespace earshot {

class DeviceOutput;

/// The device in use.
struct DeviceInfo {
  std::string name{};  ///< Empty while the manager runs silently.
  int rate_hz = 0;
  bool hrtf = false;
  SpeakerLayout speakers = SpeakerLayout::stereo;  ///< What is rendered for it.
};

/// Plays through an OpenAL device, from a thread of its own. Without a device it runs silently,
/// on time, and keeps looking for one.
class EARSHOT_API OpenALSoundManager final : public SoundManager {
 public:
  /// How large a capture may grow by default: 46 minutes at 48 kHz.
  static constexpr std::uint64_t kCaptureBytes = std::uint64_t{1} << 30;

  /// Opens the device before it returns.
  explicit OpenALSoundManager(const Config& config = {});
  ~OpenALSoundManager() override;

  /// The names of the output devices. Asks the system, on the calling thread.
  [[nodiscard]] static std::vector<std::string> listDevices();
  /// Moves all sounds to a device named as in `Config::device`.
  void setDevice(std::string_view name);
  void setHrtf(Hrtf hrtf);
  /// What is open now; a change shows here once its `device_opened` event is out.
  [[nodiscard]] DeviceInfo device() const;

  /// Also writes what is played to a stereo WAV, up to `max_bytes`. The file appears when the
  /// capture ends. EARSHOT_CAPTURE names a file to capture to from the start.
  void startCapture(const std::filesystem::path& wav, std::uint64_t max_bytes = kCaptureBytes);
  void stopCapture();

 private:
  std::unique_ptr<DeviceOutput> output_;
};

}  // namespace earshot
