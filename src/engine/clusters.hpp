#pragma once

#include "engine/cluster_level.hpp"
#include "engine/cluster_roles.hpp"
#include "engine/cluster_search.hpp"

namespace earshot {

/// Turns each cluster's members, however many, into a few voices. It lists them, gives them roles,
/// has each voice follow its role smoothly, and scales them all to the cluster's level.
class Clusters {
 public:
  Clusters(const Config& config, VoiceStates& voices, Timeline& timeline,
           const Spatializer& spatializer, Audibility& audibility, std::uint64_t seed)
      : timeline_(timeline),
        listener_(spatializer.listener),
        audibility_(audibility),
        search_(voices, audibility),
        roles_(timeline, seed),
        level_(config.cluster_gain_db, timeline) {}

  /// Call as each tick begins.
  void advance(double now);
  /// Whether an active voice is all of its burst, and nothing is left of others to smooth away.
  [[nodiscard]] static bool isAlone(const ActiveVoice& active) {
    const Partition& cluster = active.voice->tree->partition;
    return cluster.kind == Partition::Kind::burst && cluster.members == 1 &&
           cluster.cluster.attenuation == 1 && active.share.own == 1 &&
           active.share.lent.power == 0;
  }
  /// The members that are active or shall be, with their params. One whose gain is 0 has faded out.
  /// They last until the next call.
  [[nodiscard]] std::span<const ClusterMember> balance(Partition& cluster);

 private:
  void listMembers(Partition& cluster);
  [[nodiscard]] ClusterPowers measure(const Partition& cluster) const;
  [[nodiscard]] float smoothingOf(const Partition& cluster, const ClusterMember& member) const;
  void followRole(const Partition& cluster, ClusterMember& member,
                  const ClusterPowers& powers) const;
  void widen(const ClusterPowers& powers);

  const Timeline& timeline_;
  const Listener& listener_;
  const Audibility& audibility_;
  ClusterSearch search_;
  ClusterRoles roles_;
  ClusterLevel level_;
  double now_ = 0;
  float smoothing_ = 1;  ///< The share of the way to its role that a voice goes in this tick.
  std::vector<ClusterMember> members_;
};

}  // namespace earshot
