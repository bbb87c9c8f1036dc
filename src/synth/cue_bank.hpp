#pragma once

#include <span>
#include <string>
#include <string_view>

namespace earshot {

/// A graph that is compiled into the library.
struct Cue {
  /// In two parts, so that the variants of a cue share all but their seeds.
  struct Text {
    std::string_view seed_line;
    std::string_view shared;

    explicit operator std::string() const { return std::string(seed_line).append(shared); }
  };

  std::string_view file_name;  ///< As in a pack: "footstep_stone.2.graph.toml".
  Text text;
};

/// Static data, made from the files in cues/.
[[nodiscard]] std::span<const Cue> cueBank();

}  // namespace earshot
