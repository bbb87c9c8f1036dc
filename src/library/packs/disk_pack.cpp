#include "library/packs/disk_pack.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "library/packs/pack_names.hpp"
#include "library/packs/source_reading.hpp"

namespace earshot {
namespace {

namespace fs = std::filesystem;

PackListing listPack(const fs::path& pack, const std::atomic<bool>& cancel) {
  std::error_code error;
  const fs::file_status status = fs::status(pack, error);
  if (status.type() == fs::file_type::not_found) throw NotFound("does not exist");
  if (error) throw Error("cannot be read: " + error.message());
  if (fs::is_directory(status)) return listFolder(pack, cancel);
#if EARSHOT_WITH_ZIP
  return listZip(pack);
#else
  throw Error("is not a folder, and this build, without libzip, reads no zips; unpack it");
#endif
}

}  // namespace

std::shared_ptr<const DiskPack> DiskPack::load(const fs::path& pack,
                                               const std::atomic<bool>& cancel) {
  return std::make_shared<DiskPack>(toUtf8(pack), listPack(pack, cancel));
}

DiskPack::DiskPack(std::string label, PackListing listing)
    : label_(std::move(label)),
      storage_(std::move(listing.storage)),
      warnings_(std::move(listing.warnings)) {
  std::vector<std::string> settings_files;
  groups_.reserve(listing.paths.size());
  for (std::string& path : listing.paths) {
    const auto name = parseSoundName(path);
    auto& paths = name ? groups_[foldCase(name->group)] : settings_files;
    paths.push_back(std::move(path));
  }
  for (auto& [group, paths] : groups_) std::sort(paths.begin(), paths.end());
  if (!settings_files.empty()) readSettings(std::move(settings_files));
}

std::optional<PackGroup> DiskPack::find(std::string_view group) const {
  const std::span<const std::string> paths = membersOf(group);
  if (paths.empty()) return std::nullopt;
  const GroupTuning& tuning = tuningOf(group);
  PackGroup found{{}, tuning.settings};
  for (const std::string& path : paths) {
    const auto weight = tuning.weights.find(path);
    found.members.push_back({source(path), weight != tuning.weights.end() ? weight->second : 1});
  }
  return found;
}

const GroupTuning& DiskPack::tuningOf(std::string_view group) const {
  const auto found = tunings_.find(group);
  return found != tunings_.end() ? found->second : untuned_;
}

SoundSource DiskPack::source(const std::string& path) const {
  SoundSource source{label_ + '/' + path,
                     [storage = storage_, path] { return storage->open(path); }};
  source.is_unpacked = storage_->unpacks();
  const auto name = parseSoundName(path);
  source.is_graph = name && name->is_graph;
  if (source.is_graph) {
    source.find_recording = [pack = shared_from_this()](const std::string& recording) {
      return readRecording(pack->recordingSource(recording));
    };
  }
  return source;
}

std::span<const std::string> DiskPack::membersOf(std::string_view group) const {
  const auto found = groups_.find(group);
  if (found == groups_.end()) return {};
  return found->second;
}

/// A graph may say "step.2.ogg", "step.2", or "step" for the first recording of that group.
SoundSource DiskPack::recordingSource(std::string_view name) const {
  const std::string wanted = foldCase(fileNameOf(name));
  const std::string as_file = parseSoundName(wanted) ? wanted : wanted + ".ogg";
  const std::string* first_of_group = nullptr;
  for (const std::string& path : membersOf(parseSoundName(as_file).value_or(SoundName{}).group)) {
    const SoundName member = parseSoundName(path).value_or(SoundName{});
    if (member.is_graph) continue;
    if (foldCase(fileNameOf(path)) == wanted || foldCase(member.stem) == wanted)
      return source(path);
    if (first_of_group == nullptr && foldCase(member.group) == wanted) first_of_group = &path;
  }
  if (first_of_group != nullptr) return source(*first_of_group);
  throw Error("this pack has no recording " + inQuotes(name));
}

/// The one folder that holds all the sounds, with its slash, as after zipping a folder; or empty.
std::string DiskPack::topFolder() const {
  if (groups_.empty()) return {};
  const std::string& sample = groups_.begin()->second.front();
  std::string folder = sample.substr(0, sample.find('/') + 1);
  for (const auto& [group, paths] : groups_) {
    if (!paths.front().starts_with(folder) || !paths.back().starts_with(folder)) return {};
  }
  return folder;
}

void DiskPack::readSettings(std::vector<std::string> candidates) {
  // The shortest path first; of equals, "pack.toml" before "Pack.toml".
  std::sort(candidates.begin(), candidates.end(), [](const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a > b;
  });
  const std::string top = topFolder();
  bool found = false;
  for (const std::string& path : candidates) {
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    if (found || (!folder.empty() && folder != top)) {
      warnings_.push_back({path, "is ignored: a pack has one pack.toml, at its top",
                           "move these settings into that file"});
      continue;
    }
    found = true;
    try {
      PackSettings settings =
          readPackSettings(readText(source(path), kMaxSettingsBytes),
                           [this](std::string_view group) { return membersOf(group); });
      tunings_ = std::move(settings.groups);
      for (const auto& [cause, cure] : settings.mistakes) warnings_.push_back({path, cause, cure});
    } catch (const Error& error) {
      warnings_.push_back(
          {path, error.what(), "correct the file; until then all of it is ignored"});
    }
  }
}

}  // namespace earshot
