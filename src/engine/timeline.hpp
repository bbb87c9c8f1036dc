#pragma once

#include "base/timing.hpp"
#include "engine/buses.hpp"
#include "engine/voice.hpp"

namespace earshot {

/// Keeps the voices' time, and knows what happens next: a heap for each bus, on that bus's clock. A
/// voice's deadline is its end, or if it is scheduled, its admission.
class Timeline {
 public:
  struct Due {
    Voice* voice = nullptr;
    // Unless it is scheduled:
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
  /// Looks again at when the voice ends.
  void schedule(Voice& voice);
  void forget(Voice& voice);

  /// A voice whose deadline has come, or none. Admit or forget it before asking again.
  [[nodiscard]] Due nextDue();
  /// How long until an admitted voice finishes by itself; infinity if it does not.
  [[nodiscard]] double secondsUntilFinish(const Voice& voice) const;

  /// How long before its start a scheduled voice is due: as far as the mixer may get in one tick.
  void setLookahead(double seconds) { lookahead_seconds_ = seconds; }
  [[nodiscard]] double lookahead() const { return lookahead_seconds_; }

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
  double lookahead_seconds_ = kTickSeconds;
};

}  // namespace earshot
