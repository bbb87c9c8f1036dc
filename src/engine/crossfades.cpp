#include "engine/crossfades.hpp"

#include "engine/arguments.hpp"

namespace earshot {

void Crossfades::start(std::uint64_t old_id, PlayRequest next, std::string_view name,
                       std::string_view bus, float seconds) {
  if (!log_.expect(isWithin(seconds, 0, kMaxArgument),
                   "crossfade: the time must be a number, 0 or more")) {
    return lifecycle_.refuse(next.id, EndReason::bad_argument);
  }
  seconds = std::max(seconds, static_cast<float>(kRampSeconds));
  const Voice* old = voices_.find(old_id);
  next.default_bus = old ? old->bus : Buses::kMusic;
  lifecycle_.play(next, name, bus);
  if (Voice* voice = voices_.find(next.id)) {
    voice->playhead.fade_per_second = voice->playhead.target_gain / seconds;
    voice->playhead.gain = 0;
  }
  // A sound that still waits for `old_id` to come in gives way to this one instead.
  for (Waiting& earlier : waiting_) {
    if (earlier.new_id == old_id) earlier.new_id = next.id;
  }
  if (voices_.find(old_id)) waiting_.push_back({old_id, next.id, seconds});
}

// The old sound holds on until the new one is under way. It goes even if that never starts, as the
// game has usually let go of its handle.
void Crossfades::update() {
  std::erase_if(waiting_, [&](const Waiting& crossfade) {
    Voice* old = voices_.find(crossfade.old_id);
    if (!old) return true;
    const Voice* next = voices_.find(crossfade.new_id);
    if (next && (!next->playhead.is_running ||
                 next->playhead.anchor > timeline_.now(*next) + kRampSeconds)) {
      return false;
    }
    controls_.fade(old->id, std::max(timeline_.gain(*old), 1e-6F) / crossfade.seconds, 0);
    return true;
  });
}

}  // namespace earshot
