#pragma once

#include "render/openal/al_device.hpp"

namespace earshot {

/// An OpenAL source that plays a queue of float frames at the device's rate. Use it, and destroy
/// it, within the device's Scope.
class AlStream {
 public:
  explicit AlStream(const AlDevice& device);
  AlStream(const AlStream&) = delete;
  AlStream& operator=(const AlStream&) = delete;
  ~AlStream();

  [[nodiscard]] ALuint source() const { return source_; }
  [[nodiscard]] static ALenum formatFor(std::size_t channels);

  void append(std::span<const float> samples, std::size_t channels);
  void appendSilence(std::int64_t frames, std::size_t channels);
  /// Takes back the buffers that have been played.
  void reclaim();
  /// Stops at once and forgets the queue. Only this makes a source that ran dry usable again.
  void clear();

  [[nodiscard]] bool isPlaying() const;
  /// Both count from the last `clear`.
  [[nodiscard]] std::int64_t appendedFrames() const { return appended_frames_; }
  [[nodiscard]] std::int64_t reclaimedFrames() const { return reclaimed_frames_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Buffer {
    ALuint name = 0;
    std::int64_t frames = 0;
    std::size_t bytes = 0;
  };

  const int rate_hz_;
  ALuint source_ = 0;
  std::vector<Buffer> buffers_;  ///< Those that are queued, oldest first, and then the spare ones.
  std::size_t queued_ = 0;
  std::int64_t appended_frames_ = 0;
  std::int64_t reclaimed_frames_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace earshot
