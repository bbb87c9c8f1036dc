#pragma once

#include <functional>

#include "render/openal/al_device.hpp"
#include "render/renderer.hpp"

namespace earshot {

/// Plays finished output on a device for as long as it lives, through one OpenAL source. It
/// provides the mixing thread, so that mixing never waits for the manager's.
class DeviceRelay {
 public:
  /// The mixing thread calls both.
  struct Client {
    std::function<void(std::span<float>)> render;
    std::function<void()> note_underrun;
  };

  /// OpenAL's own thread mixes where it has callback buffers and short periods. Otherwise ours
  /// does, into a queue. The device must outlive the relay.
  [[nodiscard]] static std::unique_ptr<DeviceRelay> start(const AlDevice& device,
                                                          const RenderFormat& format, Client client,
                                                          std::optional<double> last_delay_seconds);
  virtual ~DeviceRelay() = default;

  /// The most time from mixing a frame to the device's taking it. Any thread.
  [[nodiscard]] virtual double delaySeconds() const = 0;
};

}  // namespace earshot
