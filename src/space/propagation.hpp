#pragma once

#include "space/air_search.hpp"
#include "space/room_probe.hpp"
#include "space/sky.hpp"
#include "space/way_finder.hpp"

namespace earshot {

/// The blocks, and all that follows from them for one listener: the ways through the air, the room
/// and the sky. It works only when something has changed.
class Propagation {
 public:
  /// Counters that rise with each change of their kind.
  struct Epochs {
    std::uint32_t search = 1;  ///< There is a new field.
    std::uint32_t near_search = 1;
    std::uint32_t edit = 1;  ///< A block has changed.
    std::uint32_t ways = 1;  ///< In a new field, a way has been opened or closed.
    std::uint32_t jump = 1;  ///< The listener has teleported, or the world has been replaced.

    friend bool operator==(const Epochs&, const Epochs&) = default;
  };

  /// `has_lookup` says that land which is unknown can be asked for.
  explicit Propagation(bool has_lookup = false) : has_lookup_(has_lookup) {}
  Propagation(const Propagation&) = delete;
  Propagation& operator=(const Propagation&) = delete;
  ~Propagation() = default;

  /// They must be within their ranges.
  void setMaterials(std::vector<Material> materials);
  [[nodiscard]] std::size_t materialCount() const { return materials_.size(); }
  void resetBlocks(BlockId id);
  [[nodiscard]] BlockMap& blocks() { return map_; }

  void update(const Vec3& listener, double now);
  /// For a sound that is silent beyond `range_nodes`.
  [[nodiscard]] Ways waysOf(const Vec3& sound, float range_nodes);
  [[nodiscard]] Reverb roomOf(const Vec3& sound);

  [[nodiscard]] const Epochs& epochs() const { return epochs_; }
  /// Outside the block that it may have stepped into.
  [[nodiscard]] const Vec3& listener() const { return listener_; }
  [[nodiscard]] const Terrain& terrain() const { return terrain_; }
  [[nodiscard]] const DistanceField& field() const { return search_.field(); }
  [[nodiscard]] const RoomProbe& room() const { return room_; }
  [[nodiscard]] const Sky& sky() const { return sky_; }

 private:
  void chooseMedium(const Vec3& listener);
  [[nodiscard]] Vec3 outsideWalls(const Vec3& listener) const;
  void search(double elapsed_seconds);
  [[nodiscard]] WayFinder finderOn(const DistanceField& field) {
    return {terrain_, field, listener_, cells_, has_lookup_};
  }

  const bool has_lookup_;
  std::vector<Material> materials_;
  bool is_in_liquid_ = false;
  BlockMap map_;
  BlockKinds kinds_;
  const Terrain terrain_{map_, kinds_};
  AirSearch search_;
  RoomProbe room_;
  Sky sky_;

  Epochs epochs_;
  bool is_new_world_ = true;
  Vec3 listener_;
  Vec3 probed_from_;
  std::size_t stale_rays_ = 0;
  double now_ = 0;
  double wanted_at_ = -1e9;      ///< When a sound last asked for its ways.
  double wanted_far_at_ = -1e9;  ///< Likewise, one that carries farther than usual.
  std::vector<Block> cells_;
};

}  // namespace earshot
