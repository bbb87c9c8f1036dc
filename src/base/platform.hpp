#pragma once

namespace earshot {

/// Asks that the calling thread run ahead of the game's, as a mixing thread should. Where the
/// system refuses, it stays as it is.
void raiseThreadPriority();

}  // namespace earshot
