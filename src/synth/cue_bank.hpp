#pragma once

#include <span>
#include <string_view>

namespace earshot {

/// A graph that is compiled into the library.
struct Cue {
  std::string_view file_name;  ///< As in a pack: "footstep_stone.2.graph.toml".
  std::string_view text;
};

/// Static data, made from the files in cues/.
[[nodiscard]] std::span<const Cue> cueBank();

}  // namespace earshot
