#pragma once

#include "engine/voice.hpp"
#include "library/audio_cache.hpp"

namespace earshot {

/// Keeps in memory the chunks that one voice is about to play.
class ReadAhead {
 public:
  /// Whether it holds the whole sound, and so has nothing more to do.
  [[nodiscard]] bool isComplete() const { return is_complete_; }
  /// False while all that was asked for is in memory, and no refill is due.
  [[nodiscard]] bool needsCare(double now, float speed) const {
    return !is_complete_ && (!is_filled_ || isDue(now, speed));
  }
  /// Asks for more, every kRefillSeconds or when the voice has sped up.
  void refill(AudioCache& cache, const Voice& voice, double seconds_in_file, double now);
  /// Whether enough is loaded to play on from there.
  [[nodiscard]] bool isReady(const Voice& voice, double seconds_in_file, double for_seconds);

 private:
  [[nodiscard]] bool isDue(double now, float speed) const {
    return now >= next_refill_ || speed > 1.2F * speed_;
  }

  bool is_complete_ = false;
  bool is_filled_ = false;
  float speed_ = 0;
  std::int64_t clip_frames_ = 0;
  double next_refill_ = kNotYet;
  std::vector<AudioCache::Pin> pins_;
  std::vector<AudioCache::Pin> earlier_pins_;  ///< The mixer may be a little behind the engine.
};

}  // namespace earshot
