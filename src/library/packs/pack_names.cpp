#include "library/packs/pack_names.hpp"

#include <algorithm>
#include <array>

#include "decode/unplayable.hpp"

namespace earshot {
namespace {

constexpr std::string_view kGraphExtension = ".graph.toml";
constexpr std::array<std::string_view, 9> kExtensions{
    ".ogg", ".oga", ".opus", ".wav", ".aif", ".aiff", ".flac", ".mp3", kGraphExtension};

/// Copies nothing, since it runs for every file of a game.
bool endsWith(std::string_view text, std::string_view lower_case) {
  return text.size() >= lower_case.size() &&
         std::equal(lower_case.rbegin(), lower_case.rend(), text.rbegin(), [](char want, char c) {
           return want == (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
         });
}

bool equals(std::string_view text, std::string_view lower_case) {
  return text.size() == lower_case.size() && endsWith(text, lower_case);
}

}  // namespace

std::optional<SoundName> parseSoundName(std::string_view path) {
  const std::string_view file_name = fileNameOf(path);
  for (const std::string_view extension : kExtensions) {
    if (!endsWith(file_name, extension)) continue;
    const std::string_view stem = file_name.substr(0, file_name.size() - extension.size());
    SoundName name{stem, stem, {}, extension == kGraphExtension};
    const std::size_t dot = stem.find_last_not_of("0123456789");
    if (dot != std::string_view::npos && stem[dot] == '.' && dot + 1 < stem.size()) {
      name.group = stem.substr(0, dot);
      name.number = stem.substr(dot + 1);
    }
    return name;
  }
  return std::nullopt;
}

std::optional<PackWarning> nearMiss(std::string_view path) {
  const auto ignored = [&](const char* why, const char* cure, bool is_doubtful = false) {
    return PackWarning{std::string(path), std::string("is ignored: ") + why, cure, is_doubtful};
  };
  for (const std::string_view extension : {".m4a", ".aac", ".wma", ".mid", ".midi"}) {
    if (endsWith(path, extension)) return ignored("its format is not supported", kCureByConverting);
  }
  if (endsWith(path, ".toml.txt")) return ignored("its name ends in .txt", "take the .txt off");
  if (isZipName(path))
    return ignored("it is a zip inside a pack", "unpack it, or add it as a pack of its own", true);
  if (endsWith(path, ".toml"))
    return ignored("it is neither pack.toml nor a graph", "end a graph's name in .graph.toml",
                   true);
  return std::nullopt;
}

std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool isClutter(std::string_view file_name) {
  return file_name.starts_with('.') || equals(file_name, "__macosx");
}

bool isSettingsName(std::string_view file_name) { return equals(file_name, "pack.toml"); }

bool isZipName(std::string_view file_name) { return endsWith(file_name, ".zip"); }

}  // namespace earshot
