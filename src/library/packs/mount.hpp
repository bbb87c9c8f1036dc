#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "earshot/sound_manager.hpp"
#include "library/packs/disk_pack.hpp"

namespace earshot {

/// How one scan goes, and what it has to say.
struct Scan {
  const std::atomic<bool>& cancel;
  bool takes_stamps = false;  ///< Notes sizes and times, which costs as much as the listing again.
  bool renews_all = true;     ///< If not, a pack whose stamp is as before is left alone.
  std::vector<std::string> messages{};
};

/// One path that the game added, and the packs found there. A value: a scan works on a copy.
class Mount {
 public:
  Mount(std::filesystem::path path, PackRole role, bool holds_packs)
      : path_(std::move(path)), role_(role), holds_packs_(holds_packs) {}

  /// Looks at the disk again. Whatever cannot be read keeps its last listing.
  void refresh(Scan& scan);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Whether the last scan could read the path itself.
  [[nodiscard]] bool isReadable() const;
  [[nodiscard]] bool isCopyOf(const Mount& other) const { return identity_ == other.identity_; }
  void appendTo(PackList& list) const;

 private:
  struct Slot {
    std::filesystem::path path;
    std::shared_ptr<const DiskPack> pack{};
    std::uint64_t stamp = 0;
    std::string failure{};  ///< Of the last scan, so that polling does not repeat it.
  };

  void refreshSlots(Scan& scan);
  static void refreshSlot(Slot& slot, Scan& scan);

  std::filesystem::path path_;
  PackRole role_;
  bool holds_packs_;
  std::shared_ptr<const int> identity_ = std::make_shared<const int>();
  std::vector<Slot> slots_;
  std::string failure_;  ///< Of listing a folder of packs.
};

}  // namespace earshot
