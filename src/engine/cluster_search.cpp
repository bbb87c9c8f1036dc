#include "engine/cluster_search.hpp"

namespace earshot {
namespace {

/// So many cells give the power of the whole within a few per cent.
constexpr std::size_t kWantedCells = 80;
/// Where walls or cones silence the nearest members, the search for louder ones ends here.
constexpr std::size_t kMaxVisits = 512;
/// A leaf has more only if they all lie in one block.
constexpr std::size_t kMaxVisitsInLeaf = 48;
/// A member that is heard as itself stays so against one that is up to 1.5 dB louder.
constexpr float kHysteresis = 1.19F;
/// The loudest member is found to within a quarter of a decibel.
constexpr float kTolerance = 1.03F;

/// Among members that are equally loud, as all are within `reference`, the nearest wins.
float scoreOf(float gain, float distance) { return gain * (1 + 0.01F / (1 + distance)); }

}  // namespace

void ClusterSearch::list(const Partition& cluster, std::vector<ClusterMember>& members) {
  members_ = &members;
  members.clear();
  listener_ = audibility_.listenerOf(cluster);
  cells_.clear();
  visits_ = 0;
  loudest_gain_ = 0;
  best_scores_ = {};
  for (Voice* voice : cluster.cluster.active) {
    const ActiveVoice& active = voices_.active()[voice->place];
    noteScore(members.emplace_back(
                  ClusterMember{.voice = voice, .params = active.params, .share = active.share}),
              active.share.role == ClusterShare::Role::itself ? kHysteresis : 1);
  }

  orders_by_power_ = true;
  audibility_.forEachTreeInReach(cluster, [&](VoiceTree& tree) { addCell(tree, tree.root()); });
  const std::size_t wanted = members.size() + kWantedCells;
  while (!cells_.empty() && members.size() + cells_.size() < wanted && visits_ < kMaxVisits / 2)
    openFirstCell();

  orders_by_power_ = false;
  for (Cell& cell : cells_) cell.order = cell.max_score;
  std::make_heap(cells_.begin(), cells_.end());
  while (!cells_.empty() && mayHoldNearest(cells_.front()) && visits_ < kMaxVisits) openFirstCell();

  for (const Cell& cell : cells_) prefetch(*(*cell.tree)[cell.node].sample, Voice::kHotBytes);
  for (const Cell& cell : cells_) {
    const VoiceTree::Node& node = (*cell.tree)[cell.node];
    addVoice(*node.sample, node.count);
  }
}

bool ClusterSearch::mayHoldNearest(const Cell& cell) const {
  return cell.max_gain > kTolerance * loudest_gain_ || cell.max_score > best_scores_.front();
}

void ClusterSearch::openFirstCell() {
  std::pop_heap(cells_.begin(), cells_.end());
  const Cell cell = cells_.back();
  cells_.pop_back();
  VoiceTree& tree = *cell.tree;
  const std::size_t left_out = tree.open(
      cell.node, kMaxVisitsInLeaf, [&](VoiceTree::NodeId child) { addCell(tree, child); },
      [&](Voice& voice) { addVoice(voice, 1); });
  if (left_out > 0) addVoice(*tree[cell.node].voices.back(), left_out);
}

void ClusterSearch::addCell(VoiceTree& tree, VoiceTree::NodeId id) {
  const VoiceTree::Node& node = tree[id];
  const float distance = VoiceTree::distanceTo(node, listener_);
  const float gain = audibility_.maxGainOf(tree, node, distance);
  if (gain < kInaudibleGain) return;
  const float score = scoreOf(gain, distance);
  cells_.push_back({orders_by_power_ ? static_cast<float>(node.count) * gain * gain : score, gain,
                    score, id, &tree});
  std::push_heap(cells_.begin(), cells_.end());
}

void ClusterSearch::addVoice(Voice& voice, std::size_t count) {
  ++visits_;
  ClusterMember& member = members_->emplace_back();
  if (!audibility_.hear(voice, member.params)) return members_->pop_back();
  member.voice = &voice;
  member.count = static_cast<float>(count);
  member.share = {.role = ClusterShare::Role::lender, .own = 0};
  noteScore(member, 1);
}

void ClusterSearch::noteScore(ClusterMember& member, float factor) {
  const auto distance = static_cast<float>(length(member.voice->position - listener_));
  member.score = factor * scoreOf(member.params.gain, distance);
  loudest_gain_ = std::max(loudest_gain_, member.params.gain);
  if (member.score <= best_scores_.front()) return;
  best_scores_.front() = member.score;
  std::iter_swap(best_scores_.begin(), std::ranges::min_element(best_scores_));
}

}  // namespace earshot
