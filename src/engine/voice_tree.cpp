#include "engine/voice_tree.hpp"

#include <bit>
#include <span>
#include <utility>

#include "base/random.hpp"
#include "space/attenuation.hpp"
#include "space/vector_math.hpp"

namespace earshot {
namespace {

using Key = VoiceTree::Key;
using Node = VoiceTree::Node;

/// Makes every key positive. Its alternating bits keep the origin, where most worlds lie, away from
/// the borders of large nodes.
constexpr std::int64_t kKeyOffset = 0x0555'5555'5555'5555;

Key keyOf(const Vec3& position) {
  const auto along = [](double axis) {
    const auto whole = static_cast<std::int64_t>(axis);
    return static_cast<std::uint64_t>(whole - (axis < static_cast<double>(whole)) + kKeyOffset);
  };
  return {along(position.x), along(position.y), along(position.z)};
}

/// The level of the smallest node that holds both.
std::uint8_t commonLevel(const Key& a, const Key& b) {
  return static_cast<std::uint8_t>(std::bit_width((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2])));
}

std::size_t octantOf(const Node& branch, const Key& key) {
  const int bit = branch.level - 1;
  return static_cast<std::size_t>((key[0] >> bit & 1) | (key[1] >> bit & 1) << 1 |
                                  (key[2] >> bit & 1) << 2);
}

void widen(Node& node, std::uint8_t level) {
  node.level = level;
  for (std::uint64_t& axis : node.corner) axis = axis >> level << level;
}

}  // namespace

void VoiceTree::insert(Voice& voice) {
  if (voice.is_positional) curve_ = envelopeOf(curve_, voice.attenuation);
  clearance_ = 0;
  if (root_ == kNowhere) root_ = addLeaf(kNowhere, keyOf(voice.position));
  insertBelow(root_, voice);
}

void VoiceTree::insertBelow(NodeId top, Voice& voice) {
  const Key key = keyOf(voice.position);
  const float gain = voice.peakGain();
  const int priority = voice.priority;
  // It becomes a node's sample with a chance of one in the node's count.
  const std::uint64_t lot = Random(voice.id).bits() >> 32;
  for (NodeId id = top;;) {
    if (const std::uint8_t level = commonLevel(nodes_[id].corner, key); level > nodes_[id].level) {
      if (!nodes_[id].is_leaf) id = addBranchAbove(id, level);
      widen(nodes_[id], level);
    }
    Node& node = nodes_[id];
    raiseBounds(node, gain, priority);
    if (lot * ++node.count >> 32 == 0) node.sample = &voice;
    if (node.is_leaf) {
      voice.leaf = id;
      voice.place = static_cast<std::uint32_t>(node.voices.size());
      node.voices.push_back(&voice);
      if (node.count >= kMaxLeafVoices) split(id);
      return;
    }
    const std::size_t octant = octantOf(node, key);
    const NodeId child = node.children[octant];
    id = child != kNowhere ? child : nodes_[id].children[octant] = addLeaf(id, key);
  }
}

VoiceTree::NodeId VoiceTree::addLeaf(NodeId parent, const Key& key) {
  if (spare_nodes_.empty()) {
    spare_nodes_.push_back(static_cast<NodeId>(nodes_.size()));
    nodes_.emplace_back();
  }
  const NodeId id = spare_nodes_.back();
  spare_nodes_.pop_back();
  Node& leaf = nodes_[id] = {.corner = key, .parent = parent, .voices = {}};
  leaf.children.fill(kNowhere);
  leaf.voices.reserve(4);
  return id;
}

VoiceTree::NodeId VoiceTree::addBranchAbove(NodeId child, std::uint8_t level) {
  const NodeId id = addLeaf(kNowhere, {});
  Node& below = nodes_[child];
  linkTo(below) = id;
  Node& branch = nodes_[id] = below;
  branch.level = level;
  branch.children.fill(kNowhere);
  branch.children[octantOf(branch, below.corner)] = child;
  below.parent = id;
  return id;
}

void VoiceTree::split(NodeId leaf) {
  if (nodes_[leaf].level == 0) return;
  const std::vector<Voice*> voices = std::exchange(nodes_[leaf].voices, {});
  nodes_[leaf].is_leaf = false;
  nodes_[leaf].count = 0;
  for (std::size_t i = 0; i < voices.size(); ++i) {
    prefetch(*voices[std::min(i + kPrefetchAhead, voices.size() - 1)], Voice::kHotBytes);
    insertBelow(leaf, *voices[i]);
  }
}

