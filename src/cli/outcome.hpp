#pragma once

#include <optional>
#include <string>
#include <vector>

#include "earshot/events.hpp"
#include "earshot/insight.hpp"

namespace earshot::cli {

/// What became of one sound that the command played.
struct Outcome {
  std::optional<std::string> id{};
  std::string file{};
  std::optional<double> started_seconds{};
  std::optional<double> ended_seconds{};
  std::optional<EndReason> reason{};

  void noteEnd(const Event& event);
  void noteStillLive(const SoundInfo& info);
};

/// Whether a sound ended because something was wrong with it.
[[nodiscard]] bool isFailure(EndReason reason);

/// Prints `{"sounds": [...]}`.
void printOutcomesAsJson(const std::vector<Outcome>& outcomes);

}  // namespace earshot::cli
