#pragma once

#include <map>
#include <set>

#include "library/audio_cache.hpp"
#include "library/catalog.hpp"

namespace earshot {

/// Keeps the beginnings of some groups decoded, through changes of packs too.
class Preloads {
 public:
  Preloads(Catalog& catalog, AudioCache& cache, MessageLog& log)
      : catalog_(catalog), cache_(cache), log_(log) {}

  void add(std::string_view name);
  void remove(std::string_view name);
  /// Call each tick.
  void update(double now);

 private:
  /// Returns false while a member's format is still being read.
  bool pinMembers(const Group& group, std::vector<AudioCache::Pin>& pins, const Urgency& urgency);

  Catalog& catalog_;
  AudioCache& cache_;
  MessageLog& log_;
  std::map<std::string, std::vector<AudioCache::Pin>> pins_;
  std::set<std::string> unfinished_;
  std::uint64_t revision_ = 0;
};

}  // namespace earshot
