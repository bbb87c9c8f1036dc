#pragma once

#include <vector>

#include "engine/voice.hpp"
#include "render/voice_params.hpp"

namespace earshot {

/// The most voices that a cluster plays, but for a few that are fading out.
inline constexpr std::size_t kClusterVoices = 16;
/// With more members than that in earshot, this many are heard as themselves.
inline constexpr std::size_t kNearestVoices = 8;

/// So many members that come or go in one tick are a part of the world that loads or unloads.
inline constexpr std::size_t kChunkMembers = 8;

/// Sound that arrives from several members. Each field is a sum over them, weighted by power.
struct SoundSum {
  float power = 0;
  float x = 0, y = 0, z = 0;  ///< Of directions in the world, so that turning changes nothing.
  float dullness = 0;         ///< Of one minus the treble.

  void add(const SoundSum& other, float weight = 1) {
    power += weight * other.power;
    x += weight * other.x;
    y += weight * other.y;
    z += weight * other.z;
    dullness += weight * other.dullness;
  }
};

/// The part that one voice plays in its cluster.
struct ClusterShare {
  enum class Role : std::uint8_t {
    itself,   ///< It is heard from its own place.
    carrier,  ///< It plays the power that the members in its direction lend.
    lender,   ///< It only lends its power. If it is active, it is fading out.
  };

  Role role = Role::itself;
  // These two follow the role smoothly.
  float own = 1;         ///< How much of its own power it plays.
  SoundSum lent{};       ///< Before its bus, whose changes need no smoothing.
  float last_power = 0;  ///< Its own in the last tick, likewise.
};

/// A member in earshot, or a cell of them for which one stands. It lasts for one tick.
struct ClusterMember {
  Voice* voice = nullptr;
  float count = 1;
  float score = 0;  ///< The highest are heard as themselves.
  VoiceParams params{};
  ClusterShare share{};
  SoundSum unit{};      ///< One of its voices, at a power of 1.
  SoundSum target{};    ///< What `share.lent` is heading for.
  float full_gain = 0;  ///< What `params.gain` is heading for.
  bool is_new = false;  ///< It is virtual, and shall become active.

  [[nodiscard]] float power() const { return params.gain * params.gain; }
  [[nodiscard]] bool plays() const { return is_new || voice->isActive(); }
};

/// What a cluster remembers from one tick to the next.
struct ClusterState {
  std::vector<Voice*> active;  ///< Gathered anew in each tick, and empty between ticks.
  double silent_at = kNotYet;  ///< The last tick that found it silent.
  double played_at = kNotYet;
  bool is_lending = false;  ///< It has too many members in earshot to play them all.
  bool has_lent = false;
  float last_power = 0;   ///< Before its bus.
  float offset_db = 0;    ///< What is left of a sudden change that is being spread over time.
  float attenuation = 1;  ///< Of a burst: the share of its members' power that is heard.
};

}  // namespace earshot
