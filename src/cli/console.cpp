#include "cli/console.hpp"

#include <iostream>

#include "base/text.hpp"
#include "cli/terminal.hpp"

#include <nlohmann/json.hpp>

namespace earshot::cli {

void printMessage(std::string_view message) {
  std::cerr << "earshot: " + printable(message) + '\n';
}

void printJson(const nlohmann::ordered_json& result) {
  constexpr bool kAsciiOnly = true;
  std::cout << result.dump(2, ' ', kAsciiOnly, nlohmann::json::error_handler_t::replace) << '\n';
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

Progress::Progress(std::string_view activity) : activity_(activity), visible_(stderrIsTerminal()) {}

Progress::~Progress() {
  if (visible_) std::cerr << std::string(activity_.size() + sizeof " 100%", ' ') << '\r';
}

void Progress::show(double fraction) {
  const int percent = static_cast<int>(100 * fraction);
  if (!visible_ || percent == percent_) return;
  percent_ = percent;
  // The cursor goes back, so that a message overwrites this line.
  std::cerr << activity_ << ' ' << percent << "%\r";
}

}  // namespace earshot::cli
