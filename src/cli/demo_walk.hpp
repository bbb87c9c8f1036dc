#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "base/random.hpp"
#include "cli/block_sender.hpp"
#include "earshot/helpers.hpp"

namespace earshot::cli {

/// A tiny game: a walk along +Z from a field, over a bridge, past a hut and into a cave.
class DemoWalk {
 public:
  static constexpr double kSeconds = 34;
  using Narrator = std::function<void(int seconds, std::string_view caption)>;

  /// The manager must outlive it, and have the starter pack.
  DemoWalk(SoundManager& sound, Narrator narrator);

  /// One frame of the game, `seconds` after its start.
  void update(double seconds);

 private:
  void startLoops();
  void walk(double seconds);
  void driveCart(double seconds);
  void scatterCalls(double seconds);
  void followStory(double seconds);

  SoundManager& sound_;
  Narrator narrator_;
  BlockWorld world_;
  BlockSender blocks_;
  Walker walker_;
  Motor cart_;
  Random random_{7};
  SoundHandle music_;
  std::size_t next_moment_ = 0;
  double next_bird_seconds_ = 0.4;
  double next_drip_seconds_ = 0;
};

}  // namespace earshot::cli
