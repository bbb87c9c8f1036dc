#pragma once

#include <limits>

#include "render/mixer/kernel.hpp"
#include "render/mixer/panning.hpp"
#include "render/tape.hpp"

namespace earshot {

/// The most frames that are mixed in one pass.
inline constexpr std::size_t kMaxMixFrames = 1024;

/// An array that kernels may overrun at both ends.
template <std::size_t kSize>
struct alignas(64) Samples {
  std::array<float, kSize + 2 * kKernelMargin> padded{};

  [[nodiscard]] float* data() { return padded.data() + kKernelMargin; }
};

/// What all of a mixer's voices share.
struct Workbench {
  Kernels kernels = chooseKernels();
  int rate_hz = 0;
  std::int64_t ramp_frames = 0;
  std::uintptr_t upcoming = 0;  ///< What the next voice anticipates.
  std::array<Samples<kMaxMixFrames>, kPlaneCount> planes{};
  Samples<kMaxReadFrames> stitched{};
  Samples<kMaxMixFrames> resampled{};
  Samples<kMaxMixFrames> filtered{};
};

/// A Placement in the mixer's terms.
struct VoiceTarget {
  std::uint64_t step = kOneFrame;
  Route route{};
  float treble = 1;
};

/// One voice in the mixer. The mixer's thread only; nothing here allocates.
class MixerVoice {
 public:
  void start(const Entrance& entrance, const VoiceTarget& target, std::int64_t now,
             const Workbench& bench);
  void update(const VoiceTarget& target, const Workbench& bench);
  void stopAt(std::int64_t frame) { stop_frame_ = std::min(stop_frame_, frame); }
  /// Passes over the time from one frame to another in silence.
  void skip(std::int64_t from, std::int64_t to);
  /// Adds the block that begins at `now` to the planes. Returns false once it is done.
  bool mix(std::int64_t now, std::int64_t frames, Workbench& bench);

  /// Starts to fetch what its next block needs, and returns roughly where that will read. It is
  /// only a hint for the cache, as the memory may have been freed.
  [[nodiscard]] std::uintptr_t anticipate() const;

 private:
  static constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

  void aim(const VoiceTarget& target, int rate_hz);
  void mixPiece(std::size_t offset, std::size_t frames, Workbench& bench);
  [[nodiscard]] const float* read(int channel, std::int64_t frames, Workbench& bench);
  void advanceRamp(std::int64_t frames);
  [[nodiscard]] bool hasEnded() const {
    return live_ ? live_->hasEnded() : tape_.framesLeft() <= 0;
  }

  Tape tape_;  ///< At the frame before the position, which is the interpolation's first tap.
  LiveSound* live_ = nullptr;
  std::uintptr_t next_read_ = 0;
  const Chunk* last_chunk_ = nullptr;  ///< Never read through.
  std::uint64_t step_ = kOneFrame;
  std::uint32_t fraction_ = 0;
  unsigned planes_ = 0;  ///< A bit for each plane whose gain is not zero, or will not be.
  std::int64_t start_frame_ = 0;
  std::int64_t stop_frame_ = kNever;
  std::int64_t ramp_frames_left_ = 0;
  int channels_ = 1;
  bool is_entering_ = false;
  bool is_leaving_ = false;
  bool has_begun_ = false;
  bool has_shelf_history_ = false;
  float treble_ = 1;
  std::array<float, kPlaneCount> gains_{};
  std::array<float, kPlaneCount> target_gains_{};
  Biquad shelf_;
  std::array<BiquadHistory, 2> shelf_history_{};
};

}  // namespace earshot
