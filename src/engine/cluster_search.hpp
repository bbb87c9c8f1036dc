#pragma once

#include "engine/audibility.hpp"
#include "engine/voice_states.hpp"

namespace earshot {

/// Lists what can be heard of a cluster, in about the same time however large it is. The loudest
/// members are listed one by one. The rest come as some hundred cells of similar power, for each of
/// which one random member stands; so fades, cones, curves and walls all count, with no sums to
/// keep.
class ClusterSearch {
 public:
  ClusterSearch(VoiceStates& voices, Audibility& audibility)
      : voices_(voices), audibility_(audibility) {}

  /// Overwrites `members`. The active ones come first.
  void list(const Partition& cluster, std::vector<ClusterMember>& members);

 private:
  struct Cell {
    float order = 0;  ///< The highest is opened first.
    float max_gain = 0;
    float max_score = 0;
    VoiceTree::NodeId node = 0;
    VoiceTree* tree = nullptr;

    friend bool operator<(const Cell& a, const Cell& b) { return a.order < b.order; }
  };

  void addCell(VoiceTree& tree, VoiceTree::NodeId id);
  void addVoice(Voice& voice, std::size_t count);
  void noteScore(ClusterMember& member, float factor);
  void openFirstCell();
  [[nodiscard]] bool mayHoldNearest(const Cell& cell) const;

  VoiceStates& voices_;
  Audibility& audibility_;

  // For the cluster in hand.
  std::vector<ClusterMember>* members_ = nullptr;
  Vec3 listener_;
  std::vector<Cell> cells_;  ///< A heap.
  bool orders_by_power_ = true;
  std::size_t visits_ = 0;
  float loudest_gain_ = 0;
  std::array<float, kNearestVoices> best_scores_{};  ///< The lowest comes first.
};

}  // namespace earshot
