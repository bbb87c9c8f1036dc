// How the Engine trades one sound for another.

#include "engine/engine.hpp"

namespace earshot {

void Engine::crossfade(std::uint64_t old_id, PlayRequest next, std::string_view name,
                       std::string_view bus, float seconds) {
  if (!expect(isWithin(seconds, 0, kMaxArgument),
              "crossfade: the time must be a number, 0 or more")) {
    return events_.add({.id = next.id, .seconds = now_, .reason = EndReason::bad_argument});
  }
  seconds = std::max(seconds, static_cast<float>(kRampSeconds));
  const Voice* old = voices_.find(old_id);
  next.default_bus = old ? old->bus : Buses::kMusic;
  play(next, name, bus);
  if (Voice* voice = voices_.find(next.id)) {
    voice->playhead.fade_step = voice->playhead.target_gain / seconds;
    voice->playhead.gain = 0;
  }
  // A sound that still waits for `old_id` to come in gives way to this one instead.
  for (Crossfade& earlier : crossfades_) {
    if (earlier.new_id == old_id) earlier.new_id = next.id;
  }
  crossfades_.push_back({old_id, next.id, seconds});
}

// The old sound holds on until the new one is under way. It goes even if that never starts, as the
// game has usually let go of its handle.
void Engine::runCrossfades() {
  std::erase_if(crossfades_, [&](const Crossfade& crossfade) {
    Voice* old = voices_.find(crossfade.old_id);
    if (!old) return true;
    const Voice* next = voices_.find(crossfade.new_id);
    if (next && (next->playhead.holds != 0 ||
                 next->playhead.anchor > timeline_.now(*next) + kRampSeconds)) {
      return false;
    }
    fade(old->id, std::max(timeline_.gain(*old), 1e-6F) / crossfade.seconds, 0);
    return true;
  });
}

}  // namespace earshot
