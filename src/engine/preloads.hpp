#pragma once

#include <map>
#include <set>

#include "library/audio_cache.hpp"
#include "library/catalog.hpp"

namespace earshot {

/// Keeps the beginnings of some groups decoded, through changes of packs too.
class Preloads {
 public:
  Preloads(Catalog& catalog, AudioCache& cache) : catalog_(catalog), cache_(cache) {}

  void add(const Group& group);
  void remove(const Group& group);
  /// Call each tick.
  void update();

 private:
  /// Returns false while a member's format is still being read.
  bool pinMembers(const Group& group, std::vector<AudioCache::Pin>& pins);

  Catalog& catalog_;
  AudioCache& cache_;
  std::map<std::string, std::vector<AudioCache::Pin>> pins_;
  std::set<std::string> unfinished_;
  std::uint64_t revision_ = 0;
};

}  // namespace earshot
