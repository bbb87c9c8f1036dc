#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"
#include "library/pack.hpp"

namespace earshot {

inline constexpr std::size_t kMaxSettingsBytes = 1024 * 1024;

struct GroupTuning {
  GroupSettings settings{};
  TextMap<float> weights{};  ///< By the member's path; 1 for those left out.
};

struct SettingsMistake {
  std::string cause;  ///< With its line and key.
  std::string cure;
};

struct PackSettings {
  TextMap<GroupTuning> groups;
  std::vector<SettingsMistake> mistakes;
};

/// The paths of a lower-case group's files; none if the pack has no such group.
using MemberFinder = std::function<std::span<const std::string>(std::string_view group)>;

/// Reads a `pack.toml`, where a mistake spoils only its own key. Throws an Error if it is not TOML.
[[nodiscard]] PackSettings readPackSettings(std::string_view toml, const MemberFinder& members_of);

}  // namespace earshot
