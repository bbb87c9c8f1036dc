#pragma once

#include "earshot/openal_sound_manager.hpp"
#include "manager/capture.hpp"
#include "manager/core.hpp"
#include "manager/device_relay.hpp"

namespace earshot {

/// Keeps the audio clock going from one mixer to the next, by the wall clock in between.
class AudioClock {
 public:
  /// The time for a mixer's frame.
  double follow(std::int64_t frame, int rate_hz);
  /// The time while nothing is mixed. `follow` goes on from here with this frame.
  double coast(std::int64_t frame = 0, int rate_hz = 1);
  [[nodiscard]] double now() const { return now_; }

 private:
  double now_ = 0;
  double origin_ = 0;  ///< The time of the mixer's frame 0.
  WallClock::time_point moved_at_ = WallClock::now();
};

/// The way from the engine to one device, or to none. The manager's thread only.
///
/// It mixes only while there is something to hear or to capture. Without a device, sounds only keep
/// time, unless they are captured.
class DeviceStream {
 public:
  /// `rate_hz` is that of a capture that is running, or 0.
  DeviceStream(Core& core, AudioClock& clock, CaptureTap& tap, std::unique_ptr<AlDevice> device,
               SpeakerLayout speakers, int rate_hz);
  DeviceStream(const DeviceStream&) = delete;
  DeviceStream& operator=(const DeviceStream&) = delete;
  ~DeviceStream();

  /// Runs one tick of the engine.
  void tick(bool is_capturing);
  /// Ramps out all sound, and waits for the device to have played that.
  void fadeOut(bool is_capturing);

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  [[nodiscard]] bool hasDevice() const { return device_ != nullptr; }
  [[nodiscard]] bool isLost() const { return device_ && !device_->isConnected(); }
  [[nodiscard]] bool isMixing() const { return relay_ || (!device_ && renderer_); }
  /// Of what the tap gets.
  [[nodiscard]] int rateHz() const { return rate_hz_; }

 private:
  void makeRenderer(SpeakerLayout speakers, bool hrtf);
  void dropRenderer();
  void render(std::span<float> out);
  void tickWithoutDevice(bool is_capturing);

  Core& core_;
  AudioClock& clock_;
  CaptureTap& tap_;
  const std::unique_ptr<AlDevice> device_;
  const int rate_hz_;
  DeviceInfo info_;
  std::unique_ptr<Renderer> renderer_;
  std::vector<Speaker> speakers_;
  std::optional<double> last_delay_seconds_;  ///< What the last relay found the device to need.
  std::unique_ptr<DeviceRelay> relay_;
  WallClock::time_point busy_at_;  ///< When there was last a reason to mix.
  WallClock::time_point capture_began_;
};

}  // namespace earshot
