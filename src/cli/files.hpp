#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace earshot::cli {

/// The most that the command reads of a scene or a graph.
inline constexpr std::size_t kMaxTextBytes = std::size_t{16} << 20;

/// Throws an Error that names the file.
[[nodiscard]] std::string readTextFile(const std::filesystem::path& path);

/// Throws if writing `output` would destroy `input`, which need not exist yet.
void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output);

/// The sounds that come with the command. They are found from the program's own place, in a build
/// folder as in an installation.
[[nodiscard]] std::filesystem::path starterPack();

}  // namespace earshot::cli
