#include "render/openal/source_lane.hpp"

namespace earshot {

std::optional<Slot> SourceLane::start(const Entrance& entrance, const Placement& placement) {
  if (free_slots_.empty()) {
    if (voices_.size() == slots_) return std::nullopt;
    free_slots_.push_back(static_cast<Slot>(voices_.size()));
    voices_.emplace_back(tools_);
  }
  const Slot slot = free_slots_.back();
  free_slots_.pop_back();
  voices_[slot].start(entrance, placement);
  return slot;
}

bool SourceLane::freeIfDone(Slot slot) {
  if (!voices_[slot].isDone()) return false;
  free_slots_.push_back(slot);
  return true;
}

void SourceLane::serve() {
  for (SourceVoice& voice : voices_) {
    if (voice.serve()) new_sources_.push_back(voice.source());
  }
}

void SourceLane::playNewSources() {
  if (new_sources_.empty()) return;
  alSourcePlayv(static_cast<ALsizei>(new_sources_.size()), new_sources_.data());
  new_sources_.clear();
}

std::size_t SourceLane::bytes() const {
  std::size_t total = 0;
  for (const SourceVoice& voice : voices_) total += voice.bytes();
  return total;
}

}  // namespace earshot
