#pragma once

#include "engine/voice_controls.hpp"
#include "engine/voice_lifecycle.hpp"

namespace earshot {

/// Trades one sound for another.
class Crossfades {
 public:
  Crossfades(const VoiceStates& voices, const Timeline& timeline, VoiceLifecycle& lifecycle,
             VoiceControls& controls, MessageLog& log)
      : voices_(voices),
        timeline_(timeline),
        lifecycle_(lifecycle),
        controls_(controls),
        log_(log) {}

  void start(std::uint64_t old_id, PlayRequest next, std::string_view name, std::string_view bus,
             float seconds);
  /// Call each tick.
  void update();

 private:
  /// An old sound that waits for the new one to be under way.
  struct Waiting {
    std::uint64_t old_id = 0;
    std::uint64_t new_id = 0;
    float seconds = 0;
  };

  const VoiceStates& voices_;
  const Timeline& timeline_;
  VoiceLifecycle& lifecycle_;
  VoiceControls& controls_;
  MessageLog& log_;
  std::vector<Waiting> waiting_;
};

}  // namespace earshot
