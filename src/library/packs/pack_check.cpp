#include "earshot/pack_check.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <thread>

#include "library/packs/disk_pack.hpp"
#include "library/packs/pack_names.hpp"
#include "library/packs/sound_check.hpp"

namespace earshot {
namespace {

void forEachOnAllCores(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    for (std::size_t i = next++; i < count; i = next++) work(i);
  };
  const std::size_t cores = std::min<std::size_t>(std::thread::hardware_concurrency(), count);
  std::vector<std::thread> threads;
  try {
    while (threads.size() + 1 < cores) threads.emplace_back(take_turns);
  } catch (const std::system_error&) {
    // Fewer threads do the same work.
  }
  take_turns();
  for (std::thread& thread : threads) thread.join();
}

void sortByPath(std::vector<CheckedFile>& files) {
  std::sort(files.begin(), files.end(),
            [](const CheckedFile& a, const CheckedFile& b) { return a.path < b.path; });
}

void warnOfTwins(std::vector<CheckedFile>& sounds) {
  TextMap<const CheckedFile*> first_by_stem;
  for (CheckedFile& sound : sounds) {
    const std::string stem = foldCase(parseSoundName(sound.path).value_or(SoundName{}).stem);
    const auto [first, is_new] = first_by_stem.emplace(stem, &sound);
    if (is_new) continue;
    warn(sound, "has the same name as " + first->second->path + ", so either may play",
         "remove or rename one, or number them as variants");
  }
}

/// What a download, a copy or a converter does to a name.
void warnOfOddName(CheckedFile& sound) {
  const std::string& group = sound.group;
  const std::size_t before_digits = group.find_last_not_of("0123456789)");
  const bool is_numbered_copy = group.ends_with(')') && group.rfind('(') == before_digits;
  if (is_numbered_copy || group.ends_with(" copy") || group.starts_with(' ') ||
      group.ends_with(' ') || parseSoundName(group)) {
    warn(sound, "joins the group " + inQuotes(group) + ", which a game is unlikely to ask for",
         "name it like step.ogg, or like step.1.ogg for a variant");
  }
}

void addOtherFiles(const DiskPack& pack, std::vector<CheckedFile>& files) {
  std::map<std::string, CheckedFile> others;
  for (const PackWarning& warning : pack.warnings()) {
    CheckedFile& file = others[warning.path];
    file.path = warning.path;
    warn(file, warning.cause, warning.cure);
  }
  for (auto& [path, file] : others) files.push_back(std::move(file));
}

std::vector<CheckedFile> checkFiles(const DiskPack& pack, const CheckProgress& progress) {
  std::vector<CheckedFile> files;
  for (const auto& [group, paths] : pack.groups()) {
    for (const std::string& path : paths) files.push_back({.path = path, .group = group});
  }
  sortByPath(files);

  std::mutex progress_mutex;
  std::size_t done = 0;
  forEachOnAllCores(files.size(), [&](std::size_t i) {
    checkSound(pack.source(files[i].path), pack.tuningOf(files[i].group).settings, files[i]);
    const std::lock_guard lock(progress_mutex);
    if (progress) progress(++done, files.size());
  });

  warnOfTwins(files);
  std::for_each(files.begin(), files.end(), warnOfOddName);
  addOtherFiles(pack, files);
  sortByPath(files);
  return files;
}

}  // namespace

PackReport checkPack(const std::filesystem::path& pack, const CheckProgress& progress) {
  try {
    return {.files = checkFiles(*DiskPack::load(pack, false), progress)};
  } catch (const std::exception& error) {
    return {.failure = error.what()};
  }
}

}  // namespace earshot
