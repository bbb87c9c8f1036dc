#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "cli/outcome.hpp"
#include "cli/scene/scene.hpp"
#include "cli/scene/stage.hpp"

namespace earshot::cli {

/// Carries a scene out on a manager, and records what becomes of its sounds.
class Performance {
 public:
  /// Both must outlive it. Throws if a pack cannot be read.
  Performance(const Scene& scene, SoundManager& sound);
  Performance(const Performance&) = delete;
  Performance& operator=(const Performance&) = delete;
  ~Performance();

  /// A `Script`.
  double advanceTo(double seconds);
  /// One for each play event, in the order of the file.
  [[nodiscard]] std::vector<Outcome> outcomes();

 private:
  void collectEnds();

  const Scene& scene_;
  Stage stage_;
  std::size_t next_cue_ = 0;
  std::map<SoundHandle, Event> ends_;
};

}  // namespace earshot::cli
