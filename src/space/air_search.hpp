#pragma once

#include "space/distance_field.hpp"

namespace earshot {

/// Keeps a DistanceField up to date, within a budget of cells for each second. It counts cells and
/// not time, so that renders repeat. A cave, having few, is searched more often than open land.
/// A second, small field follows the listener closely wherever the large one lags.
class AirSearch {
 public:
  static constexpr float kNearNodes = 16;

  /// Call when all blocks may have changed, or the listener has jumped.
  void invalidate() { is_valid_ = false; }
  /// Call for each brick that has changed.
  void noteChange(const Terrain& terrain, const Block& brick);
  /// Searches on, if anything has changed. After `invalidate`, or for a longer reach, it does a
  /// whole search at once. Returns whether there is a new field.
  bool update(const Terrain& terrain, const Block& listener, float reach_nodes,
              double elapsed_seconds);

  /// Call after `update`. Returns whether there is a new near field.
  bool updateNear(const Block& listener, double elapsed_seconds);

  [[nodiscard]] const DistanceField& nearField() const { return near_field_; }
  [[nodiscard]] const DistanceField& field() const { return field_; }
  /// Whether the field differs from the one before by a way that has been opened or closed.
  [[nodiscard]] bool hasNewWays() const { return has_new_ways_; }

 private:
  [[nodiscard]] bool changesWays(const Block& block, std::uint8_t were_closed) const;

  AirGrid grid_;
  DistanceField field_;
  DistanceField next_field_;
  DistanceField near_field_;
  double near_age_seconds_ = 0;
  bool has_near_edits_ = false;
  bool is_valid_ = false;
  bool has_edits_ = false;  ///< Since the last search began, like the next.
  bool has_urgent_edits_ = false;
  bool is_urgent_ = false;  ///< The search in progress.
  bool has_new_ways_ = false;
  double spare_cells_ = 0;
};

}  // namespace earshot
