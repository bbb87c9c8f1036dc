#pragma once

#include <span>

#include "engine/timeline.hpp"
#include "engine/voice_index.hpp"

namespace earshot {

/// What a cluster's members in earshot would be, each alone.
struct ClusterPowers {
  float bus = 1;  ///< The factor in the others that comes from its bus and the listener.
  float loudest = 0;
  float total = 0;
  float nearest = 0;  ///< The total of those that are heard as themselves.
  /// The factor by which the members that play have changed since the last tick, by moves and
  /// fades.
  float own_change = 1;
  Direction towards_loudest{};  ///< A mean over the loudest few, so it may be shorter than 1.
};

/// The rule for how loud a cluster is: its members add as unrelated sounds do, up to a ceiling.
class ClusterLevel {
 public:
  ClusterLevel(double ceiling_db, const Timeline& timeline);

  /// Call as each tick begins.
  void advance(double now, const Vec3& listener);
  /// Scales the gains of `voices`, so that their sum is at the cluster's level.
  void apply(Partition& cluster, std::span<ClusterMember> voices, const ClusterPowers& powers);

 private:
  /// Two voices whose samples are alike in the listener's ears, and how much, from 0 to 1.
  struct Pair {
    std::size_t first = 0;
    std::size_t second = 0;
    float correlation = 0;
  };

  [[nodiscard]] float powerOf(const ClusterPowers& powers) const;
  [[nodiscard]] float limitInEars(std::span<const ClusterMember> voices,
                                  const ClusterPowers& powers) const;
  [[nodiscard]] float glide(Partition& cluster, float power, float own_change) const;
  [[nodiscard]] float hold(ClusterState& burst, float attenuation) const;
  void findPairsInStep(std::span<const ClusterMember> voices);
  void offsetPairsInStep(std::span<ClusterMember> voices);
  [[nodiscard]] float sumOf(std::span<const ClusterMember> voices) const;

  const Timeline& timeline_;
  const float headroom_;  ///< How much power the rest may add to the loudest member's 1.
  const float ceiling_;
  double now_ = 0;
  float glide_db_ = 0;  ///< How far a level may glide in this tick.
  Vec3 listener_;
  bool has_teleported_ = false;
  std::vector<double> seconds_;
  std::vector<Pair> in_step_;
  std::vector<std::pair<float, float>> sums_;
};

}  // namespace earshot