// It looks at all only if one behind may be louder than all in front.
void VoiceTree::bringLoudestForward(Node& leaf, std::size_t count) {
  const auto gainOf = [](const Voice* voice) { return voice->peakGain(); };
  const auto front = std::span(leaf.voices).first(count);
  if (gainOf(std::ranges::max(front, {}, gainOf)) >= leaf.max_gain) return;
  std::ranges::nth_element(leaf.voices, leaf.voices.begin() + std::ssize(front), std::greater(),
                           gainOf);
  for (std::size_t i = 0; i < leaf.voices.size(); ++i)
    leaf.voices[i]->place = static_cast<std::uint32_t>(i);
  leaf.max_gain = gainOf(std::ranges::max(front, {}, gainOf));
}

VoiceTree::NodeId& VoiceTree::linkTo(const Node& node) {
  if (node.parent == kNowhere) return root_;
  Node& parent = nodes_[node.parent];
  return parent.children[octantOf(parent, node.corner)];
}

void VoiceTree::remove(Voice& voice) {
  std::vector<Voice*>& voices = nodes_[voice.leaf].voices;
  voices.back()->place = voice.place;
  voices[voice.place] = voices.back();
  voices.pop_back();
  for (NodeId id = voice.leaf; id != kNowhere; id = nodes_[id].parent) {
    Node& node = nodes_[id];
    if (--node.count == 0) {
      linkTo(node) = kNowhere;
      spare_nodes_.push_back(id);
    } else if (node.sample == &voice) {
      node.sample = newSample(node);
    }
  }
}

Voice* VoiceTree::newSample(const Node& node) const {
  auto lot = static_cast<std::size_t>(Random(~node.sample->id).bits() % node.count);
  for (const NodeId child : node.children) {
    if (child == kNowhere) continue;
    if (lot < nodes_[child].count) return nodes_[child].sample;
    lot -= nodes_[child].count;
  }
  return node.voices[lot];
}

void VoiceTree::move(Voice& voice) {
  clearance_ = 0;
  const Node& leaf = nodes_[voice.leaf];
  if (commonLevel(leaf.corner, keyOf(voice.position)) <= leaf.level) return;
  remove(voice);
  insert(voice);
}

void VoiceTree::noteGain(const Voice& voice) {
  const float gain = voice.peakGain();
  for (NodeId id = voice.leaf; id != kNowhere && nodes_[id].max_gain < gain; id = nodes_[id].parent)
    nodes_[id].max_gain = gain;
}

float VoiceTree::distanceTo(const Node& node, const Vec3& listener) {
  const auto width = static_cast<double>(std::int64_t{1} << node.level);
  const auto gap = [&](std::uint64_t corner, double axis) {
    const double before =
        static_cast<double>(static_cast<std::int64_t>(corner) - kKeyOffset) - axis;
    return std::max({0.0, before, -before - width});
  };
  return static_cast<float>(
      length({gap(node.corner[0], listener.x), gap(node.corner[1], listener.y),
              gap(node.corner[2], listener.z)}));
}

float VoiceTree::maxGainAt(const Node& node, float distance) const {
  return node.max_gain * distanceGain(curve_, distance);
}

bool VoiceTree::mayReach(const Vec3& listener) {
  if (root_ == kNowhere) return false;
  const Vec3 travel = listener - checked_from_;
  if (dot(travel, travel) < clearance_ * clearance_) return false;
  const float range = rangeOf(curve_);
  float nearest = std::numeric_limits<float>::max();
  findNearest(root_, listener, range, nearest);
  checked_from_ = listener;
  // A little less, for rounding.
  clearance_ = std::max(0.0F, 0.99F * nearest - range);
  return clearance_ == 0;
}

// It stops at the first voice that is near `enough`. Of a large leaf, it takes the nearest corner.
void VoiceTree::findNearest(NodeId id, const Vec3& listener, float enough, float& nearest) const {
  const Node& node = nodes_[id];
  const float distance = distanceTo(node, listener);
  if (nearest < enough || distance >= nearest) return;
  if (node.voices.size() > kMaxOpenedVoices) {
    nearest = distance;
    return;
  }
  for (const Voice* voice : node.voices) {
    nearest = std::min(nearest, static_cast<float>(length(voice->position - listener)));
    if (nearest < enough) return;
  }
  if (node.is_leaf) return;
  // The listener's own octant comes first, and the opposite one last.
  Key inside = keyOf(listener);
  for (std::size_t axis = 0; axis < inside.size(); ++axis) {
    inside[axis] = std::clamp(inside[axis], node.corner[axis],
                              node.corner[axis] + (std::uint64_t{1} << node.level) - 1);
  }
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    const NodeId child = node.children[i ^ octantOf(node, inside)];
    if (child != kNowhere) findNearest(child, listener, enough, nearest);
  }
}

}  // namespace earshot
