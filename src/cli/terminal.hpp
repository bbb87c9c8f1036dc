#pragma once

#include <filesystem>

// All that the command needs from the operating system.
namespace earshot::cli {

/// Whether a person is watching the messages, so that progress is worth showing.
[[nodiscard]] bool stderrIsTerminal();

/// From now on, Ctrl-C and a request to end only set `interrupted()`; one that comes seconds after
/// the first ends the process. A file that outgrows its limit becomes a write error.
void catchInterrupts();
[[nodiscard]] bool interrupted();
/// Unwinds a long job, so that its unfinished output is removed.
void throwIfInterrupted();

/// The running program's file; empty if the system does not tell.
[[nodiscard]] std::filesystem::path programPath();

}  // namespace earshot::cli
