#pragma once

#include "earshot/pack_check.hpp"
#include "library/pack.hpp"

namespace earshot {

/// Decodes one sound to its end, and fills in the measures, problems and status of `file`.
void checkSound(const SoundSource& source, const GroupSettings& settings, CheckedFile& file);

/// Adds a problem that leaves the sound playable.
void warn(CheckedFile& file, std::string cause, std::string cure);

}  // namespace earshot
