#pragma once

#include "render/mixer/mixer_link.hpp"
#include "render/object_pool.hpp"

namespace earshot {

/// The engine's side of the mixer: it turns each voice's params into planes and gains, and sends
/// them. It holds nothing that the engine cannot give again, so a renderer can be thrown away and
/// rebuilt. One thread at a time.
class MixerControl {
 public:
  /// Without a panner, all voices are panned to stereo.
  MixerControl(MixerLink& link, Panner* panner);

  [[nodiscard]] int rateHz() const { return link_.rate_hz; }
  [[nodiscard]] bool hasPanner() const { return panner_ != nullptr; }
  /// The first frame that is not mixed yet.
  [[nodiscard]] std::int64_t clock() const { return link_.next_frame.load(); }

  /// Empty if every slot is taken.
  [[nodiscard]] std::optional<Slot> start(const VoiceStart& start, const VoiceParams& params);
  /// Ramps to the params. Call it every tick; it is cheap when little has changed.
  void update(Slot slot, const VoiceParams& params);
  /// Ramps out.
  void stop(Slot slot);
  /// Whether it has fallen silent for good.
  [[nodiscard]] bool isDone(Slot slot) const {
    return link_.is_done[slot].load(std::memory_order_acquire);
  }
  /// For a slot that is done.
  void free(Slot slot);
  void setReverbs(const Reverbs& reverbs);
  /// Makes the tick's changes heard, all together.
  void commit();

  /// The fields of MixerLink.
  [[nodiscard]] std::uint64_t readEpoch() const { return link_.read_epoch.load(); }
  [[nodiscard]] float affordableLoad() const { return link_.affordable_load.load(); }
  [[nodiscard]] bool hasDeadline() const { return affordableLoad() > 0; }
  void setExpectedLoad(float load) { link_.expected_load.store(load); }

 private:
  using Command = MixerLink::Command;

  struct SentVoice {
    VoiceParams params;
    std::uint8_t channels = 1;
    std::uint8_t ticks_put_off = 0;
    ObjectPool::Object object = ObjectPool::kNone;
  };

  void aim(SentVoice& voice, VoiceTarget& target);
  void route(const SentVoice& voice, Route& route) const;
  void releaseObject(SentVoice& voice);
  void send(const Command& command);

  MixerLink& link_;
  Panner* const panner_;
  const std::size_t first_object_plane_;
  ObjectPool objects_;
  std::vector<SentVoice> sent_;
  std::vector<Slot> free_slots_;
  std::deque<Command> backlog_;  ///< Starts and stops that found the ring full.
  Reverbs sent_reverbs_{};
};

}  // namespace earshot
