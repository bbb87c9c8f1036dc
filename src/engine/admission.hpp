#pragma once

#include <functional>
#include <map>

#include "engine/buses.hpp"
#include "engine/voice.hpp"

namespace earshot {

/// Decides whether a new sound may start, under its group's limit and `max_sounds`.
class Admission {
 public:
  struct Verdict {
    bool is_admitted = true;
    Voice* victim = nullptr;  ///< Must end first; then ask again.
  };
  using Loudness = std::function<float(Voice&)>;

  Admission(std::size_t max_sounds, Loudness loudness)
      : max_sounds_(max_sounds), loudness_(std::move(loudness)) {}

  void setLimit(const Group& group, const GroupLimit& limit) { stateOf(group).own_limit = limit; }
  [[nodiscard]] Verdict judge(const Group& group, int priority, double now);
  void add(Voice& voice, double now);
  void remove(Voice& voice);
  /// The voices right on a bus.
  [[nodiscard]] std::vector<Voice*> voicesOn(BusId bus) const;

 private:
  struct GroupState {
    Chain<Voice, &Voice::in_group> voices;
    int count = 0;
    double last_start = kNotYet;
    std::optional<GroupLimit> own_limit;
  };

  using ByPriority = std::map<int, Chain<Voice, &Voice::in_priority>>;

  [[nodiscard]] Voice* oldestOfLowestPriority() const;
  [[nodiscard]] GroupState& stateOf(const Group& group);
  [[nodiscard]] Voice* quietestOf(const GroupState& group) const;

  const std::size_t max_sounds_;
  const Loudness loudness_;
  std::size_t count_ = 0;
  std::vector<GroupState> groups_;
  std::vector<ByPriority> by_bus_;
};

}  // namespace earshot
