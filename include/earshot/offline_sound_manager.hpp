#pragma once

#include <span>

#include "earshot/sound_manager.hpp"

namespace earshot {

class OfflineOutput;

/// OpenAL's loopback device with the crowd, or the mixer alone.
enum class RendererKind : std::uint8_t { openal, mixer };

/// Renders faster than real time, with no thread and no device. Time passes only in `render`,
/// which waits for the decoder, so the same calls give the same samples.
class EARSHOT_API OfflineSoundManager final : public SoundManager {
 public:
  /// Throws `std::runtime_error` if OpenAL is asked for and has no loopback device.
  explicit OfflineSoundManager(RendererKind renderer, const Config& config = {});
  ~OfflineSoundManager() override;

  /// Fills interleaved stereo at `Config::rate_hz`; one thread at a time. Earlier calls take
  /// effect within 16 ms of its first frame, and exactly there before the first `render`.
  void render(std::span<float> stereo);
  void render(std::span<std::int16_t> stereo);

 private:
  std::unique_ptr<OfflineOutput> output_;
};

}  // namespace earshot
