#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace earshot {

/// Lower-cases ASCII letters and leaves all other bytes alone.
[[nodiscard]] std::string foldCase(std::string_view text);

/// Replaces control characters and broken UTF-8, so that a stranger's name cannot drive a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// The text in double quotes, shortened if it is too long for a message.
[[nodiscard]] std::string inQuotes(std::string_view text);

/// A number as a person would write it: 3, 0.25, 1e+09.
[[nodiscard]] std::string numberText(double number);

[[nodiscard]] std::string toUtf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path pathFromUtf8(std::string_view text);

struct TextHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view text) const {
    return std::hash<std::string_view>{}(text);
  }
};

/// A map that is searched without copying the key.
template <class Value>
using TextMap = std::unordered_map<std::string, Value, TextHash, std::equal_to<>>;

}  // namespace earshot
