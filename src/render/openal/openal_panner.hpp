#pragma once

#include "base/message_log.hpp"
#include "render/openal/hrtf_bed.hpp"
#include "render/panner.hpp"
#include "render/renderer.hpp"

namespace earshot {

/// Has OpenAL place each object as a source, on a loopback device. The bed depends on the output:
/// none in plain stereo, an HrtfBed for headphones, and more sources for surround speakers.
class OpenALPanner final : public Panner {
 public:
  /// Throws an Error if OpenAL cannot do it.
  OpenALPanner(const RenderFormat& format, int foreground_voices);

  [[nodiscard]] std::size_t bedPlanes() const override {
    return hrtf_bed_ ? hrtf_bed_->planes() : bed_sources_;
  }
  [[nodiscard]] std::size_t objects() const override { return sources_.size() - bed_sources_; }
  void panToBed(const Direction& direction, float gain, Route& route) const override;
  void placeObjects(std::span<const std::optional<Direction>> directions) override {
    sources_.place(bed_sources_, directions);
  }
  void render(const Planes& planes, std::span<float> out) override;

 private:
  const bool is_stereo_;
  LoopbackSources sources_;  ///< Those of a surround bed, and then the objects.
  std::size_t bed_sources_ = 0;
  std::optional<HrtfBed> hrtf_bed_;
  std::size_t silent_frames_ = SIZE_MAX / 2;  ///< Since any source had samples.
};

/// What a renderer is to produce.
struct OutputRequest {
  int rate_hz = 0;
  SpeakerLayout speakers = SpeakerLayout::stereo;  ///< `automatic` means stereo.
  bool hrtf = false;                               ///< Only stereo can have it.
  double block_seconds = 0;                        ///< A block is this long, or an even part of it.
  Renderer::Pace pace = Renderer::Pace::real_time;
};

/// The format for a request. HRTF data is made for 44.1 and 48 kHz: OpenAL Soft 1.19.1 refuses any
/// other rate, and later versions change its level. So it is then mixed at 48 kHz, and converted.
[[nodiscard]] RenderFormat formatFor(const OutputRequest& request);

/// Whether the mixer alone cannot do it.
[[nodiscard]] inline bool needsOpenAL(const OutputRequest& request) {
  return request.hrtf || channelCount(request.speakers) > 2;
}

/// A renderer with an OpenALPanner. Throws an Error if OpenAL cannot do it.
[[nodiscard]] std::unique_ptr<Renderer> makeOpenALRenderer(const Config& config,
                                                           const OutputRequest& request);
/// The same, but if OpenAL cannot do it this logs why, and the mixer pans to the front speakers.
[[nodiscard]] std::unique_ptr<Renderer> makeRendererOrStereo(const Config& config,
                                                             OutputRequest request,
                                                             MessageLog& log);

}  // namespace earshot
