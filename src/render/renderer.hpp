#pragma once

#include "earshot/config.hpp"
#include "render/load_meter.hpp"
#include "render/mixer/limiter.hpp"
#include "render/mixer/mixer.hpp"
#include "render/mixer/rate_converter.hpp"
#include "render/mixer/room_reverb.hpp"
#include "render/mixer_control.hpp"

namespace earshot {

struct RenderFormat {
  int rate_hz = 0;      ///< Of the output.
  int mix_rate_hz = 0;  ///< It differs only for HRTF.
  SpeakerLayout speakers = SpeakerLayout::stereo;
  /// What it mixes at a time. With 0, and then without a panner, it mixes what it is asked for.
  std::size_t block_frames = 0;
  bool hrtf = false;
};

/// The whole way from voices to finished output: mixer, panner, reverb and limiter. The engine
/// drives it through `control`. All else is the mixing thread's, and never locks or allocates.
class Renderer {
 public:
  /// Offline there is no deadline, so no voice is ever shed.
  enum class Pace : std::uint8_t { real_time, offline };

  /// Takes the number of voices and the limiter from the config. The panner may be null.
  Renderer(const Config& config, const RenderFormat& format, Pace pace,
           std::unique_ptr<Panner> panner = nullptr);

  [[nodiscard]] MixerControl& control() { return control_; }
  [[nodiscard]] const RenderFormat& format() const { return format_; }
  [[nodiscard]] std::size_t channels() const { return channels_; }
  /// By how much the output lags the mixer's clock.
  [[nodiscard]] std::size_t latencyFrames() const {
    return limiter_ ? limiter_->latencyFrames() : 0;
  }
  /// Any thread: whether no voice and no echo is left.
  [[nodiscard]] bool isSilent() const { return is_silent_.load(std::memory_order_relaxed); }

  /// Fills interleaved frames. What is left of a block waits for the next call.
  void render(std::span<float> out);
  /// In place of `render`: mixes one block, and returns its output until the next call.
  [[nodiscard]] std::span<const float> renderBlock() { return mixBlock(format_.block_frames); }

 private:
  std::span<const float> mixBlock(std::size_t frames);
  void addReverbAndDirect(Planes& planes, std::span<float> block);

  const RenderFormat format_;
  const std::size_t channels_;
  const std::unique_ptr<Panner> panner_;
  MixerLink link_;
  MixerControl control_;
  Mixer mixer_;
  std::vector<RoomReverb> reverbs_;
  std::optional<RateConverter> converter_;
  std::optional<Limiter> limiter_;
  std::optional<LoadMeter> load_meter_;
  std::array<std::vector<float>, 2> rear_;  ///< The reverb's share of surround speakers.
  std::vector<float> block_;
  std::span<const float> unread_;
  std::atomic<bool> is_silent_ = true;
};

}  // namespace earshot
