#pragma once

#include <cmath>
#include <optional>
#include <vector>

#include "cli/block_world.hpp"
#include "earshot/sound_manager.hpp"

namespace earshot::cli {

/// What a scene's events act on. It remembers whatever one call needs and an event may leave out.
struct SceneState {
  /// The sound of one play event.
  struct PlayedSound {
    SoundHandle handle{};
    Vec3 position{};
    Vec3 velocity{};
  };
  struct Listener {
    Vec3 position{};
    Vec3 velocity{};
    Vec3 forward{0, 0, 1};
    Vec3 up{0, 1, 0};
  };

  SoundManager& sound;
  std::vector<PlayedSound> plays{};
  Listener listener{};
  BlockWorld world{};
};

/// The `given` vector, or else the `kept` one. A bad one is not kept, lest it spoil later events.
inline Vec3 remember(Vec3& kept, const std::optional<Vec3>& given) {
  if (given && std::isfinite(given->x + given->y + given->z)) kept = *given;
  return given.value_or(kept);
}

}  // namespace earshot::cli
