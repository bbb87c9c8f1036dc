#pragma once

#include "earshot/openal_sound_manager.hpp"
#include "earshot/wav_writer.hpp"
#include "manager/core.hpp"
#include "render/openal/al_device.hpp"

namespace earshot {

/// Keeps the audio clock going from one device to the next, by the wall clock in between.
class AudioClock {
 public:
  /// The time for a renderer's frame. The first frame after `letGo` continues from the wall clock.
  double follow(std::int64_t frame, int rate_hz);
  /// The time without a renderer.
  double coast();
  void letGo() { origin_.reset(); }
  [[nodiscard]] double now() const { return now_; }

 private:
  double now_ = 0;
  Alarm::Clock::time_point moved_at_ = Alarm::Clock::now();
  std::optional<double> origin_;
};

/// A WAV that is being recorded.
struct Capture {
  std::filesystem::path path;
  std::uint64_t bytes_left = 0;
  std::unique_ptr<WavWriter> writer{};  ///< Made with the first block, once the rate is known.
  int rate_hz = 0;
  bool has_ended = false;

  /// Failures are logged, and end the capture.
  void write(std::span<const float> stereo, MessageLog& log);
  void finish(MessageLog& log);
};

/// One way for sound to leave the manager. The manager's thread only.
class Outlet {
 public:
  virtual ~Outlet() = default;

  /// Runs the ticks that are due.
  virtual void pump(Core& core, AudioClock& clock) = 0;
  /// Spares the processor its ticks during a long silence, if this way out can do without them.
  virtual void dozeIfIdle(Core& /*core*/, AudioClock& /*clock*/) {}
  /// Null if nothing is heard.
  [[nodiscard]] virtual const AlDevice* device() const = 0;
};

/// No device: sounds only keep time.
[[nodiscard]] std::unique_ptr<Outlet> openSilentOutlet();
/// Throws an Error if the device cannot be opened.
[[nodiscard]] std::unique_ptr<Outlet> openDeviceOutlet(const AlDevice::Settings& settings,
                                                       const Config& config);
/// OpenAL shows its output only on a loopback device. So this mixes there, writes each block to
/// the capture, and relays it to the real device, if there is one. Throws like the above.
[[nodiscard]] std::unique_ptr<Outlet> openCaptureOutlet(
    const std::optional<AlDevice::Settings>& settings, const Config& config, Capture& capture);

}  // namespace earshot
