#pragma once

#include <limits>

#include "render/openal/al_stream.hpp"
#include "render/openal/efx.hpp"
#include "render/renderer.hpp"
#include "render/tape.hpp"

namespace earshot {

/// What all of a device's source voices share.
struct SourceTools {
  const AlDevice& device;
  const Efx& efx;
  LPALGETSOURCEI64VSOFT get_source_integer64 =
      alFunction<LPALGETSOURCEI64VSOFT>("alGetSourcei64vSOFT");
  std::int64_t clock = 0;  ///< The device's, as the tick began.
  std::uint64_t underruns = 0;
  std::vector<float> samples{};
  std::vector<float> one_channel{};
};

/// One voice on an OpenAL source. It copies its tape into a short queue, so loops, streams, tails
/// and the ramps of a handover are the same samples as in the mixer. Use it within the Scope.
class SourceVoice {
 public:
  explicit SourceVoice(SourceTools& tools);

  void start(const Entrance& entrance, const Placement& placement);
  /// Returns false while its filter lags behind the placement.
  bool update(const Placement& placement);
  void stopAt(std::int64_t frame);
  /// Call each tick. Returns true if the source is filled and waits to be played.
  [[nodiscard]] bool serve();

  [[nodiscard]] ALuint source() const { return stream_.source(); }
  [[nodiscard]] bool isDone() const { return phase_ == Phase::done; }
  [[nodiscard]] std::size_t bytes() const { return stream_.bytes(); }

 private:
  // OpenAL Soft 1.19.1 clicks when it stops a source, so one is first mixed once at gain 0.
  enum class Phase : std::uint8_t { starting, playing, muted, mixing_out, done };
  static constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

  [[nodiscard]] double idealPosition(std::int64_t frame) const;
  [[nodiscard]] double bufferFrames() const;
  [[nodiscard]] std::int64_t framesLeft() const;
  void keepPlaying();
  void refill();
  void copyFromTape(std::span<float> out);
  void applyRamps(std::span<float> out, std::int64_t first) const;
  void steer();
  void setPitch();
  void mute();
  void finish();

  SourceTools& tools_;
  AlStream stream_;
  Phase phase_ = Phase::done;
  Placement placement_;
  std::size_t channels_ = 1;
  Tape tape_;  ///< At the next frame to be queued.

  // Positions count the frames queued since the start, leading silence included.
  std::int64_t silence_end_ = 0;
  std::int64_t ramp_in_end_ = 0;
  std::int64_t ramp_out_start_ = kNever;
  std::int64_t ramp_out_end_ = kNever;
  double anchor_position_ = 0;
  std::int64_t anchor_frame_ = 0;
  std::int64_t mute_frame_ = kNever;
  float pitch_ = 1;
  bool is_behind_ = false;
};

}  // namespace earshot
