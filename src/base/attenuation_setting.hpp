#pragma once

#include "base/setting.hpp"
#include "earshot/sound_spec.hpp"

namespace earshot {

/// Reads a table of `model`, `reference`, `max`, `rolloff` and `cutoff`. Throws an Error.
[[nodiscard]] Attenuation readAttenuation(const Setting& table);

}  // namespace earshot
