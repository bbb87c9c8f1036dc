#pragma once

#include "engine/acoustics.hpp"
#include "engine/spatializer.hpp"
#include "engine/voice_index.hpp"

namespace earshot {

/// How loud voices are for the listener, each by itself: one voice exactly, or a node's at most.
class Audibility {
 public:
  Audibility(const Buses& buses, const Spatializer& spatializer, Acoustics& acoustics)
      : buses_(buses), spatializer_(spatializer), acoustics_(acoustics) {}

  /// Fills in the params, with walls and water. Returns whether the voice can be heard.
  [[nodiscard]] bool hear(Voice& voice, VoiceParams& params) {
    if (spatializer_.spatialize(voice, params) != Silence::none) return false;
    if ((!voice.extras && acoustics_.isIdle()) || !buses_[voice.bus].settings.acoustics)
      return true;
    acoustics_.apply(voice, params);
    return params.gain >= kInaudibleGain;
  }

  /// Whether what `hear` has said of it may be far too loud, as its walls are not known yet.
  [[nodiscard]] bool isUncertain(const Voice& voice) const {
    return buses_[voice.bus].settings.acoustics && acoustics_.isWaiting(voice);
  }

  /// That of its bus and the listener; 0 while it is paused.
  [[nodiscard]] float gainOf(const Partition& partition) const {
    const Bus& bus = buses_[partition.bus];
    return bus.is_frozen ? 0 : bus.total_gain * spatializer_.listener_gain;
  }
  [[nodiscard]] Vec3 listenerOf(const Partition& partition) const {
    return partition.is_relative ? Vec3{} : spatializer_.listener.position();
  }

  /// Calls `visit(tree)` for each of a partition's trees that may hold an audible voice.
  template <class Visit>
  void forEachTreeInReach(const Partition& partition, Visit&& visit) const {
    for (const auto& [curve_class, tree] : partition.trees) {
      if (tree->mayReach(listenerOf(partition)) && gainOf(partition) > 0) visit(*tree);
    }
  }

  [[nodiscard]] float maxGainOf(const VoiceTree& tree, const VoiceTree::Node& node,
                                float distance) const {
    const Partition& partition = tree.partition;
    const float gain = tree.maxGainAt(node, distance);
    const bool is_capped =
        partition.kind != Partition::Kind::unplaced && partition.kind != Partition::Kind::scheduled;
    return std::min(kMaxGain, (is_capped ? std::min(1.0F, gain) : gain) * gainOf(partition));
  }

 private:
  const Buses& buses_;
  const Spatializer& spatializer_;
  Acoustics& acoustics_;
};

}  // namespace earshot
