#pragma once

#include "engine/cluster_roles.hpp"
#include "engine/cluster_search.hpp"

namespace earshot {

/// Turns each cluster's members, however many, into a few voices with the right level between them.
class Clusters {
 public:
  Clusters(const Config& config, VoiceStates& voices, Timeline& timeline,
           const Spatializer& spatializer, Audibility& audibility, std::uint64_t seed);

  /// Call as each tick begins.
  void advance(double now);
  /// The members that are active or shall be, with their params. One whose gain is 0 has faded out.
  /// They last until the next call.
  [[nodiscard]] std::span<const ClusterMember> balance(Partition& cluster);

 private:
  /// What its members would be, each alone.
  struct Powers {
    float loudest = 0;
    float total = 0;
    float nearest = 0;  ///< The total of those that are heard as themselves.
  };

  void listMembers(Partition& cluster);
  [[nodiscard]] Powers measure(const Partition& cluster) const;
  [[nodiscard]] float wantedPower(Partition& cluster, const Powers& powers) const;
  [[nodiscard]] float spreadOverTime(Partition& cluster, float power) const;
  void followRoles(const Partition& cluster, const Powers& powers);
  [[nodiscard]] float heardPower();

  const Timeline& timeline_;
  const Listener& listener_;
  const Audibility& audibility_;
  ClusterSearch search_;
  ClusterRoles roles_;
  const float headroom_;  ///< How much power the rest may add to the loudest member's 1.

  double now_ = 0;
  float elapsed_seconds_ = 0;
  float smoothing_ = 1;  ///< The share of the way to its role that a voice goes in this tick.
  Vec3 last_listener_;
  bool has_teleported_ = false;
  std::vector<ClusterMember> members_;
};

}  // namespace earshot
