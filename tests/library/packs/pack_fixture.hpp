#pragma once

#include <map>
#include <string>
#include <vector>

#include "decode/decoding.hpp"
#include "library/packs/disk_pack.hpp"

namespace earshot::test {

using Names = std::vector<std::string>;

/// The bytes of a playable sound.
[[nodiscard]] inline std::string someSound() { return bytesOf(oddFile("mono.ogg")); }

[[nodiscard]] inline std::shared_ptr<const DiskPack> loadPack(const std::filesystem::path& path) {
  return DiskPack::load(path, false);
}

/// Empty if the pack has no such group.
[[nodiscard]] inline PackGroup groupOf(const Pack& pack, std::string_view group) {
  return pack.find(group).value_or(PackGroup{});
}

/// The file names of a group's members, in order.
[[nodiscard]] inline Names membersOf(const Pack& pack, std::string_view group) {
  Names names;
  for (const PackMember& member : groupOf(pack, group).members) {
    names.push_back(member.source.label.substr(member.source.label.rfind('/') + 1));
  }
  return names;
}

/// The samples of a group's first member.
[[nodiscard]] inline std::vector<float> play(const Pack& pack, std::string_view group) {
  return readToEnd(*openSound(groupOf(pack, group).members.at(0).source).decoder);
}

/// The bytes of a zip of these names and contents. Only in a build with libzip.
[[nodiscard]] std::string zipOf(const std::map<std::string, std::string>& files);

}  // namespace earshot::test
