#pragma once

#include "render/openal/crowd_beds.hpp"
#include "render/openal/source_lane.hpp"

namespace earshot {

/// Plays the most important voices on OpenAL sources, and the crowd on beds beside them. From
/// `beginTick` to `commit`, the calling thread's AL calls go to its device.
class OpenALRenderer final : public Renderer {
 public:
  /// Takes the sources, crowd and limiter from the config. Throws an Error if there is no device.
  OpenALRenderer(AlDevice::Settings settings, const Config& config);
  ~OpenALRenderer() override;

  [[nodiscard]] int rateHz() const override { return device_.rateHz(); }
  std::int64_t beginTick() override;
  void commit() override;
  [[nodiscard]] std::size_t maxSources() const override { return max_sources_; }
  [[nodiscard]] Lane* sources() override { return &parts_->sources; }
  [[nodiscard]] Lane& crowd() override { return mixer_; }
  void setReverb(const Reverb& reverb) override { parts_->efx.setReverb(reverb); }
  [[nodiscard]] std::uint64_t readEpoch() const override { return mixer_.readEpoch(); }
  [[nodiscard]] std::size_t copiedBytes() const override { return parts_->sources.bytes(); }
  [[nodiscard]] std::uint64_t takeUnderruns() override {
    return parts_->sources.takeUnderruns() + parts_->beds.takeUnderruns();
  }

  [[nodiscard]] const AlDevice& device() const { return device_; }
  /// They play on for a while after the last voice, and may need ticks to feed them.
  [[nodiscard]] bool hasBedsPlaying() const { return parts_->beds.isPlaying(); }

  // For a loopback device.

  /// By how much the output lags the first tick.
  [[nodiscard]] std::size_t latencyFrames() const;
  /// Fills one block of `rampFrames` after each tick. OpenAL Soft 1.19.1 ramps gains over whatever
  /// it renders at a time, so a shorter one would click.
  void render(std::span<float> stereo) const;

 private:
  /// What holds AL objects, and so is made and destroyed within a Scope.
  struct Parts {
    Parts(const AlDevice& device, Mixer& mixer, std::size_t slots, std::int64_t block_frames)
        : efx(device), sources(device, efx, slots), beds(device, efx, mixer, block_frames) {}

    Efx efx;
    SourceLane sources;
    CrowdBeds beds;
  };

  const bool is_loopback_;
  const bool has_limiter_;
  AlDevice device_;
  Mixer mixer_;
  std::size_t max_sources_ = 0;
  std::unique_ptr<Parts> parts_;
  std::optional<AlDevice::Scope> tick_scope_;
  LPALDEFERUPDATESSOFT defer_updates_ = alFunction<LPALDEFERUPDATESSOFT>("alDeferUpdatesSOFT");
  LPALPROCESSUPDATESSOFT process_updates_ =
      alFunction<LPALPROCESSUPDATESSOFT>("alProcessUpdatesSOFT");
};

}  // namespace earshot
