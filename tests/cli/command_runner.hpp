#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {

struct CommandResult {
  int status = 0;
  std::string out;
  std::string messages;

  [[nodiscard]] bool says(std::string_view text) const {
    return messages.find(text) != std::string::npos;
  }
};

/// Runs `earshot` in this process, and takes what it prints.
CommandResult runEarshot(const std::vector<std::string>& arguments,
                         const std::function<void()>& on_first_message = {});

/// The samples of a stereo WAV that Earshot wrote.
[[nodiscard]] Stereo readStereo(const std::filesystem::path& wav);

/// Renders scenes with a pack of "low" (200 Hz), "mid" (1 kHz) and "high" (4 kHz), each a second
/// long, and "chirp".
class Studio {
 public:
  explicit Studio(std::string renderer = "mixer");

  /// `events` are inline tables, each with a comma after it.
  CommandResult render(double seconds, std::string_view events, std::string_view config = {});
  /// The same for a scene that must succeed.
  Stereo record(double seconds, std::string_view events, std::string_view config = {});

  const TempFolder folder;
  const std::filesystem::path wav = folder.path() / "out put.wav";

 private:
  std::string renderer_;
};

}  // namespace earshot::test
