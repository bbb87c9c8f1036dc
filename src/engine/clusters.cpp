#include "engine/clusters.hpp"

#include <utility>

#include "earshot/volume.hpp"

namespace earshot {
namespace {

using Role = ClusterShare::Role;

/// A cluster levels off at this share of `cluster_gain_db`. The rest is left for its directions,
/// which may be louder in the ears than that of its nearest member.
constexpr double kShareOfCeiling = 0.8;
/// The far members get at most this many times the power of the nearest, which so stay distinct.
constexpr float kMaxLentPower = 2;
constexpr double kSmoothingSeconds = 0.08;
/// A voice that is fading out may stop at this share of the loudest member's power.
constexpr float kNegligiblePower = 0.004F;
/// For this long after silence, voices take up their roles at once.
constexpr double kOnsetSeconds = 0.05;

/// So many members that come or go in one tick are a part of the world that loads or unloads.
constexpr std::size_t kChunkMembers = 8;
constexpr float kNoticeableDb = 0.3F;
constexpr float kMaxOffsetDb = 15;
constexpr float kGlideDbPerSecond = 6;
/// A world loads in any order at first, and should be at its level when that is done.
constexpr double kLoadingSeconds = 0.5;
constexpr double kTeleportNodes = 8;

float powerOfDecibels(float decibels) { return decibelsToGain(2 * decibels); }

/// From 0 to 1: how far two directions reach the same ear.
float overlapOf(const Direction& a, const Direction& b) {
  constexpr float kWidest = 0.93F;  // The far ear always gets a little.
  const float first = kWidest * a.x, second = kWidest * b.x;
  return (std::sqrt((1 + first) * (1 + second)) + std::sqrt((1 - first) * (1 - second))) / 2;
}

}  // namespace

Clusters::Clusters(const Config& config, VoiceStates& voices, Timeline& timeline,
                   const Spatializer& spatializer, Audibility& audibility, std::uint64_t seed)
    : timeline_(timeline),
      listener_(spatializer.listener),
      audibility_(audibility),
      search_(voices, audibility),
      roles_(timeline, seed),
      headroom_(powerOfDecibels(static_cast<float>(kShareOfCeiling * config.cluster_gain_db)) - 1) {
}

void Clusters::advance(double now) {
  elapsed_seconds_ = static_cast<float>(now - std::exchange(now_, now));
  smoothing_ = static_cast<float>(1 - std::exp(-elapsed_seconds_ / kSmoothingSeconds));
  has_teleported_ = length(listener_.position() - last_listener_) > kTeleportNodes;
  last_listener_ = listener_.position();
}

std::span<const ClusterMember> Clusters::balance(Partition& cluster) {
  listMembers(cluster);
  if (members_.empty()) return {};
  roles_.assign(cluster, members_);
  const Powers powers = measure(cluster);
  std::erase_if(members_, [](const ClusterMember& member) { return !member.plays(); });
  if (members_.empty()) return {};

  const float wanted = wantedPower(cluster, powers);
  followRoles(cluster, powers);
  const float scale = std::sqrt(wanted / std::max(heardPower(), 1e-20F));
  for (ClusterMember& member : members_) {
    member.params.gain = std::min(kMaxGain, scale * member.params.gain);
    member.full_gain *= std::min(scale, 2.0F);
  }
  return members_;
}

void Clusters::listMembers(Partition& cluster) {
  ClusterState& state = cluster.cluster;
  if (std::ranges::none_of(
          state.active, [](const Voice* voice) { return voice->state() == VoiceState::playing; })) {
    state.silent_at = now_;
  }
  search_.list(cluster, members_);
  float count = 0;
  for (ClusterMember& member : members_) {
    count += member.count;
    const Direction& own = member.params.direction;
    const auto [x, y, z] = cluster.is_relative ? own : listener_.toWorld(own);
    member.unit = {1, x, y, z, 1 - member.params.treble};
  }
  state.is_lending = count > kClusterVoices;
  state.has_lent |= state.is_lending;
  if (!state.is_lending) return;
  std::erase_if(members_, [&](const ClusterMember& member) {
    return !member.voice->isActive() && audibility_.isUncertain(*member.voice);
  });
}

Clusters::Powers Clusters::measure(const Partition& cluster) const {
  Powers powers;
  for (const ClusterMember& member : members_) {
    if (!cluster.cluster.is_lending && !member.plays()) continue;
    powers.loudest = std::max(powers.loudest, member.power());
    powers.total += member.count * member.power();
    if (member.share.role == Role::itself) powers.nearest += member.power();
  }
  return powers;
}

// The hyperbolic tangent leaves the first few members nearly as they are.
float Clusters::wantedPower(Partition& cluster, const Powers& powers) const {
  const float others = powers.total / powers.loudest - 1;
  const float power =
      powers.loudest * (1 + (headroom_ > 0 ? headroom_ * std::tanh(others / headroom_) : 0));
  if (cluster.kind == Partition::Kind::loops) return spreadOverTime(cluster, power);

  // When some sounds of a burst are over, the tails of the others must not swell.
  float& attenuation = cluster.cluster.attenuation;
  const float allowed = attenuation * powerOfDecibels(kGlideDbPerSecond * elapsed_seconds_);
  attenuation = std::min(power / powers.total, allowed);
  return attenuation * powers.total;
}

// What the game does to one member is heard at once, but a chunk of the world glides in or out.
float Clusters::spreadOverTime(Partition& cluster, float power) const {
  ClusterState& state = cluster.cluster;
  const float bus_gain = audibility_.gainOf(cluster);
  const float own_power = power / (bus_gain * bus_gain);
  const float last_power = std::exchange(state.last_power, own_power);
  if (!state.is_lending || has_teleported_ || now_ - state.silent_at < kLoadingSeconds) {
    state.offset_db = 0;
    return power;
  }
  const float glide_db = kGlideDbPerSecond * elapsed_seconds_;
  state.offset_db -= std::clamp(state.offset_db, -glide_db, glide_db);
  const float jump_db = gainToDecibels(own_power / last_power) / 2;
  if (cluster.changes >= kChunkMembers && std::abs(jump_db) > kNoticeableDb)
    state.offset_db = std::clamp(state.offset_db - jump_db, -kMaxOffsetDb, kMaxOffsetDb);
  return power * powerOfDecibels(state.offset_db);
}

// Leaves each voice's params as they would be without the ceiling.
void Clusters::followRoles(const Partition& cluster, const Powers& powers) {
  const ClusterState& state = cluster.cluster;
  const float lent_power = powers.total - powers.nearest;
  const float max_lent_power = kMaxLentPower * std::max(powers.nearest, powers.loudest);
  const float lent_scale =
      (lent_power > max_lent_power ? max_lent_power / lent_power : 1) / powers.loudest;
  const bool is_onset = now_ - state.silent_at < kOnsetSeconds;
  const bool keeps_attacks =
      cluster.kind == Partition::Kind::burst || cluster.changes < kChunkMembers;

  for (ClusterMember& member : members_) {
    const Voice& voice = *member.voice;
    ClusterShare& share = member.share;
    const float own = share.role == Role::itself ? 1 : 0;
    const bool is_sudden =
        is_onset ||
        (member.is_new &&
         (!state.is_lending || (keeps_attacks && voice.playhead.isAtStart(timeline_.now(voice)))));
    // One that is still loading does not rise, so its part stays with the others.
    const bool waits =
        !member.is_new && voice.state() != VoiceState::playing && share.role != Role::lender;
    const float step = is_sudden ? 1 : waits ? 0 : smoothing_;
    share.own = std::abs(own - share.own) < 1e-3F ? own : std::lerp(share.own, own, step);
    share.lent.add(SoundSum(share.lent), -step);
    share.lent.add(member.target, step * lent_scale);
    if (share.role != Role::carrier && share.lent.power < kNegligiblePower / 4) share.lent = {};

    member.full_gain =
        std::sqrt(own * member.power() + member.target.power * lent_scale * powers.loudest);
    SoundSum sum;
    sum.add(member.unit, share.own * member.power());
    sum.add(share.lent, powers.loudest);
    const bool has_faded =
        share.role == Role::lender && sum.power < kNegligiblePower * powers.loudest;
    member.params.gain = has_faded ? 0 : std::sqrt(sum.power);
    const float norm = std::sqrt(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z);
    if (share.lent.power == 0 || !(norm > 1e-3F * sum.power)) continue;
    const Direction direction{sum.x / norm, sum.y / norm, sum.z / norm};
    member.params.direction = cluster.is_relative ? direction : listener_.fromWorld(direction);
    member.params.treble = std::clamp(1 - sum.dullness / sum.power, kMinTreble, 1.0F);
  }
}

// Voices that are in step add up to more than their powers.
float Clusters::heardPower() {
  std::array<double, 2 * kClusterVoices> seconds{};
  float power = 0;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const ClusterMember& a = members_[i];
    const Voice& voice = *a.voice;
    power += a.power();
    if (i >= seconds.size()) continue;
    seconds[i] = voice.isLiveGraph() ? voice.playhead.secondsAt(timeline_.now(voice))
                                     : timeline_.secondsInFile(voice);
    for (std::size_t k = 0; k < i; ++k) {
      const ClusterMember& b = members_[k];
      if (const float correlation = correlationOf(voice, seconds[i], *b.voice, seconds[k]);
          correlation > 0)
        power += 2 * correlation * overlapOf(a.params.direction, b.params.direction) *
                 a.params.gain * b.params.gain;
    }
  }
  return power;
}

}  // namespace earshot
