#pragma once

namespace earshot {

/// For debuggers and profilers. Linux keeps 15 characters.
void nameThread(const char* name);

/// Asks that the calling thread run ahead of the game's, as a mixing thread should. Where the
/// system refuses, it stays as it is.
void raiseThreadPriority();

}  // namespace earshot
