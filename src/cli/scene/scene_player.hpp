#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "cli/block_sender.hpp"
#include "cli/outcome.hpp"
#include "cli/scene/scene.hpp"
#include "cli/scene/scene_state.hpp"

namespace earshot::cli {

/// Carries a scene out on a manager, and records what becomes of its sounds.
class ScenePlayer {
 public:
  /// Both must outlive it. Throws if a pack cannot be read.
  ScenePlayer(const Scene& scene, SoundManager& sound);

  /// A `Script`.
  double advanceTo(double seconds);
  /// One for each play event, in the order of the file.
  [[nodiscard]] std::vector<Outcome> outcomes();

 private:
  void collectEnds();

  const Scene& scene_;
  SceneState state_;
  BlockSender blocks_;
  std::size_t next_action_ = 0;
  std::map<SoundHandle, Event> ends_;
};

}  // namespace earshot::cli
