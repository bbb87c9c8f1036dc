#pragma once

#include "space/propagation.hpp"

namespace earshot {

/// The bricks that a game's lookup should read next.
struct BrickList {
  std::uint64_t serial = 0;
  std::vector<Block> missing;  ///< Most urgent first.
  std::vector<Block> watched;  ///< To read again and again, since a change would be heard at once.
  std::vector<Block> reached;  ///< To read again now and then.
};

/// Works out which bricks matter: those round the listener, those on the lines to sounds, and then
/// those that the air reaches, nearest first. So the rock round a cave is never read.
class BrickRequests {
 public:
  /// Call for each sound in earshot, in each tick. `unknown` is a block that it needs.
  void noteSound(const Vec3& position, float gain, const std::optional<Block>& unknown) {
    sounds_.push_back({position, gain, unknown});
  }
  /// Call at the end of each tick.
  void update(const Propagation& propagation);
  /// Overwrites it, and allocates only if it must grow.
  void copyTo(BrickList& list) const { list = list_; }

 private:
  struct Sound {
    Vec3 position;
    float gain = 0;
    std::optional<Block> unknown;
  };

  void listReached(const Propagation& propagation);
  void listWatched(const Vec3& listener);
  void listMissing(const Propagation& propagation);

  std::vector<Sound> sounds_;
  std::vector<std::pair<float, Block>> reached_;
  std::uint32_t listed_epoch_ = 0;
  int ticks_since_listed_ = 0;
  bool has_all_reached_ = false;
  BrickList list_;
};

}  // namespace earshot
