#pragma once

#include "render/mixer/mixer_voice.hpp"
#include "render/mixer/spsc_ring.hpp"

namespace earshot {

/// All that passes between the engine's thread and the mixing thread, without a lock.
struct MixerLink {
  struct Command {
    enum class Kind : std::uint8_t { start, update, stop };
    Kind kind = Kind::update;
    Slot slot = 0;
    VoiceTarget target{};
  };

  /// For scheduled voices, beyond the budget.
  static constexpr std::size_t kSpareSlots = 16;

  /// Every voice may be ramping out while another takes its place.
  MixerLink(int mix_rate_hz, std::size_t max_voices)
      : rate_hz(mix_rate_hz),
        slots(2 * max_voices + 2 * kSpareSlots),
        commands(slots + max_voices),
        starts(slots),
        is_done(slots) {}

  const int rate_hz;
  const std::size_t slots;

  // From the engine. A start and its filters are written before their command is sent.
  SpscRing<Command> commands;
  std::vector<VoiceStart> starts;
  SincFilters filters;
  SpscRing<Reverbs> reverbs{16};
  /// The share of a core that the engine expects its voices to take.
  std::atomic<float> expected_load = 0;

  // From the mixer.
  std::vector<std::atomic<bool>> is_done;
  std::atomic<std::int64_t> next_frame = 0;  ///< The first that no block has begun to mix.
  /// Odd while chunks may be being read; it rises as each block begins and ends.
  std::atomic<std::uint64_t> read_epoch = 0;
  /// The most `expected_load` that keeps the mixer clear of its deadline; 0 if it has none.
  std::atomic<float> affordable_load = 0;
};

}  // namespace earshot
