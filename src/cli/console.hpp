#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace earshot::cli {

inline constexpr int kExitDone = 0;
inline constexpr int kExitFailed = 1;
inline constexpr int kExitUsage = 2;

/// Writes one line to stderr, from any thread. Names in it cannot drive the terminal.
void printMessage(std::string_view message);

/// Writes a result to stdout, whatever bytes its names hold.
void printJson(const nlohmann::ordered_json& result);

/// "1 sound", "2 sounds".
[[nodiscard]] std::string counted(std::size_t count, const std::string& noun);

/// A percentage on stderr, shown only on a terminal and wiped at the end.
class Progress {
 public:
  explicit Progress(std::string_view activity);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(double fraction);

 private:
  std::string_view activity_;
  bool visible_;
  int percent_ = -1;
};

}  // namespace earshot::cli
