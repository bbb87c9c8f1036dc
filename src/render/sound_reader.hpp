#pragma once

#include <cstdint>

namespace earshot {

/// The most frames that a voice moves through its sound between two reads.
inline constexpr std::int64_t kMaxReadFrames = 2048;

/// A cursor in a sound of any kind. The mixing thread only; nothing here allocates.
class SoundReader {
 public:
  struct Window {
    const float* samples = nullptr;  ///< Points at the frame under the cursor.
    std::int64_t frames_left = 0;    ///< Until the sound ends; more than were asked for if unknown.
  };

  /// The next `frames` of a channel, with `reach` more on either side for the resampler. The first
  /// and last samples repeat beyond the sound's ends, so that a resampler meets no step there.
  /// `scratch` has room for them all, in case they do not lie in a row.
  [[nodiscard]] virtual Window peek(int channel, std::int64_t frames, std::int64_t reach,
                                    float* scratch) = 0;
  /// By no more than was peeked.
  virtual void advance(std::int64_t frames) = 0;

  /// The part of the cursor that lies between two frames.
  std::uint32_t fraction = 0;

 protected:
  ~SoundReader() = default;
};

}  // namespace earshot
