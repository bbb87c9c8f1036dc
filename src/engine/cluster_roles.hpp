#pragma once

#include "engine/cluster_state.hpp"
#include "engine/loop_offsets.hpp"
#include "engine/voice_index.hpp"

namespace earshot {

/// Chooses which of a cluster's members play: the nearest as themselves, and a few carriers, spread
/// by direction, for the power of all the rest.
class ClusterRoles {
 public:
  ClusterRoles(Timeline& timeline, std::uint64_t seed)
      : timeline_(timeline), offsets_(timeline, seed) {}

  /// Sets each member's role and `is_new`, and each carrier's `target`, as a plain sum of powers.
  void assign(const Partition& cluster, std::span<ClusterMember> members);

 private:
  /// The lenders in about one direction.
  struct Sector {
    SoundSum sum{};
    ClusterMember* strongest = nullptr;
    float strongest_power = 0;
    /// Its nearest carrier, how far off that is, and how far the next nearest.
    ClusterMember* carrier = nullptr;
    float error = 0;
    float second_error = 0;
  };

  void chooseNearest(std::span<ClusterMember> members, std::size_t count);
  void gatherSectors(std::span<ClusterMember> members);
  void addCarriers();
  void dropNeedlessCarrier();
  void offer(ClusterMember& carrier);
  void offerAll();
  /// How much better the directions would be with a carrier in this sector.
  [[nodiscard]] static float benefitOf(const Sector& sector);
  /// Returns false if it cannot play yet.
  bool play(ClusterMember& member, ClusterShare::Role role);

  const Timeline& timeline_;
  LoopOffsets offsets_;

  // For the cluster in hand.
  const Partition* cluster_ = nullptr;
  std::vector<Voice*> playing_;
  std::vector<ClusterMember*> by_score_;
  std::vector<ClusterMember*> carriers_;
  std::vector<Sector> sectors_;
  float lent_power_ = 0;
};

}  // namespace earshot
