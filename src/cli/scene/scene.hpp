#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "earshot/config.hpp"

namespace earshot::cli {

struct SceneState;
using Action = std::function<void(SceneState&)>;

/// A scene file, read and checked. doc/command.md has the format.
struct Scene {
  struct TimedAction {
    double seconds = 0;
    Action action;
  };
  struct Bus {
    std::string name;
    std::string parent;
  };

  double seconds = 0;
  Config config{.hrtf = Hrtf::off};
  std::vector<std::filesystem::path> packs;
  std::vector<std::filesystem::path> fallback_packs;
  std::vector<Bus> buses;                            ///< Its own, parents first.
  std::size_t late_events = 0;                       ///< Those after its end.
  std::vector<std::optional<std::string>> play_ids;  ///< One a play event, in the file's order.
  std::vector<TimedAction> actions;                  ///< In order of time.
};

/// What the command line asks for, in place of the scene's own config.
struct OutputOverrides {
  std::optional<SpeakerLayout> speakers{};
  bool hrtf = false;
};

/// Throws an Error that names the file, the line and the key.
[[nodiscard]] Scene readScene(const std::filesystem::path& file,
                              const OutputOverrides& overrides = {});

}  // namespace earshot::cli
