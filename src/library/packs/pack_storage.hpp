#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <istream>
#include <memory>
#include <string>
#include <vector>

namespace earshot {

/// Files and folders in one pack, sounds or not.
inline constexpr std::size_t kMaxPackEntries = 200'000;
/// A file in a zip is unpacked whole into memory.
inline constexpr std::uint64_t kMaxUnpackedMegabytes = 64;

/// Something wrong that does not stop the rest of a pack.
struct PackWarning {
  std::string path;  ///< Within the pack.
  std::string cause;
  std::string cure;
  bool is_doubtful = false;  ///< It may be meant: logged only for a pack without sounds.

  friend bool operator==(const PackWarning&, const PackWarning&) = default;
};

/// Opens the files of a folder or a zip. Any thread may call.
class PackStorage {
 public:
  virtual ~PackStorage() = default;

  /// Takes a path from the listing. Throws an Error whose text is the cause alone.
  [[nodiscard]] virtual std::unique_ptr<std::istream> open(const std::string& path) const = 0;
  /// Whether `open` reads the whole file into memory.
  [[nodiscard]] virtual bool unpacks() const { return false; }
};

struct PackListing {
  std::shared_ptr<const PackStorage> storage{};
  /// Of sounds and settings files: within the pack, in UTF-8 with '/', in no order.
  std::vector<std::string> paths{};
  std::vector<PackWarning> warnings{};
};

// Each of these throws an Error if the pack cannot be read, or soon after `cancel` is set.

[[nodiscard]] PackListing listFolder(const std::filesystem::path& folder,
                                     const std::atomic<bool>& cancel);
[[nodiscard]] PackListing listZip(const std::filesystem::path& zip);

/// A number that changes when a pack does, made from the names, sizes and times of its files.
[[nodiscard]] std::uint64_t stampOfPack(const std::filesystem::path& pack,
                                        const std::atomic<bool>& cancel);

[[noreturn]] void refuseAsTooManyEntries();

}  // namespace earshot
