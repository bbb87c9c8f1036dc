#pragma once

#include <span>

#include "earshot/sound_manager.hpp"

namespace earshot {

class PullOutput;

/// Mixes into the buffers of a host that owns the audio callback, such as SDL. It uses no OpenAL.
/// Time passes as the host renders.
class EARSHOT_API PullSoundManager final : public SoundManager {
 public:
  explicit PullSoundManager(const Config& config = {});
  /// Stop the host's callback first.
  ~PullSoundManager() override;

  /// Fills interleaved stereo at `Config::rate_hz`; one thread at a time. It never locks,
  /// allocates or waits for the disk.
  void render(std::span<float> stereo) noexcept;
  void render(std::span<std::int16_t> stereo) noexcept;

 private:
  std::unique_ptr<PullOutput> output_;
};

}  // namespace earshot
