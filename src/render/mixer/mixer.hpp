#pragma once

#include <memory>

#include "render/mixer/mixer_link.hpp"

namespace earshot {

/// Sums voices into planes, as the link's commands say. The mixing thread only; it never locks,
/// allocates or frees.
class Mixer {
 public:
  Mixer(MixerLink& link, std::size_t planes);

  /// Mixes the next frames, at most kMaxMixFrames.
  Planes& mix(std::size_t frames);
  [[nodiscard]] bool isEmpty() const { return playing_.empty(); }

 private:
  void run(const MixerLink::Command& command, std::int64_t now);

  MixerLink& link_;
  std::unique_ptr<MixContext> context_;
  std::vector<MixerVoice> voices_;
  std::vector<Slot> playing_;
};

}  // namespace earshot
