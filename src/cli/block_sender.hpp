#pragma once

#include "cli/block_world.hpp"
#include "earshot/sound_manager.hpp"

namespace earshot::cli {

/// Loads the chunks round the listener into a manager, and unloads the others, as a game would.
class BlockSender {
 public:
  /// Call after the listener has moved, or the world has changed. The position is in nodes.
  void update(SoundManager& sound, BlockWorld& world, const Vec3& listener);

 private:
  MaterialPalette palette_;
  std::size_t materials_sent_ = 0;
  std::size_t boxes_sent_ = 0;
  Block centre_{};
};

}  // namespace earshot::cli
