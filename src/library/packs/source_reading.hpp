#pragma once

#include <istream>
#include <memory>
#include <string>

#include "library/sound_source.hpp"

// Each of these throws an Error whose text is the cause alone.
namespace earshot {

/// A graph's recording is held whole: this is 30 s at 48 kHz.
inline constexpr std::size_t kMaxRecordingFrames = 1'440'000;

/// Never null. Whatever a game's own opener throws becomes an Error.
[[nodiscard]] std::unique_ptr<std::istream> openBytes(const SoundSource& source);
/// Stops one byte past `max_bytes`, which is enough for a parser to refuse the text.
[[nodiscard]] std::string readText(const SoundSource& source, std::size_t max_bytes);
/// Decodes all of a recording, as mono.
[[nodiscard]] std::shared_ptr<const Recording> readRecording(const SoundSource& source);

}  // namespace earshot
