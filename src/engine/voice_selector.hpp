#pragma once

#include "engine/clusters.hpp"
#include "engine/voice_budget.hpp"
#include "render/mixer_control.hpp"

namespace earshot {

/// Chooses each tick which voices are active. It looks at those that are, at what each cluster
/// offers, and at the other virtual voices only as far as they may win a place.
class VoiceSelector {
 public:
  VoiceSelector(VoiceStates& voices, const Buses& buses, Audibility& audibility, Clusters& clusters,
                const Loader& loader, MessageLog& log)
      : voices_(voices),
        buses_(buses),
        audibility_(audibility),
        clusters_(clusters),
        log_(log),
        budget_(loader) {}

  /// Also brings the params and the rank of each active voice up to date.
  void select(MixerControl& mixer, std::size_t max_voices, double now);
  /// Makes all virtual.
  void selectNone();
  [[nodiscard]] std::size_t shedVoices() const { return budget_.shedVoices(); }

 private:
  /// A part of a tree that has not been looked into.
  struct Cell {
    Rank max_rank = 0;
    VoiceTree* tree = nullptr;
    VoiceTree::NodeId node = 0;

    friend bool operator<(const Cell& a, const Cell& b) { return a.max_rank < b.max_rank; }
  };

  void gatherActive();
  void gatherCluster(Partition& cluster);
  void gatherVirtual(std::size_t max_voices);
  void addCell(VoiceTree& tree, VoiceTree::NodeId id);
  Candidate& addCandidate(Voice& voice, Rank rank);
  void apply(std::span<const Candidate> candidates, std::size_t chosen);

  VoiceStates& voices_;
  const Buses& buses_;
  Audibility& audibility_;
  Clusters& clusters_;
  MessageLog& log_;
  VoiceBudget budget_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate> scheduled_;   ///< Those whose time has not yet come.
  std::vector<ClusterMember> offers_;  ///< For the candidates that would join a cluster.
  std::vector<Cell> cells_;            ///< A heap.
  std::vector<Voice*> nearly_due_;
  bool has_shed_ = false;
};

}  // namespace earshot
