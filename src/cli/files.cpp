#include "cli/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/terminal.hpp"

namespace earshot::cli {

std::string readTextFile(const std::filesystem::path& path) {
  const std::string failure = "cannot read " + inQuotes(toUtf8(path)) + ": ";
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 16384> block{};
  while (file.read(block.data(), block.size()).gcount() > 0) {
    text.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (text.size() > kMaxTextBytes) {
      throw Error(failure + "it is larger than " + std::to_string(kMaxTextBytes >> 20) + " MB");
    }
  }
  if (!file.eof()) throw Error(failure + std::generic_category().message(errno));
  return text;
}

void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output) {
  std::error_code ignored;
  const auto placeOf = [&](const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
  };
  const bool is_same_place = !placeOf(input).empty() && placeOf(input) == placeOf(output);
  if (is_same_place || std::filesystem::equivalent(input, output, ignored)) {
    throw Error("will not write over " + inQuotes(toUtf8(input)) + "; choose another output");
  }
}

std::filesystem::path starterPack() {
  return (programPath().parent_path() / EARSHOT_BIN_TO_SOUNDS).lexically_normal();
}

}  // namespace earshot::cli
