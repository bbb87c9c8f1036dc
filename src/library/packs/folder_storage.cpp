#include <algorithm>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "library/packs/pack_names.hpp"
#include "library/packs/pack_storage.hpp"
#include "library/sound_source.hpp"

namespace earshot {
namespace {

namespace fs = std::filesystem;

class FolderStorage final : public PackStorage {
 public:
  explicit FolderStorage(fs::path root) : root_(std::move(root)) {}

  std::unique_ptr<std::istream> open(const std::string& path) const override {
    return fileSource(root_ / pathFromUtf8(path)).open();
  }

 private:
  fs::path root_;
};

/// Where paths are bytes already, this spares each entry the cost of a new path object.
template <class Path>
std::string entryName(const Path& path) {
  if constexpr (std::is_same_v<typename Path::value_type, char>) {
    return std::string(fileNameOf(path.native()));
  } else {
    return toUtf8(path.filename());
  }
}

bool belongsInListing(std::string_view name) {
  return parseSoundName(name) || isSettingsName(name);
}

/// Asks only for what a folder's own listing tells, except about links.
class FolderWalk {
 public:
  FolderWalk(const fs::path& root, const std::atomic<bool>& cancel)
      : root_(root), cancel_(cancel) {}

  PackListing run() && {
    if (const std::error_code error = visitFolder("")) {
      throw Error("cannot be read: " + error.message());
    }
    while (!pending_.empty()) {
      const std::string folder = std::move(pending_.back());
      pending_.pop_back();
      if (const std::error_code error = visitFolder(folder + '/')) {
        listing_.warnings.push_back({folder, "cannot be read: " + error.message(),
                                     "check that everyone may read this folder"});
      }
    }
    listing_.storage = std::make_shared<FolderStorage>(root_);
    return std::move(listing_);
  }

 private:
  std::error_code visitFolder(const std::string& prefix) {
    std::error_code error;
    for (fs::directory_iterator entry(root_ / pathFromUtf8(prefix), error), end;
         !error && entry != end; entry.increment(error)) {
      if (cancel_) throw Error("was not read to its end");
      if (++entries_ > kMaxPackEntries) refuseAsTooManyEntries();
      visit(*entry, prefix);
    }
    return error;
  }

  void visit(const fs::directory_entry& entry, const std::string& prefix) {
    std::string name = entryName(entry.path());
    if (isClutter(name)) return;
    std::error_code ignored;
    if (entry.is_symlink(ignored)) {
      visitLink(entry, prefix + name);
    } else if (entry.is_directory(ignored)) {
      pending_.push_back(prefix + name);
    } else if (belongsInListing(name)) {
      listing_.paths.push_back(std::move(name.insert(0, prefix)));
    } else if (auto warning = nearMiss(name)) {
      warning->path.insert(0, prefix);
      listing_.warnings.push_back(std::move(*warning));
    }
  }

  /// A link to a folder is never followed. Inside the pack the walk comes to that folder anyway,
  /// and so a cycle ends.
  void visitLink(const fs::directory_entry& link, const std::string& path) {
    std::error_code error;
    const bool is_folder = link.is_directory(error);
    if (!is_folder && !belongsInListing(fileNameOf(path))) return;
    const fs::path target = fs::canonical(link.path(), error);
    if (error || !isInside(target)) {
      listing_.warnings.push_back({path,
                                   error ? "is a link to nothing, and is skipped"
                                         : "is a link that leads out of the pack, and is skipped",
                                   "put a copy in place of the link"});
    } else if (!is_folder) {
      listing_.paths.push_back(path);
    }
  }

  bool isInside(const fs::path& target) {
    std::error_code error;
    if (real_root_.empty()) real_root_ = fs::canonical(root_, error);
    const auto [rest, ignored] =
        std::mismatch(real_root_.begin(), real_root_.end(), target.begin(), target.end());
    return !error && rest == real_root_.end();
  }

  const fs::path& root_;
  const std::atomic<bool>& cancel_;
  fs::path real_root_;
  std::vector<std::string> pending_;
  std::size_t entries_ = 0;
  PackListing listing_;
};

std::uint64_t stampOfFile(const fs::path& file) {
  std::error_code ignored;  // A file that is missing has a stamp too.
  const auto time = fs::last_write_time(file, ignored).time_since_epoch().count();
  std::uint64_t stamp = Random(fs::hash_value(file)).bits();
  stamp = Random(stamp ^ fs::file_size(file, ignored)).bits();
  return Random(stamp ^ static_cast<std::uint64_t>(time)).bits();
}

}  // namespace

PackListing listFolder(const fs::path& folder, const std::atomic<bool>& cancel) {
  return FolderWalk(folder, cancel).run();
}

std::uint64_t stampOfPack(const fs::path& pack, const std::atomic<bool>& cancel) {
  std::error_code ignored;
  if (!fs::is_directory(pack, ignored)) return stampOfFile(pack);
  std::uint64_t stamp = 0;  // A sum, since a folder lists its files in any order.
  for (const std::string& path : listFolder(pack, cancel).paths) {
    if (cancel) throw Error("was not read to its end");
    stamp += stampOfFile(pack / pathFromUtf8(path));
  }
  return stamp;
}

void refuseAsTooManyEntries() {
  throw Error("holds more than the limit of " + std::to_string(kMaxPackEntries) +
              " files and folders");
}

}  // namespace earshot
