#include "library/packs/mount.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "library/packs/pack_names.hpp"

namespace earshot {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPacksInFolder = 500;
constexpr std::size_t kMaxMessagesPerPack = 20;

/// In name order, whatever the letter case.
std::vector<fs::path> packsIn(const fs::path& folder, Scan& scan) {
  bool has_loose_sounds = false;
  std::map<std::pair<std::string, std::string>, fs::path> by_name;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = toUtf8(entry->path().filename());
    std::error_code ignored;
    if (isClutter(name)) continue;
    if (!isZipName(name) && !entry->is_directory(ignored)) {
      if (parseSoundName(name)) has_loose_sounds = true;
      continue;
    }
    by_name.emplace(std::pair(foldCase(name), name), entry->path());
    if (by_name.size() > kMaxPacksInFolder) {
      throw Error("holds more than the limit of " + std::to_string(kMaxPacksInFolder) + " packs");
    }
  }
  if (error) throw Error("cannot be read as a folder of packs: " + error.message());
  if (has_loose_sounds) {
    scan.messages.push_back(
        toUtf8(folder) +
        ": sounds right in a folder of packs are ignored; put them in a folder there");
  }
  std::vector<fs::path> packs;
  packs.reserve(by_name.size());
  for (const auto& [name, path] : by_name) packs.push_back(path);
  return packs;
}

/// Runs `step`, and reports its failure unless that is the one in `last_failure` again.
template <class Step>
void attempt(const fs::path& path, std::string& last_failure, Scan& scan, const Step& step) {
  try {
    step();
    last_failure.clear();
  } catch (const std::exception& error) {
    if (last_failure == error.what()) return;
    last_failure = error.what();
    scan.messages.push_back(toUtf8(path) + ": " + last_failure);
  }
}

void reportNewWarnings(const fs::path& path, const DiskPack& pack, const DiskPack* before,
                       Scan& scan) {
  const auto was_known = [&](const PackWarning& warning) {
    return before != nullptr && std::find(before->warnings().begin(), before->warnings().end(),
                                          warning) != before->warnings().end();
  };
  std::vector<PackWarning> all = pack.warnings();
  if (!pack.groups().empty()) std::erase_if(all, std::mem_fn(&PackWarning::is_doubtful));
  for (const PackWarning& warning :
       std::span(all).first(std::min(all.size(), kMaxMessagesPerPack))) {
    if (was_known(warning)) continue;
    scan.messages.push_back(toUtf8(path) + '/' + warning.path + ": " + warning.cause);
  }
  if (all.size() > kMaxMessagesPerPack &&
      (before == nullptr || before->warnings() != pack.warnings())) {
    scan.messages.push_back(toUtf8(path) + ": has more problems; `earshot check` lists them all");
  }
}

}  // namespace

void Mount::refresh(Scan& scan) {
  if (holds_packs_) {
    attempt(path_, failure_, scan, [&] { refreshSlots(scan); });
    return;
  }
  if (slots_.empty()) slots_.push_back({path_});
  refreshSlot(slots_.front(), scan);
}

void Mount::refreshSlots(Scan& scan) {
  std::vector<Slot> slots;
  for (const fs::path& path : packsIn(path_, scan)) {
    const auto known = std::find_if(slots_.begin(), slots_.end(),
                                    [&](const Slot& slot) { return slot.path == path; });
    slots.push_back(known != slots_.end() ? *known : Slot{path});
    refreshSlot(slots.back(), scan);
  }
  slots_ = std::move(slots);
}

void Mount::refreshSlot(Slot& slot, Scan& scan) {
  attempt(slot.path, slot.failure, scan, [&] {
    // The stamp comes first, so that a change during the listing shows in the next one.
    const std::uint64_t stamp = scan.takes_stamps ? stampOfPack(slot.path, scan.cancel) : 0;
    if (slot.pack && !scan.renews_all && stamp == slot.stamp) return;
    auto pack = DiskPack::load(slot.path, scan.cancel);
    reportNewWarnings(slot.path, *pack, slot.pack.get(), scan);
    slot.pack = std::move(pack);
    slot.stamp = stamp;
  });
}

bool Mount::isReadable() const {
  return holds_packs_ ? failure_.empty() : !slots_.empty() && slots_.front().failure.empty();
}

void Mount::appendTo(PackList& list) const {
  for (const Slot& slot : slots_) {
    if (slot.pack) (role_ == PackRole::normal ? list.normal : list.fallback).push_back(slot.pack);
  }
}

}  // namespace earshot
