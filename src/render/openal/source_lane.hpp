#pragma once

#include <deque>
#include <utility>

#include "render/openal/source_voice.hpp"

namespace earshot {

/// Plays each voice on an OpenAL source of its own. Use it within the device's Scope.
class SourceLane final : public Lane {
 public:
  SourceLane(const AlDevice& device, const Efx& efx, std::size_t slots)
      : tools_{device, efx}, slots_(slots) {}

  [[nodiscard]] std::int64_t earliestFrame() const override { return tools_.clock; }
  [[nodiscard]] std::optional<Slot> start(const Entrance& entrance,
                                          const Placement& placement) override;
  bool update(Slot slot, const Placement& placement) override {
    return voices_[slot].update(placement);
  }
  void stop(Slot slot, std::int64_t frame) override { voices_[slot].stopAt(frame); }
  [[nodiscard]] std::int64_t stopFrames() const override { return tools_.device.gainRampFrames(); }
  bool freeIfDone(Slot slot) override;

  void setClock(std::int64_t frame) { tools_.clock = frame; }
  /// Tops up every queue.
  void serve();
  /// Starts the new sources, all on one frame.
  void playNewSources();
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] std::uint64_t takeUnderruns() { return std::exchange(tools_.underruns, 0); }

 private:
  SourceTools tools_;
  const std::size_t slots_;
  std::deque<SourceVoice> voices_;  ///< Made as they are first needed.
  std::vector<Slot> free_slots_;
  std::vector<ALuint> new_sources_;
};

}  // namespace earshot
