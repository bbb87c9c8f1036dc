#pragma once

#include "engine/buses.hpp"
#include "engine/voice.hpp"

namespace earshot {

/// Keeps the voices' time, and knows which ends next: a heap for each bus, on that bus's clock.
class Timeline {
 public:
  struct Ending {
    Voice* voice = nullptr;
    EndReason reason = EndReason::finished;
    double seconds_ago = 0;
  };

  explicit Timeline(const Buses& buses) : buses_(buses) {}

  [[nodiscard]] double now(const Voice& voice) const { return buses_[voice.bus].time; }
  /// Where in its file a voice will be, this long from now.
  [[nodiscard]] double secondsInFile(const Voice& voice, double ahead_seconds = 0) const;
  [[nodiscard]] float gain(const Voice& voice) const {
    return voice.playhead.gainAfter(voice.playhead.elapsed(now(voice)));
  }

  /// Lets `apply(playhead)` change anything that bears on when the voice ends.
  template <class Apply>
  void change(Voice& voice, Apply&& apply) {
    settle(voice);
    apply(voice.playhead);
    schedule(voice);
  }
  void hold(Voice& voice, Hold hold, bool is_held);
  /// Looks again at when the voice ends.
  void schedule(Voice& voice);
  void forget(Voice& voice);

  /// A voice whose end has come, or none. Forget it before asking again.
  [[nodiscard]] Ending nextEnding();

 private:
  struct Deadline {
    double time = 0;
    Voice* voice = nullptr;
  };
  using Heap = std::vector<Deadline>;

  void settle(Voice& voice) const;
  static void place(Heap& heap, std::size_t hole, Deadline deadline);

  const Buses& buses_;
  std::vector<Heap> heaps_;
};

}  // namespace earshot
