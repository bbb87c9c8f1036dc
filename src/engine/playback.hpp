#pragma once

#include "engine/hearing.hpp"
#include "engine/read_ahead.hpp"

namespace earshot {

/// A slot in one of the renderer's lanes, or none.
struct Track {
  Lane* lane = nullptr;
  Slot slot = 0;
  std::int64_t stop_frames = 0;  ///< The lane's, kept here since commands must not touch a lane.

  explicit operator bool() const { return lane != nullptr; }

  /// Returns whether the lane keeps up.
  bool update(const Placement& placement) const { return !lane || lane->update(slot, placement); }
  void stop(std::int64_t frame = 0) const {
    if (lane) lane->stop(slot, frame);
  }
  /// Returns whether it is none now.
  bool freeIfDone() {
    if (lane && lane->freeIfDone(slot)) lane = nullptr;
    return !lane;
  }
};

/// What a voice needs while it is heard or about to be, and until its last sound has died away.
struct Playback {
  Voice* voice = nullptr;  ///< Null once the voice has left.
  Placement placement{};
  Rank rank = 0;
  double step_per_speed = 1;
  Track track{};    ///< None while it waits for its audio.
  Track leaving{};  ///< The other side of a handover.
  bool is_on_source = false;
  bool rings_out = false;  ///< The voice has left, but its track shall play on to the end.
  bool wants_new_track = false;
  float handover_speed = 0;      ///< What the handover was planned for.
  std::int64_t ramp_frames = 0;  ///< If it takes over from a track that is stopping: that one's.
  ReadAhead read_ahead{};
  std::shared_ptr<LiveSound> live{};
};

}  // namespace earshot
