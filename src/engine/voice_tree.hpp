#pragma once

#include <array>
#include <vector>

#include "base/prefetch.hpp"
#include "engine/voice.hpp"

namespace earshot {

struct Partition;

/// An octree of virtual voices whose curves are alike. Each node knows how many voices it holds
/// and how loud the loudest can be, so a search need not look at those that cannot matter.
/// Leaves stay large until a search opens them, so the tree is deep only where the listener has
/// been.
class VoiceTree {
 public:
  using NodeId = std::uint32_t;
  using Key = std::array<std::uint64_t, 3>;

  struct Node {
    Key corner{};
    std::uint8_t level = 0;  ///< It is 2^level nodes wide. A child may be many levels smaller.
    bool is_leaf = true;
    NodeId parent = kNowhere;
    std::uint32_t count = 0;
    // These two may be too high, after voices have left or faded.
    float max_gain = 0;
    int max_priority = std::numeric_limits<int>::min();
    Voice* sample = nullptr;  ///< One of its voices, at random. It changes seldom.
    std::array<NodeId, 8> children{};
    std::vector<Voice*> voices;
  };

  VoiceTree(Partition& owner, const Attenuation& curve) : partition(owner), curve_(curve) {}

  void insert(Voice& voice);
  void remove(Voice& voice);
  /// Call after changing a voice's position.
  void move(Voice& voice);
  /// Call after changing a voice's gain or fade.
  void noteGain(const Voice& voice);

  /// Whether a voice may be in range. Once it has said no, it costs nothing until the listener has
  /// gone far enough to change that.
  [[nodiscard]] bool mayReach(const Vec3& listener);
  [[nodiscard]] NodeId root() const { return root_; }
  [[nodiscard]] const Node& operator[](NodeId node) const { return nodes_[node]; }
  [[nodiscard]] static float distanceTo(const Node& node, const Vec3& listener);
  /// No voice of the node is louder at that distance, before its bus.
  [[nodiscard]] float maxGainAt(const Node& node, float distance) const;

  /// Calls `on_node(id)` for each child of a branch, or `on_voice(voice)` for the loudest
  /// `max_voices` of a leaf. Neither may change the tree. Returns how many voices it has left out.
  template <class OnNode, class OnVoice>
  std::size_t open(NodeId id, std::size_t max_voices, OnNode&& on_node, OnVoice&& on_voice) {
    if (nodes_[id].voices.size() > kMaxOpenedVoices) split(id);
    Node& node = nodes_[id];
    const std::size_t count = std::min(max_voices, node.voices.size());
    const std::size_t left_out = node.voices.size() - count;
    left_out == 0 ? forgetBounds(node) : bringLoudestForward(node, count);
    for (std::size_t i = 0; i < count; ++i) {
      prefetch(*node.voices[std::min(i + kPrefetchAhead, count - 1)], Voice::kHotBytes);
      raiseBounds(node, node.voices[i]->peakGain(), node.voices[i]->priority);
      on_voice(*node.voices[i]);
    }
    for (const NodeId child : node.children) {
      if (child == kNowhere) continue;
      raiseBounds(node, nodes_[child].max_gain, nodes_[child].max_priority);
      on_node(child);
    }
    return left_out;
  }

  Partition& partition;
  std::size_t members = 0;  ///< The voices that belong here, in any state.

 private:
  static constexpr std::size_t kMaxOpenedVoices = 24;
  /// So that no one tick has to split very many.
  static constexpr std::size_t kMaxLeafVoices = 4096;

  static void forgetBounds(Node& node) {
    node.max_gain = 0;
    node.max_priority = std::numeric_limits<int>::min();
  }
  static void raiseBounds(Node& node, float gain, int priority) {
    node.max_gain = std::max(node.max_gain, gain);
    node.max_priority = std::max(node.max_priority, priority);
  }

  static void bringLoudestForward(Node& leaf, std::size_t count);
  void insertBelow(NodeId top, Voice& voice);
  [[nodiscard]] NodeId addLeaf(NodeId parent, const Key& key);
  [[nodiscard]] NodeId addBranchAbove(NodeId child, std::uint8_t level);
  /// Unless it is a single block.
  void split(NodeId leaf);
  /// Where the node's parent, or the tree, refers to it.
  [[nodiscard]] NodeId& linkTo(const Node& node);
  [[nodiscard]] Voice* newSample(const Node& node) const;
  void findNearest(NodeId id, const Vec3& listener, float enough, float& nearest) const;

  Attenuation curve_;  ///< No voice's own is higher at any distance.
  NodeId root_ = kNowhere;
  float clearance_ = 0;  ///< Within this distance of `checked_from_`, no voice is in range.
  Vec3 checked_from_;
  std::vector<Node> nodes_;
  std::vector<NodeId> spare_nodes_;
};

}  // namespace earshot
