#include "engine/cluster_level.hpp"

#include <utility>

#include "earshot/volume.hpp"
#include "engine/loop_offsets.hpp"
#include "render/mixer/panning.hpp"

namespace earshot {
namespace {

/// A cluster levels off at this share of its ceiling in decibels. The rest is left for its
/// directions, which may be louder in the ears than that of its loudest member.
constexpr double kUsualShare = 0.8;
/// With those counted, it stays below this share.
constexpr double kGreatestShare = 0.92;

/// A smaller change needs no glide.
constexpr float kNoticeableDb = 0.3F;
constexpr float kMaxOffsetDb = 15;
constexpr double kGlideDbPerSecond = 6;
/// A world loads in any order at first, and should be at its level when that is done.
constexpr double kLoadingSeconds = 0.5;
constexpr double kTeleportNodes = 8;

float powerOfDecibels(double decibels) { return decibelsToGain(static_cast<float>(2 * decibels)); }

/// What plain stereo leaves of a power of 1: all of it ahead, and about half behind.
float powerInEars(const Direction& direction) {
  Route route;
  panToStereo(direction, 1, route);
  return route.gains[0] * route.gains[0] + route.gains[1] * route.gains[1];
}

/// From 0 to 1: how far two directions reach the same ear.
float overlapOf(const Direction& a, const Direction& b) {
  const auto first = sideGainsOf(a), second = sideGainsOf(b);
  return (first[0] * second[0] + first[1] * second[1]) / 2;
}

}  // namespace

ClusterLevel::ClusterLevel(double ceiling_db, const Timeline& timeline)
    : timeline_(timeline),
      headroom_(powerOfDecibels(kUsualShare * ceiling_db) - 1),
      ceiling_(powerOfDecibels(kGreatestShare * ceiling_db)) {}

void ClusterLevel::advance(double now, const Vec3& listener) {
  glide_db_ = static_cast<float>(kGlideDbPerSecond * (now - std::exchange(now_, now)));
  has_teleported_ = length(listener - std::exchange(listener_, listener)) > kTeleportNodes;
}

void ClusterLevel::apply(Partition& cluster, std::span<ClusterMember> voices,
                         const ClusterPowers& powers) {
  const float power = powerOf(powers);
  const float in_time = cluster.kind == Partition::Kind::burst
                            ? powers.total * hold(cluster.cluster, power / powers.total)
                            : power * glide(cluster, power / powers.bus, powers.own_change);
  const float in_ears = std::min(1.0F, limitInEars(voices, powers) / power);
  findPairsInStep(voices);
  offsetPairsInStep(voices);
  const float scale = std::sqrt(in_time * in_ears / std::max(sumOf(voices), 1e-20F));
  for (ClusterMember& voice : voices) {
    voice.params.gain = std::min(kMaxGain, scale * voice.params.gain);
    voice.full_gain *= std::min(scale, 1.0F);
  }
}

// The hyperbolic tangent leaves the first few members nearly as they are.
float ClusterLevel::powerOf(const ClusterPowers& powers) const {
  const float others = powers.total / powers.loudest - 1;
  return powers.loudest * (1 + (headroom_ > 0 ? headroom_ * std::tanh(others / headroom_) : 0));
}

float ClusterLevel::limitInEars(std::span<const ClusterMember> voices,
                                const ClusterPowers& powers) const {
  float power = 0, in_ears = 1e-20F;
  for (const ClusterMember& voice : voices) {
    power += voice.power();
    in_ears += voice.power() * powerInEars(voice.params.direction);
  }
  return ceiling_ * powers.loudest * powerInEars(powers.towards_loudest) * power / in_ears;
}

// What the game does to one member is heard at once, but a chunk of the world glides in or out.
// `power` is without the bus's gain, and the result is a factor on it.
float ClusterLevel::glide(Partition& cluster, float power, float own_change) const {
  ClusterState& state = cluster.cluster;
  const float last_power = std::exchange(state.last_power, power);
  if (!state.is_lending || last_power == 0 || has_teleported_ ||
      now_ - state.silent_at < kLoadingSeconds) {
    state.offset_db = 0;
    return 1;
  }
  state.offset_db -= std::clamp(state.offset_db, -glide_db_, glide_db_);
  const float jump_db = gainToDecibels(power / (last_power * own_change)) / 2;
  if (cluster.changes >= kChunkMembers && std::abs(jump_db) > kNoticeableDb)
    state.offset_db = std::clamp(state.offset_db - jump_db, -kMaxOffsetDb, kMaxOffsetDb);
  return powerOfDecibels(state.offset_db);
}

// When some sounds of a burst are over, the tails of the others must not swell.
float ClusterLevel::hold(ClusterState& burst, float attenuation) const {
  return burst.attenuation = std::min(attenuation, burst.attenuation * powerOfDecibels(glide_db_));
}

void ClusterLevel::findPairsInStep(std::span<const ClusterMember> voices) {
  // Sounds at different pitches drift apart, and the gains hold for the coming ramp.
  constexpr double kAheadSeconds = kRampSeconds / 2;
  seconds_.clear();
  in_step_.clear();
  for (const ClusterMember& a : voices) {
    const Voice& voice = *a.voice;
    const double seconds = voice.isLiveGraph()
                               ? voice.playhead.secondsAt(timeline_.now(voice) + kAheadSeconds)
                               : timeline_.secondsInFile(voice, kAheadSeconds);
    for (std::size_t i = 0; i < seconds_.size(); ++i) {
      const float correlation = correlationOf(voice, seconds, *voices[i].voice, seconds_[i]);
      if (correlation == 0) continue;
      in_step_.push_back({i, seconds_.size(),
                          correlation * overlapOf(a.params.direction, voices[i].params.direction)});
    }
    seconds_.push_back(seconds);
  }
}

// Voices that are in step add their amplitudes, not their powers, and would drown out the others.
void ClusterLevel::offsetPairsInStep(std::span<ClusterMember> voices) {
  if (in_step_.empty()) return;
  sums_.clear();
  for (const ClusterMember& voice : voices) sums_.emplace_back(voice.params.gain, voice.power());
  for (const auto& [first, second, correlation] : in_step_) {
    for (const auto& [to, from] : {std::pair(first, second), std::pair(second, first)}) {
      sums_[to].first += correlation * voices[from].params.gain;
      sums_[to].second += correlation * voices[from].power();
    }
  }
  for (std::size_t i = 0; i < voices.size(); ++i) {
    const auto [amplitude, power] = sums_[i];
    if (amplitude > 0) voices[i].params.gain *= std::min(1.0F, std::sqrt(power) / amplitude);
  }
}

float ClusterLevel::sumOf(std::span<const ClusterMember> voices) const {
  float power = 0;
  for (const ClusterMember& voice : voices) power += voice.power();
  for (const auto& [first, second, correlation] : in_step_)
    power += 2 * correlation * voices[first].params.gain * voices[second].params.gain;
  return power;
}

}  // namespace earshot
