#pragma once

#include <filesystem>

namespace earshot::cli {

/// `earshot check`. Returns the exit status: 1 if the pack or one of its files cannot be played.
int runCheck(const std::filesystem::path& pack, bool json);

}  // namespace earshot::cli
