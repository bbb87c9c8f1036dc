#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "earshot/vec3.hpp"

namespace earshot {

/// How a sound grows quieter with distance. Distances are in nodes.
struct Attenuation {
  enum class Model : std::uint8_t { inverse, linear, inverse_square };

  Model model = Model::inverse;
  float reference = 3;  ///< Full level up to this distance.
  float max = 64;       ///< No further change beyond this distance.
  float rolloff = 1;    ///< Steepness; 0 is flat.
  bool cutoff = true;   ///< Taper a curve that would not reach zero, from 0.75 × max to max.
  bool air_absorption = false;  ///< The air takes treble: 4.4 dB at 5 kHz for each 100 nodes.
  bool travel_delay = false;    ///< It starts as late as sound takes to come from there.

  friend bool operator==(const Attenuation&, const Attenuation&) = default;
};

/// Makes a sound directional. Angles are the cone's full width.
struct Cone {
  Vec3 direction{0, 0, 1};
  float inner_degrees = 360;  ///< Full level inside this angle.
  float outer_degrees = 360;  ///< `outer_gain` outside this angle.
  float outer_gain = 0;

  friend bool operator==(const Cone&, const Cone&) = default;
};

/// What to play and how. `bus`, `priority` and `attenuation`, left alone, come from the pack.
struct SoundSpec {
  std::string name{};     ///< A group, or a loaded sound. ASCII letter case does not matter.
  float gain = 1;         ///< Above 1, a positional sound carries farther; any other gets louder.
  float pitch = 1;        ///< Speed, held within 1/16 to 16.
  float fade = 0;         ///< Fade-in, in gain per second; 0 starts at full gain.
  double start_time = 0;  ///< Seconds into the sound; negative counts from its end.
  bool loop = false;
  bool use_local_fallback = true;  ///< Whether fallback packs and the cue bank may serve it.
  std::string bus{};               ///< Empty: the pack's choice, or else "sfx".
  int priority = 0;                ///< Higher wins when there are too many sounds.
  Attenuation attenuation{};
  Cone cone{};
  bool relative = false;  ///< The position is in the listener's own frame, and moves with it.
  /// Start at this `SoundManager::audioTime()`, to the frame. Allow it 0.15 s, and `preload`: a
  /// sound that is late joins in at the point it would have reached.
  std::optional<double> start_at{};
  bool overrides_pack = false;  ///< `priority` and `attenuation` hold even at their defaults.
  float reverb_send = 1;        ///< How strongly it rings in a room: 0 is dry, and 4 the most.
};

/// Limits how often one group plays.
struct GroupLimit {
  enum class WhenFull : std::uint8_t { refuse, replace_oldest, replace_quietest };

  int max_instances = 0;  ///< 0 is unlimited.
  WhenFull when_full = WhenFull::replace_oldest;
  double min_interval_seconds = 0;  ///< A start sooner than this after the last one is refused.
};

/// Lowers one bus while another sounds.
struct Ducking {
  float depth_db = 12;  ///< How far down; 0 removes the rule.
  float attack_seconds = 0.05F;
  float release_seconds = 0.5F;
};

}  // namespace earshot
