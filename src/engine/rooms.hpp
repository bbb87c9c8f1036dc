#pragma once

#include "earshot/insight.hpp"
#include "engine/acoustics.hpp"
#include "engine/voice_states.hpp"

namespace earshot {

/// Has each active voice ring in its own room. One reverb is the listener's. Sounds in other rooms
/// share two more, a short and a long one, which are heard from where those sounds arrive.
class Rooms {
 public:
  Rooms(BlockControls& blocks, const Acoustics& acoustics, const Buses& buses,
        const Spatializer& spatializer)
      : blocks_(blocks), acoustics_(acoustics), buses_(buses), spatializer_(spatializer) {}

  void setReverbByHand(const std::optional<Reverb>& reverb) { by_hand_ = reverb; }
  /// Sets the reverbs, and the voices' sends. Call it once the rest of their params are set.
  void update(std::span<ActiveVoice> voices, double now);

  [[nodiscard]] Reverbs reverbs() const;
  [[nodiscard]] const Surroundings& surroundings() const { return surroundings_; }

 private:
  /// The reverb of sounds in other rooms, and the sums over this tick's, weighted by their power.
  struct Elsewhere {
    Reverb reverb{};
    Direction direction{0, 0, 0};  ///< In the world.
    double fed_at = kNotYet;
    SoundSum sum{};
    float log_decay = 0;
    float treble_decay = 0;
  };

  void followListener(float share);
  void send(Voice& voice, VoiceParams& params, bool is_traced, float share);
  void probe(const Voice& voice);
  [[nodiscard]] float likenessOf(const Voice& voice) const;
  void follow(Elsewhere& room, float share) const;

  BlockControls& blocks_;
  const Acoustics& acoustics_;
  const Buses& buses_;
  const Spatializer& spatializer_;
  std::optional<Reverb> by_hand_;
  Surroundings surroundings_;
  Reverb found_;  ///< What the blocks say of the listener's room at present.
  std::array<Elsewhere, kReverbs - 1> elsewhere_{};
  double now_ = kNotYet;
  std::uint64_t ticks_ = 0;
  int first_probes_left_ = 0;
  double probed_at_ = kNotYet;
};

}  // namespace earshot
