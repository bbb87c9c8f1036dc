#pragma once

#include "earshot/config.hpp"
#include "render/mixer/limiter.hpp"
#include "render/mixer/mixer.hpp"
#include "render/mixer/room_reverb.hpp"

namespace earshot {

/// The mixer alone, to stereo. `render` may run on a thread of its own, and never locks or
/// allocates.
class MixerRenderer final : public Renderer {
 public:
  /// It plays the config's sources and crowd together.
  explicit MixerRenderer(const Config& config);

  [[nodiscard]] int rateHz() const override { return rate_hz_; }
  std::int64_t beginTick() override { return mixer_.earliestFrame(); }
  void commit() override { mixer_.commit(); }
  [[nodiscard]] std::size_t maxSources() const override { return 0; }
  [[nodiscard]] Lane* sources() override { return nullptr; }
  [[nodiscard]] Lane& crowd() override { return mixer_; }
  void setReverb(const Reverb& reverb) override;
  [[nodiscard]] std::uint64_t readEpoch() const override { return mixer_.readEpoch(); }
  [[nodiscard]] std::size_t copiedBytes() const override { return 0; }
  [[nodiscard]] std::uint64_t takeUnderruns() override { return 0; }

  /// By how much the output lags the clock.
  [[nodiscard]] std::size_t latencyFrames() const {
    return limiter_ ? limiter_->latencyFrames() : 0;
  }
  /// Fills interleaved frames.
  void render(std::span<float> stereo);

 private:
  const int rate_hz_;
  Mixer mixer_;
  Reverb sent_reverb_;
  SpscRing<Reverb> reverb_changes_{16};
  RoomReverb reverb_;
  std::optional<Limiter> limiter_;
};

}  // namespace earshot
