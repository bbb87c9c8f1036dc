#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "library/pack.hpp"
#include "library/packs/pack_settings.hpp"
#include "library/packs/pack_storage.hpp"

namespace earshot {

/// A folder or a zip, as it was listed.
class DiskPack final : public Pack, public std::enable_shared_from_this<DiskPack> {
 public:
  /// Reads the names and `pack.toml`, but no sound. Throws an Error if there is no pack to read.
  [[nodiscard]] static std::shared_ptr<const DiskPack> load(const std::filesystem::path& pack,
                                                            const std::atomic<bool>& cancel);
  DiskPack(std::string label, PackListing listing);

  [[nodiscard]] std::optional<PackGroup> find(std::string_view group) const override;

  /// The paths within the pack of each lower-case group's files, sorted.
  [[nodiscard]] const TextMap<std::vector<std::string>>& groups() const { return groups_; }
  [[nodiscard]] const GroupTuning& tuningOf(std::string_view group) const;
  [[nodiscard]] SoundSource source(const std::string& path) const;
  [[nodiscard]] const std::vector<PackWarning>& warnings() const { return warnings_; }

 private:
  [[nodiscard]] std::span<const std::string> membersOf(std::string_view group) const;
  [[nodiscard]] SoundSource recordingSource(std::string_view name) const;
  [[nodiscard]] std::string topFolder() const;
  void readSettings(std::vector<std::string> candidates);

  std::string label_;
  std::shared_ptr<const PackStorage> storage_;
  TextMap<std::vector<std::string>> groups_;
  TextMap<GroupTuning> tunings_;
  GroupTuning untuned_;
  std::vector<PackWarning> warnings_;
};

}  // namespace earshot
