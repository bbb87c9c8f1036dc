#pragma once

#include "render/clip_reader.hpp"
#include "render/mixer/mix_context.hpp"
#include "render/mixer/send_ramps.hpp"
#include "render/voice_params.hpp"

namespace earshot {

/// VoiceParams in the mixer's terms.
struct VoiceTarget {
  std::uint64_t step = kOneFrame;
  Route route{};
  float gain = 0;
  float treble = 1;
  bool is_band_limited = false;
};

/// One voice in the mixer: it reads, resamples, filters and sends. One ramp takes its gains, its
/// pitch and its choice of resampler to each new target. The mixing thread only; nothing here
/// allocates.
class alignas(64) MixerVoice {
 public:
  void start(const VoiceStart& start, const VoiceTarget& target, std::int64_t now,
             MixContext& context);
  void update(const VoiceTarget& target, const MixContext& context);
  /// Ramps out from the next block on.
  void stop(const MixContext& context);
  /// Adds the block that begins at `now` to the planes. Returns false once it is done.
  bool mix(std::int64_t now, MixContext& context);

  /// Starts to fetch what its next block needs, and returns roughly where that will read. It is
  /// only a hint for the cache, as the memory may have been freed.
  [[nodiscard]] std::uintptr_t anticipate() const {
    clip_reader_.prefetch();
    return next_read_;
  }
  /// What a block of a plain voice touches comes first, and is no more than this.
  static constexpr std::size_t kHotBytes = 192;

 private:
  enum class Phase : std::uint8_t {
    waiting,  ///< For its first frame.
    playing,
    at_end,  ///< It has played its last frame.
    tail,    ///< It falls from there to zero.
    done,
  };

  /// The way down to zero after a sound's last sample.
  struct Tail {
    float sample = 0;
    float fall_per_frame = 0;
  };

  [[nodiscard]] SoundReader& reader() { return live_ ? *live_ : clip_reader_; }
  [[nodiscard]] SoundReader::Window peek(int channel, std::int64_t frames, std::int64_t reach,
                                         MixContext& context);
  void aim(const VoiceTarget& target, const MixContext& context);
  void skip(std::int64_t frames);

  /// These mix up to `frames` that begin at `frame`, `offset` into the block, and return how many.
  std::int64_t mixSound(std::int64_t frame, std::size_t offset, std::int64_t frames,
                        MixContext& context);
  std::int64_t mixTail(std::size_t offset, std::int64_t frames, MixContext& context);
  void beginTail(std::int64_t frame, MixContext& context);

  [[nodiscard]] float targetSincShare() const { return is_band_limited_ ? 1 : 0; }
  [[nodiscard]] std::int64_t glideFrames() const;
  void resample(const Resampling& in, const SincFilter& filter, MixContext& context) const;
  /// Filters, and adds to the planes. It uses up `in`.
  void send(int channel, Resampling& in, std::size_t offset, MixContext& context);
  void advanceRamp(std::int64_t frames, const MixContext& context);
  void arrive();

  ClipReader clip_reader_;
  SoundReader* live_ = nullptr;
  std::uintptr_t next_read_ = 0;
  std::uint64_t step_ = kOneFrame;
  std::uint64_t target_step_ = kOneFrame;
  std::int64_t ramp_frames_left_ = 0;
  float share_per_frame_ = 0;  ///< Of the rest of the ramp.
  float sinc_share_ = 0;       ///< How much of it is band-limited; the rest is cubic.
  float gain_ = 0;  ///< Only to compare it with another voice; the sends hold what is heard.
  float treble_ = 1;
  int channels_ = 1;
  Phase phase_ = Phase::waiting;
  bool is_band_limited_ = false;
  bool is_stopping_ = false;
  bool has_shelf_history_ = true;  ///< At first, of silence.
  bool has_next_target_ = false;
  SendRamps sends_;

  Biquad shelf_;
  std::array<BiquadHistory, 2> shelf_history_{};
  VoiceTarget next_target_;  ///< Waits for the end of a ramp between planes or resamplers.
  std::int64_t start_frame_ = 0;
  bool ramps_in_ = false;
  std::array<Tail, 2> tails_{};
  std::int64_t tail_frames_left_ = 0;
};

}  // namespace earshot
