#pragma once

#include "engine/block_controls.hpp"
#include "engine/spatializer.hpp"

namespace earshot {

/// What walls and water do to each voice, whether found in the blocks or set by hand: it looks the
/// voice's ways up when they may have changed, blends them, and smooths the result.
class Acoustics {
 public:
  Acoustics(BlockControls& blocks, const Spatializer& spatializer, MessageLog& log)
      : blocks_(blocks), listener_(spatializer.listener), log_(log) {}

  void setWallStrength(float strength);
  void setUnderwater(bool is_underwater) { is_underwater_ = is_underwater; }
  static void setOcclusionByHand(Voice& voice, const std::optional<Occlusion>& occlusion);

  /// Call as each tick begins.
  void update(double now);
  /// Whether it leaves alone every voice that has no occlusion of its own.
  [[nodiscard]] bool isIdle() const { return !world_ && water_ == Occlusion{}; }
  /// Whether the blocks decide what is heard of it.
  [[nodiscard]] bool isTraced(const Voice& voice) const {
    return world_ && voice.is_positional && !voice.is_relative &&
           !(voice.extras && voice.extras->occlusion.is_by_hand);
  }

  /// Changes the params of a voice that is in earshot.
  void apply(Voice& voice, VoiceParams& params);
  /// Whether a new sound waits for its blocks, so as to be heard whole and rightly muffled. `apply`
  /// then leaves it as in open air. Any other sound is silent until its blocks are known.
  [[nodiscard]] bool isWaiting(const Voice& voice) const;
  /// A voice's direction, from the one that it has in open air.
  [[nodiscard]] Direction bent(const Direction& direction, const Direction& bend) const;

 private:
  [[nodiscard]] bool isStale(const Voice& voice, const OcclusionState& state) const;
  void trace(Voice& voice, OcclusionState& state, bool is_fresh);
  [[nodiscard]] Arrival blend(const Voice& voice, const Ways& ways, float& detour_nodes) const;

  BlockControls& blocks_;
  const Listener& listener_;
  MessageLog& log_;
  float wall_strength_ = 1;
  bool is_underwater_ = false;
  Occlusion water_;
  double neglected_since_ = 0;

  // For the tick in progress.
  Propagation* world_ = nullptr;
  Propagation::Epochs epochs_{};
  std::uint32_t own_edits_ = 0;
  double now_ = kNotYet;
  float smoothing_ = 1;
  Vec3 last_listener_;
  double listener_travel_nodes_ = 0;
  int traces_left_ = 0;
};

}  // namespace earshot
