#include "engine/clusters.hpp"

#include <utility>

#include "engine/smoothing.hpp"

namespace earshot {
namespace {

using Role = ClusterShare::Role;

/// The far members get at most this many times the power of the nearest, which so stay distinct.
constexpr float kMaxLentPower = 3;
/// In the middle of a river, voices lie 1 + this times as far to the sides.
constexpr float kWidening = 2;
constexpr double kSmoothingSeconds = 0.08;
/// A voice that is fading out may stop at this share of the loudest member's power.
constexpr float kNegligiblePower = 0.004F;
/// For this long after silence, voices take up their roles at once.
constexpr double kOnsetSeconds = 0.05;

}  // namespace

void Clusters::advance(double now) {
  smoothing_ = shareAfter(now - std::exchange(now_, now), kSmoothingSeconds);
  level_.advance(now, listener_.position());
}

std::span<const ClusterMember> Clusters::balance(Partition& cluster) {
  listMembers(cluster);
  if (members_.empty()) return {};
  roles_.assign(cluster, members_);
  const ClusterPowers powers = measure(cluster);
  std::erase_if(members_, [](const ClusterMember& member) { return !member.plays(); });
  if (members_.empty()) return {};

  for (ClusterMember& member : members_) followRole(cluster, member, powers);
  widen(powers);
  level_.apply(cluster, members_, powers);
  return members_;
}

void Clusters::listMembers(Partition& cluster) {
  ClusterState& state = cluster.cluster;
  // One that is alone has been dealt with as any other voice.
  if (cluster.members == 1 && cluster.active_members > state.active.size()) {
    state.is_lending = false;
    return members_.clear();
  }
  const auto isPlaying = [](const Voice* voice) { return voice->state() == VoiceState::playing; };
  if (std::ranges::any_of(state.active, isPlaying)) state.played_at = now_;
  // A cluster whose voices have all just been stopped goes on with others.
  if (now_ - state.played_at > kOnsetSeconds) state.silent_at = now_;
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

ClusterPowers Clusters::measure(const Partition& cluster) const {
  const float bus_gain = audibility_.gainOf(cluster);
  ClusterPowers powers{.bus = bus_gain * bus_gain};
  for (const ClusterMember& member : members_) {
    if (!cluster.cluster.is_lending && !member.plays()) continue;
    powers.loudest = std::max(powers.loudest, member.power());
    powers.total += member.count * member.power();
    if (member.share.role == Role::itself) powers.nearest += member.power();
  }
  float before = 0, now = 0;
  for (const ClusterMember& member : members_) {
    if (member.share.last_power == 0) continue;
    before += member.share.last_power;
    now += member.power() / powers.bus;
  }
  if (before > 0) powers.own_change = now / before;
  // A high power picks out the loudest, and yet passes smoothly from one to the next.
  SoundSum sum;
  for (const ClusterMember& member : members_) {
    const float share = std::min(1.0F, member.power() / powers.loudest);
    const auto [x, y, z] = member.params.direction;
    sum.add({1, x, y, z}, member.count * (share * share) * (share * share));
  }
  powers.towards_loudest = {sum.x / sum.power, sum.y / sum.power, sum.z / sum.power};
  return powers;
}

float Clusters::smoothingOf(const Partition& cluster, const ClusterMember& member) const {
  const Voice& voice = *member.voice;
  if (now_ - cluster.cluster.silent_at < kOnsetSeconds) return 1;
  if (!member.is_new) {
    // One that is still loading does not rise, so its part stays with the others.
    const bool waits = voice.state() != VoiceState::playing && member.share.role != Role::lender;
    return waits ? 0 : smoothing_;
  }
  const bool is_an_event =
      cluster.kind == Partition::Kind::burst || cluster.changes < kChunkMembers;
  const bool has_attack = is_an_event && voice.playhead.isAtStart(timeline_.now(voice));
  return has_attack || !cluster.cluster.is_lending ? 1 : smoothing_;
}

// Leaves its params as they would be without the ceiling.
void Clusters::followRole(const Partition& cluster, ClusterMember& member,
                          const ClusterPowers& powers) const {
  const float lent_power = powers.total - powers.nearest;
  const float max_lent_power = kMaxLentPower * std::max(powers.nearest, powers.loudest);
  const float lent_scale = max_lent_power / std::max(lent_power, max_lent_power);
  ClusterShare& share = member.share;
  share.last_power = member.power() / powers.bus;
  const float own = share.role == Role::itself ? 1 : 0;
  member.full_gain = std::sqrt(own * member.power() + lent_scale * member.target.power);

  const float step = smoothingOf(cluster, member);
  share.own = std::abs(own - share.own) < 1e-3F ? own : std::lerp(share.own, own, step);
  share.lent.add(SoundSum(share.lent), -step);
  share.lent.add(member.target, step * lent_scale / powers.bus);
  const float negligible = kNegligiblePower * powers.loudest;
  if (share.role != Role::carrier && share.lent.power * powers.bus < negligible / 4)
    share.lent = {};

  SoundSum sum;
  sum.add(member.unit, share.own * member.power());
  sum.add(share.lent, powers.bus);
  const bool has_faded = share.role == Role::lender && sum.power < negligible;
  member.params.gain = has_faded ? 0 : std::sqrt(sum.power);
  const float norm = std::sqrt(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z);
  if (share.lent.power == 0 || norm <= 1e-3F * sum.power) return;
  const Direction direction{sum.x / norm, sum.y / norm, sum.z / norm};
  member.params.direction = cluster.is_relative ? direction : listener_.fromWorld(direction);
  member.params.treble = std::clamp(1 - sum.dullness / sum.power, kMinTreble, 1.0F);
}

// Among many sounds, those ahead, behind and underfoot all reach both ears alike, and would make
// a river that the listener stands in sound thin. So the more a cluster surrounds the listener, the
// further its voices move apart to the sides.
void Clusters::widen(const ClusterPowers& powers) {
  SoundSum lent;
  float power = 0;
  for (const ClusterMember& member : members_) {
    const auto [x, y, z] = member.params.direction;
    lent.add({1, x, y, z}, member.share.lent.power * powers.bus);
    power += member.power();
  }
  if (lent.power == 0 || power == 0) return;
  const float surround = 1 - std::hypot(lent.x, lent.z) / lent.power;
  const float factor = 1 + kWidening * surround * std::min(1.0F, lent.power / power);
  const float middle = lent.x / lent.power;
  for (ClusterMember& member : members_) {
    auto& [x, y, z] = member.params.direction;
    const float rest = std::hypot(y, z);
    if (rest < 1e-3F) continue;
    x = std::clamp(middle + factor * (x - middle), -1.0F, 1.0F);
    const float scale = std::sqrt(1 - x * x) / rest;
    y *= scale;
    z *= scale;
  }
}

}  // namespace earshot
