#pragma once

#include <span>

#include "earshot/sound_manager.hpp"

namespace earshot {

class PullOutput;

/// Mixes into the buffers of a host that owns the audio callback, such as SDL. Time passes as
/// the host renders. It uses OpenAL only if `Config` asks for HRTF or surround.
class EARSHOT_API PullSoundManager final : public SoundManager {
 public:
  explicit PullSoundManager(const Config& config = {});
  /// Stop the host's callback first.
  ~PullSoundManager() override;

  /// Fills interleaved frames for `Config::speakers` at `Config::rate_hz`; one thread at a time. It
  /// never locks, allocates or waits for the disk, though OpenAL Soft 1.19.1 locks if it is used.
  void render(std::span<float> samples) noexcept;
  void render(std::span<std::int16_t> samples) noexcept;

 private:
  std::unique_ptr<PullOutput> output_;
};

}  // namespace earshot
