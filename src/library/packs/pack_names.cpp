#include "library/packs/pack_names.hpp"

#include <algorithm>
#include <array>

namespace earshot {
namespace {

constexpr std::string_view kGraphExtension = ".graph.toml";
constexpr std::array<std::string_view, 7> kExtensions{".ogg",  ".oga", ".opus",        ".wav",
                                                      ".flac", ".mp3", kGraphExtension};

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

std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool isClutter(std::string_view file_name) {
  return file_name.starts_with('.') || equals(file_name, "__macosx");
}

bool isSettingsName(std::string_view file_name) { return equals(file_name, "pack.toml"); }

bool isZipName(std::string_view file_name) { return endsWith(file_name, ".zip"); }

}  // namespace earshot
