#pragma once

#include "base/timing.hpp"
#include "render/mixer/planes.hpp"
#include "render/mixer/sinc_filters.hpp"
#include "render/sound_reader.hpp"

namespace earshot {

/// An array that kernels may overrun at both ends.
template <std::size_t kSize>
struct alignas(64) Scratch {
  std::array<float, kSize + 2 * kKernelMargin> padded{};

  [[nodiscard]] float* data() { return padded.data() + kKernelMargin; }
};

/// The sharp beginning of a sound, which may carry on where another ends.
struct Attack {
  std::int64_t frame = 0;
  const float* gain = nullptr;     ///< Its voice's, which may still change.
  std::array<float, 2> samples{};  ///< Each channel's first.
};

/// What all of a mixer's voices share. The mixing thread only.
struct MixContext {
  MixContext(int mix_rate_hz, std::size_t plane_count, const SincFilters& sinc_filters)
      : rate_hz(mix_rate_hz), filters(sinc_filters), planes(plane_count) {}

  [[nodiscard]] const Attack* attackAt(std::int64_t frame) const {
    const auto found = std::ranges::find(attacks, frame, &Attack::frame);
    return found != attacks.end() ? &*found : nullptr;
  }

  const Kernels kernels = chooseKernels();
  const int rate_hz;
  const std::int64_t ramp_frames = rampFrames(rate_hz);
  const SincFilters& filters;
  std::uintptr_t upcoming = 0;  ///< Roughly where a voice soon after this one will read.
  Planes planes;
  std::vector<Attack> attacks;  ///< In this block or later.
  Scratch<kMaxReadFrames + 2 * SincFilters::kMaxReach> stitched;
  Scratch<kMaxMixFrames> resampled;
  Scratch<kMaxMixFrames> processed;
};

}  // namespace earshot
