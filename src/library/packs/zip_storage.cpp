#include <algorithm>
#include <mutex>

#include "base/text.hpp"
#include "decode/byte_stream.hpp"
#include "decode/unplayable.hpp"
#include "library/packs/pack_names.hpp"
#include "library/packs/pack_storage.hpp"
#include "library/sound_source.hpp"

#include <zip.h>

namespace earshot {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMaxIndexMegabytes = 32;
constexpr const char* kCureByZipping =
    "make the zip again, with ordinary compression and no password";

struct ZipCloser {
  void operator()(zip_t* archive) const { zip_discard(archive); }
  void operator()(zip_file_t* file) const { zip_fclose(file); }
};
using Archive = std::unique_ptr<zip_t, ZipCloser>;

/// libzip loads the whole index before it can be asked how large that is.
void refuseHugeIndex(const fs::path& zip) {
  constexpr std::int64_t kTailBytes = 66'000;  // The end records, and the longest comment.
  ByteStream bytes(fileSource(zip).open());
  const std::string tail =
      bytes.peek(std::max<std::int64_t>(bytes.size() - kTailBytes, 0), kTailBytes);
  constexpr std::size_t kEnd64Bytes = 56;
  constexpr std::size_t kLocatorBytes = 20;
  const std::size_t end = tail.rfind("PK\5\6");
  if (end == std::string::npos || tail.size() - end < 16) return;
  std::uint64_t index_bytes = littleEndian(tail.substr(end + 12, 4));
  if (const std::size_t end64 = end - kLocatorBytes - kEnd64Bytes;
      end >= kLocatorBytes + kEnd64Bytes && tail.compare(end64, 4, "PK\6\6") == 0) {
    if (littleEndian(tail.substr(end64 + 32, 8)) > kMaxPackEntries) refuseAsTooManyEntries();
    index_bytes = littleEndian(tail.substr(end64 + 40, 8));
  }
  if (index_bytes > kMaxIndexMegabytes << 20) {
    throw Error("has a list of files larger than the limit of " +
                std::to_string(kMaxIndexMegabytes) + " MB");
  }
}

Archive openArchive(const fs::path& zip) {
  refuseHugeIndex(zip);
  int code = 0;
  Archive archive(zip_open(toUtf8(zip).c_str(), ZIP_RDONLY, &code));
  if (archive) return archive;
  if (code == ZIP_ER_NOZIP) throw Error("is neither a folder nor a complete zip");
  zip_error_t error;
  zip_error_init_with_code(&error, code);
  const std::string reason = zip_error_strerror(&error);
  zip_error_fini(&error);
  throw Error("cannot be read as a zip: " + reason);
}

[[noreturn]] void failToUnpack(const std::string& reason) {
  throw Unplayable("cannot be unpacked: " + reason, kCureByZipping);
}

std::string unpack(zip_t* archive, const std::string& name) {
  zip_stat_t entry;
  if (zip_stat(archive, name.c_str(), 0, &entry) != 0) throw NotFound("is no longer in the zip");
  if (entry.size > kMaxUnpackedMegabytes << 20) {
    throw Unplayable("unpacks to more than the limit of " + std::to_string(kMaxUnpackedMegabytes) +
                         " MB for a file in a zip",
                     "convert it to Ogg Vorbis, or use the pack as a folder");
  }
  const std::unique_ptr<zip_file_t, ZipCloser> file(zip_fopen_index(archive, entry.index, 0));
  if (!file) failToUnpack(zip_strerror(archive));
  // Asking for a byte too many makes libzip reach the end, where it tests the checksum.
  std::string bytes(static_cast<std::size_t>(entry.size) + 1, '\0');
  std::size_t done = 0;
  while (const zip_int64_t got = zip_fread(file.get(), bytes.data() + done, bytes.size() - done)) {
    if (got < 0) failToUnpack(zip_file_strerror(file.get()));
    done += static_cast<std::size_t>(got);
  }
  if (done != entry.size) failToUnpack("its size is not as the zip states");
  bytes.pop_back();
  return bytes;
}

class ZipStorage final : public PackStorage {
 public:
  ZipStorage(fs::path zip, TextMap<std::string> stored_names)
      : zip_(std::move(zip)), stored_names_(std::move(stored_names)) {}

  std::unique_ptr<std::istream> open(const std::string& path) const override {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const std::string> bytes = in_use_[path].lock();
    if (!bytes) {
      bytes = std::make_shared<const std::string>(read(stored_names_.at(path)));
      in_use_[path] = bytes;
    }
    return openMemory(std::move(bytes));
  }

  [[nodiscard]] bool unpacks() const override { return true; }

 private:
  std::string read(const std::string& name) const {
    if (const std::uint64_t stamp = stampOfPack(zip_, false); !archive_ || stamp != stamp_) {
      archive_ = openArchive(zip_);
      stamp_ = stamp;
    }
    return unpack(archive_.get(), name);
  }

  fs::path zip_;
  TextMap<std::string> stored_names_;
  mutable std::mutex mutex_;
  /// Open from the first read on, so that a zip that is never played costs no file handle.
  mutable Archive archive_;
  mutable std::uint64_t stamp_ = 0;
  /// Voices that stream one file share its bytes.
  mutable TextMap<std::weak_ptr<const std::string>> in_use_;
};

/// The path with plain slashes and without "./"; empty if any part is clutter.
std::string tidyPath(std::string_view name) {
  std::string path;
  for (;;) {
    const std::size_t slash = name.find_first_of("/\\");
    const std::string_view part = name.substr(0, slash);
    if (part != "." && isClutter(part)) return {};
    if (slash == std::string_view::npos) return path.append(part);
    if (!part.empty() && part != ".") path.append(part).push_back('/');
    name.remove_prefix(slash + 1);
  }
}

bool isLink(zip_t* archive, zip_uint64_t index) {
  constexpr zip_uint32_t kUnixLinkType = 0xA;
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_file_get_external_attributes(archive, index, 0, &system, &attributes);
  return system == ZIP_OPSYS_UNIX && attributes >> 28 == kUnixLinkType;
}

}  // namespace

PackListing listZip(const fs::path& zip) {
  const Archive archive = openArchive(zip);
  const auto entries = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
  if (entries > kMaxPackEntries) refuseAsTooManyEntries();

  PackListing listing;
  TextMap<std::string> stored_names;
  for (zip_uint64_t index = 0; index < entries; ++index) {
    const char* name = zip_get_name(archive.get(), index, ZIP_FL_ENC_GUESS);
    std::string path = name != nullptr ? tidyPath(name) : "";
    if (!parseSoundName(path) && !isSettingsName(fileNameOf(path))) {
      if (auto warning = nearMiss(path)) listing.warnings.push_back(std::move(*warning));
    } else if (isLink(archive.get(), index)) {
      listing.warnings.push_back(
          {path, "is a link in a zip, and is skipped", "put a copy in place of the link"});
    } else if (stored_names.emplace(path, name).second) {
      listing.paths.push_back(std::move(path));
    }
  }
  listing.storage = std::make_shared<ZipStorage>(zip, std::move(stored_names));
  return listing;
}

}  // namespace earshot
