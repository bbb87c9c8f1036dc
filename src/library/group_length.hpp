#pragma once

#include "base/message_log.hpp"
#include "library/group.hpp"

namespace earshot {

/// Finds the length of a group's longest member in two steps, so that the engine need not wait for
/// the disk: made on the engine's thread, and measured on any.
class GroupLength {
 public:
  /// The group may be null.
  explicit GroupLength(const Group* group);

  /// Opens the members that the engine has not read yet.
  [[nodiscard]] std::optional<double> measure(MessageLog& log);

 private:
  void add(double seconds) { seconds_ = std::max(seconds_.value_or(0), seconds); }
  void add(const Graph& graph);

  std::optional<double> seconds_;
  std::vector<std::shared_ptr<const SoundSource>> unread_;
};

}  // namespace earshot
