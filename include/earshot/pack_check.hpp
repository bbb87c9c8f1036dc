#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "earshot/export.h"

namespace earshot {

struct PackProblem {
  std::string cause;  ///< Reads on from the file's name: "is silent".
  std::string cure;
};

/// One sound, or another file that has a problem, such as `pack.toml`.
struct CheckedFile {
  /// With a `warning` the pack still plays. An `error` is a sound that cannot be played.
  enum class Status : std::uint8_t { ok, warning, error };

  std::string path{};   ///< Within the pack, in UTF-8 with '/'.
  std::string group{};  ///< In lower case; empty if the file is no sound.
  Status status = Status::ok;
  std::vector<PackProblem> problems{};
  std::int64_t frames = 0;  ///< As really decoded; 0 for a live graph, which has no length.
  int rate_hz = 0;
  int channels = 0;  ///< As stored.
  float peak = 0;    ///< Full scale is 1. Of a surround file, that of its mix-down.
};

struct PackReport {
  std::string failure{};             ///< Why the pack as a whole cannot be read; or empty.
  std::vector<CheckedFile> files{};  ///< In order of path.
};

/// Called after each sound, from any of the checking threads but never from two at once. It must
/// not throw.
using CheckProgress = std::function<void(std::size_t done, std::size_t total)>;

/// Decodes every sound of a folder or a zip, on all cores, and tells what its author should mend.
[[nodiscard]] EARSHOT_API PackReport checkPack(const std::filesystem::path& pack,
                                               const CheckProgress& progress = {});

}  // namespace earshot
