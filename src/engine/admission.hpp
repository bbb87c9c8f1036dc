#pragma once

#include <deque>
#include <map>

#include "engine/spatializer.hpp"

namespace earshot {

/// Decides whether a sound may start, under its group's limit and `max_sounds`. A scheduled voice
/// counts against neither until its time has come.
class Admission {
 public:
  struct Verdict {
    bool is_admitted = true;
    Voice* victim = nullptr;  ///< Must end first; then ask again.
  };

  Admission(std::size_t max_sounds, const Spatializer& spatializer)
      : max_sounds_(max_sounds), spatializer_(spatializer) {}

  void setLimit(const Group& group, const GroupLimit& limit) { stateOf(group).own_limit = limit; }
  /// `start` is on the audio clock.
  [[nodiscard]] Verdict judge(const Voice& voice, double start);
  /// As many may be scheduled as may be admitted.
  [[nodiscard]] bool hasRoomToSchedule() const { return scheduled_count_ < max_sounds_; }

  /// Every voice is added once, and removed once.
  void add(Voice& voice);
  void admit(Voice& voice, double start);
  void remove(Voice& voice);

  /// The voices right on a bus, scheduled ones included.
  [[nodiscard]] std::vector<Voice*> voicesOn(BusId bus) const;
  /// The admitted voices of a group if they are at its limit; otherwise none.
  [[nodiscard]] std::vector<Voice*> voicesOfFull(const Group& group);

 private:
  /// Each under its handle, which it no longer has once it has ended.
  using VoiceList = std::deque<std::pair<std::uint64_t, Voice*>>;

  struct GroupState {
    /// Oldest first, with some that have ended. Only a group with a limit keeps them.
    std::unique_ptr<VoiceList> voices;
    int count = 0;
    double last_start = kNotYet;
    std::optional<GroupLimit> own_limit;
  };

  using PriorityChain = Chain<Voice, &Voice::in_priority>;
  struct BusState {
    std::map<int, PriorityChain> by_priority;
    PriorityChain scheduled;
  };

  [[nodiscard]] GroupState& stateOf(const Group& group) {
    if (groups_.size() <= group.number) [[unlikely]]
      addGroups(group.number + 1);
    return groups_[group.number];
  }
  void addGroups(std::size_t count);
  [[nodiscard]] const GroupLimit& limitOf(const Group& group);
  [[nodiscard]] bool isFull(const Group& group);
  [[nodiscard]] Voice* oldestOfLowestPriority() const;
  [[nodiscard]] Verdict replaceQuietest(const Voice& newcomer);
  /// The first has not ended.
  [[nodiscard]] VoiceList& voicesOf(const Group& group);

  const std::size_t max_sounds_;
  const Spatializer& spatializer_;
  std::size_t count_ = 0;
  std::size_t scheduled_count_ = 0;
  std::vector<GroupState> groups_;
  std::vector<BusState> buses_;
};

}  // namespace earshot
