#include "base/text.hpp"

#include <bit>
#include <locale>
#include <sstream>

namespace earshot {
namespace {

/// The length of the character that `text` starts with, or 0 if it is not fit to print.
std::size_t printableLength(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  if (byte(0) < 0x80) return byte(0) >= 0x20 && byte(0) != 0x7F ? 1 : 0;
  const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
  if (byte(0) < 0xC2 || length > 4 || length > text.size()) return 0;
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  const bool is_c1_control = byte(0) == 0xC2 && byte(1) < 0xA0;
  return is_c1_control ? 0 : length;
}

}  // namespace

std::string foldCase(std::string_view text) {
  std::string folded(text);
  for (char& c : folded) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return folded;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t length = printableLength(text);
    safe += length > 0 ? text.substr(0, length) : "?";
    text.remove_prefix(length > 0 ? length : 1);
  }
  return safe;
}

std::string inQuotes(std::string_view text) {
  constexpr std::size_t kMaxBytes = 200;
  return '"' + std::string(text.substr(0, kMaxBytes)) + (text.size() > kMaxBytes ? "...\"" : "\"");
}

std::string numberText(double number) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << number;
  return text.str();
}

std::string toUtf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path pathFromUtf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

}  // namespace earshot
