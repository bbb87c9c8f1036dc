#pragma once

#include <optional>
#include <string_view>

#include "library/packs/pack_storage.hpp"

// The naming rules of a pack. Paths are UTF-8 with '/', and ASCII letter case never matters.
namespace earshot {

/// The parts of `<group>[.<number>].<extension>`, as views in the file's own letter case.
struct SoundName {
  std::string_view stem;  ///< All before the extension.
  std::string_view group;
  std::string_view number;
  bool is_graph = false;
};

/// Empty if the file is no sound.
[[nodiscard]] std::optional<SoundName> parseSoundName(std::string_view path);

/// For a file that is neither a sound nor settings: a warning, if it looks as if it were meant to
/// be.
[[nodiscard]] std::optional<PackWarning> nearMiss(std::string_view path);

[[nodiscard]] std::string_view fileNameOf(std::string_view path);
/// Hidden files and folders, and what macOS adds to archives.
[[nodiscard]] bool isClutter(std::string_view file_name);
[[nodiscard]] bool isSettingsName(std::string_view file_name);
[[nodiscard]] bool isZipName(std::string_view file_name);

}  // namespace earshot
