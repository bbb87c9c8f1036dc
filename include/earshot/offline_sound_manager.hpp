#pragma once

#include <span>

#include "earshot/sound_manager.hpp"

namespace earshot {

class OfflineOutput;

/// With `openal`, the samples are those that a device gets. With `mixer` they are those of the pull
/// manager, which uses OpenAL only for HRTF and surround.
enum class RendererKind : std::uint8_t { openal, mixer };

/// Renders faster than real time, with no thread and no device. Time passes only in `render`,
/// which waits for the decoder, so the same calls give the same samples.
class EARSHOT_API OfflineSoundManager final : public SoundManager {
 public:
  /// Throws `std::runtime_error` if OpenAL is needed and cannot render what is asked for.
  explicit OfflineSoundManager(RendererKind renderer, const Config& config = {});
  ~OfflineSoundManager() override;

  /// Fills interleaved frames for `Config::speakers` at `Config::rate_hz`; one thread at a time.
  /// Earlier calls take effect within 16 ms of its first frame, and exactly there before the first
  /// `render`.
  void render(std::span<float> samples);
  void render(std::span<std::int16_t> samples);

 private:
  std::unique_ptr<OfflineOutput> output_;
};

}  // namespace earshot
