#pragma once

#include <optional>

#include "render/openal/al_device.hpp"
#include "space/listener.hpp"

namespace earshot {

/// Mono sources on a loopback device, each looping a buffer of exactly one block, which stays
/// mapped for us to write. So every block starts at the top of every buffer, and sources are in
/// lockstep whenever they were started. Rendering needs no context and no AL call but the one.
///
/// `place` may run on one thread while `write` and `render` run on another.
class LoopbackSources {
 public:
  /// Makes as many of `settings.sources` as the user's OpenAL settings allow, but at least one.
  /// Throws an Error if it cannot.
  LoopbackSources(const AlDevice::Settings& settings, std::size_t block_frames);
  LoopbackSources(const LoopbackSources&) = delete;
  LoopbackSources& operator=(const LoopbackSources&) = delete;
  ~LoopbackSources();

  [[nodiscard]] const AlDevice& device() const { return device_; }
  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] std::size_t blockFrames() const { return block_frames_; }

  /// Starts, moves and stops the sources from `first` on. One that starts has no ramp.
  void place(std::size_t first, std::span<const std::optional<Direction>> directions);
  /// Sets a source's samples from now on: a block of them, or null for silence.
  void write(std::size_t source, const float* samples);
  /// Fills one block of interleaved frames.
  void render(std::span<float> out) const { device_.render(out); }

 private:
  void cancelUsersGain(SpeakerLayout speakers);

  const std::size_t block_frames_;
  AlDevice device_;
  std::vector<ALuint> names_;
  std::vector<ALuint> buffers_;
  std::vector<std::optional<Direction>> directions_;  ///< Empty while it is stopped.
  std::vector<float*> mapped_;
  std::vector<std::uint8_t> is_silent_;
};

}  // namespace earshot
