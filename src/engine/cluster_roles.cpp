#include "engine/cluster_roles.hpp"

#include <utility>

namespace earshot {
namespace {

using Role = ClusterShare::Role;

constexpr std::size_t kMaxCarriers = kClusterVoices - kNearestVoices;
constexpr std::size_t kMaxWithFadingOut = kClusterVoices + 4;
/// A carrier is worth it if it moves about a tenth of the lent power by 15° or more.
constexpr float kWorthACarrier = 0.004F;
/// It stays until it is worth this share of that, or of another that could take its place.
constexpr float kHysteresis = 0.25F;
/// More than `errorOf` ever gives.
constexpr float kNoCarrier = 4;
/// A live graph can only begin at its beginning, which later than this would be a second sound.
constexpr double kLatestGraphSeconds = 0.1;

/// One minus the cosine of the angle between them, for each unit of power.
float errorOf(const SoundSum& sum, const SoundSum& unit) {
  return 1 - (sum.x * unit.x + sum.y * unit.y + sum.z * unit.z) / sum.power;
}

/// One of 27: towards the faces, edges and corners of a cube, whichever way is up.
std::size_t sectorOf(const SoundSum& unit) {
  constexpr float kTangentOfHalfASector = 0.414F;
  const float edge =
      kTangentOfHalfASector * std::max({std::abs(unit.x), std::abs(unit.y), std::abs(unit.z)});
  const auto along = [&](float axis) {
    return std::size_t{axis > edge} + std::size_t{axis >= -edge};
  };
  return along(unit.x) + 3 * along(unit.y) + 9 * along(unit.z);
}

}  // namespace

void ClusterRoles::assign(const Partition& cluster, std::span<ClusterMember> members) {
  cluster_ = &cluster;
  playing_ = cluster.cluster.active;
  chooseNearest(members, cluster.cluster.is_lending ? kNearestVoices : members.size());
  if (!cluster.cluster.is_lending) return;

  gatherSectors(members);
  offerAll();
  dropNeedlessCarrier();
  addCarriers();
  for (const Sector& sector : sectors_) {
    if (sector.carrier) sector.carrier->target.add(sector.sum);
  }
}

void ClusterRoles::chooseNearest(std::span<ClusterMember> members, std::size_t count) {
  by_score_.clear();
  for (ClusterMember& member : members) {
    if (member.share.role == Role::itself) member.share.role = Role::lender;
    by_score_.push_back(&member);
  }
  const auto end = by_score_.begin() + static_cast<std::ptrdiff_t>(std::min(count, members.size()));
  std::partial_sort(by_score_.begin(), end, by_score_.end(), [](const auto* a, const auto* b) {
    return a->score != b->score ? a->score > b->score : a->voice->id < b->voice->id;
  });
  std::for_each(by_score_.begin(), end,
                [&](ClusterMember* member) { play(*member, Role::itself); });
}

void ClusterRoles::gatherSectors(std::span<ClusterMember> members) {
  constexpr float kPreferenceForActive = 16;
  sectors_.assign(27, {});
  carriers_.clear();
  lent_power_ = 0;
  for (ClusterMember& member : members) {
    const Role role = member.share.role;
    if (role == Role::carrier) carriers_.push_back(&member);
    const float power = (role == Role::itself ? member.count - 1 : member.count) * member.power();
    Sector& sector = sectors_[sectorOf(member.unit)];
    sector.sum.add(member.unit, power);
    lent_power_ += power;
    const float strength = member.voice->isActive() ? kPreferenceForActive * power : power;
    if (role != Role::lender || strength <= sector.strongest_power) continue;
    sector.strongest = &member;
    sector.strongest_power = strength;
  }
  std::erase_if(sectors_, [](const Sector& sector) { return sector.sum.power == 0; });
}

void ClusterRoles::offerAll() {
  for (Sector& sector : sectors_) {
    sector.carrier = nullptr;
    sector.error = sector.second_error = kNoCarrier;
  }
  for (ClusterMember* carrier : carriers_) offer(*carrier);
}

void ClusterRoles::offer(ClusterMember& carrier) {
  for (Sector& sector : sectors_) {
    const float error = errorOf(sector.sum, carrier.unit);
    sector.second_error = std::clamp(error, sector.error, sector.second_error);
    if (error >= sector.error) continue;
    sector.error = error;
    sector.carrier = &carrier;
  }
}

float ClusterRoles::benefitOf(const Sector& sector) {
  if (!sector.strongest) return 0;
  return sector.sum.power * (sector.error - errorOf(sector.sum, sector.strongest->unit));
}

void ClusterRoles::dropNeedlessCarrier() {
  if (carriers_.empty()) return;
  const auto worthOf = [&](const ClusterMember* carrier) {
    float worth = 0;
    for (const Sector& sector : sectors_) {
      if (sector.carrier == carrier)
        worth += sector.sum.power * (sector.second_error - sector.error);
    }
    return worth;
  };
  float needed = kWorthACarrier * lent_power_;
  if (carriers_.size() >= kMaxCarriers) {
    for (const Sector& sector : sectors_) needed = std::max(needed, benefitOf(sector));
  }
  const auto least = std::ranges::min_element(carriers_, {}, worthOf);
  if (worthOf(*least) > kHysteresis * needed) return;
  (*least)->share.role = Role::lender;
  carriers_.erase(least);
  offerAll();
}

void ClusterRoles::addCarriers() {
  while (carriers_.size() < kMaxCarriers && !sectors_.empty()) {
    Sector& sector = *std::ranges::max_element(sectors_, {}, benefitOf);
    if (benefitOf(sector) <= kWorthACarrier * lent_power_) return;
    ClusterMember& member = *std::exchange(sector.strongest, nullptr);
    if (play(member, Role::carrier)) offer(*carriers_.emplace_back(&member));
  }
}

bool ClusterRoles::play(ClusterMember& member, Role role) {
  Voice& voice = *member.voice;
  if (!member.plays()) {
    const bool is_too_late = cluster_->cluster.has_lent && !voice.loops && voice.isLiveGraph() &&
                             voice.playhead.secondsAt(timeline_.now(voice)) > kLatestGraphSeconds;
    if (playing_.size() >= kMaxWithFadingOut || is_too_late || !offsets_.place(voice, playing_))
      return false;
    playing_.push_back(&voice);
    member.is_new = true;
  }
  member.share.role = role;
  return true;
}

}  // namespace earshot
