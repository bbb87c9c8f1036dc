#pragma once

#include <memory>
#include <unordered_map>

#include "earshot/config.hpp"
#include "engine/buses.hpp"
#include "engine/cluster_state.hpp"
#include "engine/voice_tree.hpp"

namespace earshot {

/// Voices of one bus that are searched together: a cluster, or those that are in none.
struct Partition {
  enum class Kind : std::uint8_t {
    unplaced,     ///< Without a position.
    unclustered,  ///< With one, in groups that do not cluster.
    scheduled,    ///< Their time has not come. They join another partition when it is near.
    loops,        ///< A cluster: a group's loops.
    burst,        ///< A cluster: a group's one-shots that start together, or its loops just before.
  };

  /// Its group, bus and kind; and for a burst, in which 30 ms it starts.
  using Key = std::pair<std::uint64_t, std::int64_t>;

  [[nodiscard]] bool isCluster() const { return kind >= Kind::loops; }

  Kind kind = Kind::unplaced;
  BusId bus = 0;
  bool is_relative = false;
  Key key{};
  double start_seconds = 0;  ///< Of a burst, on its bus's clock.
  std::size_t members = 0;
  std::size_t active_members = 0;
  std::size_t changes = 0;  ///< Members that came or went since the last tick.
  /// One for each class of curve, under its number.
  std::vector<std::pair<std::uint32_t, std::unique_ptr<VoiceTree>>> trees{};
  ClusterState cluster{};
};

/// Sorts voices into partitions, and each partition's into trees by their curves. A voice belongs
/// to its tree in any state, but lies in it only while it is virtual.
class VoiceIndex {
 public:
  VoiceIndex(const Config& config, const Buses& buses) : clusters_(config.cluster), buses_(buses) {}

  /// Sets `voice.tree`.
  void add(Voice& voice);
  static void remove(Voice& voice);
  /// Holds for voices that are added from now on. Returns whether anything has changed.
  bool setClustering(const Group& group, bool enabled);

  /// Where a voice belongs at present.
  [[nodiscard]] Partition::Kind kindOf(const Voice& voice) const;
  /// Drops the trees and partitions that have no members.
  void sweep();
  [[nodiscard]] const std::vector<std::unique_ptr<Partition>>& partitions() const {
    return partitions_;
  }

 private:
  struct KeyHash {
    std::size_t operator()(const Partition::Key& key) const {
      return static_cast<std::size_t>(key.first +
                                      static_cast<std::uint64_t>(key.second) * 0x9E3779B9);
    }
  };

  [[nodiscard]] bool isClustering(const Group& group) const;
  /// Negative if it has started.
  [[nodiscard]] double secondsToStart(const Voice& voice) const;
  [[nodiscard]] Partition& partitionFor(const Voice& voice);

  const bool clusters_;
  const Buses& buses_;
  std::vector<std::optional<bool>> by_game_;  ///< For each group's number.
  std::vector<std::unique_ptr<Partition>> partitions_;
  std::unordered_map<Partition::Key, Partition*, KeyHash> by_key_;
};

}  // namespace earshot
