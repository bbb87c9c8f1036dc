#include "library/group.hpp"

namespace earshot {

namespace {

void renew(Group::Member& member) {
  const SoundFile& file = *member.file;
  member.file = std::make_shared<SoundFile>(
      SoundFile{file.source, file.loop_start_seconds, file.loop_end_seconds});
}

}  // namespace

void Group::forgiveFailures(double now) {
  constexpr double kRetrySeconds = 2;
  if (now - forgiven_at < kRetrySeconds) return;
  forgiven_at = now;
  for (Member& member : members) {
    if (member.file->state == SoundFile::State::failed) renew(member);
  }
}

std::shared_ptr<SoundFile> Group::pick(Random& random) {
  std::size_t playable = 0;
  for (Member& member : members) {
    if (member.file->isWorthRetrying()) renew(member);
    if (member.file->state != SoundFile::State::failed && member.weight > 0) ++playable;
  }

  // Each member in turn takes over the choice by its share of the weights so far.
  const Member* chosen = nullptr;
  double total = 0;
  for (const Member& member : members) {
    if (member.file->state == SoundFile::State::failed) continue;
    if (playable >= 3 && member.file.get() == last_pick) continue;
    total += member.weight;
    if (!chosen || random.between(0, total) < member.weight) chosen = &member;
  }
  if (!chosen) return nullptr;
  last_pick = chosen->file.get();
  return chosen->file;
}

}  // namespace earshot
