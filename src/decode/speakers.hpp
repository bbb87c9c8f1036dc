#pragma once

#include "base/speaker_layout.hpp"

namespace earshot {

inline constexpr int kMaxFileChannels = 8;

/// The channel order of Vorbis and Opus. Throws an Error for a count beyond the limit.
[[nodiscard]] std::vector<Speaker> vorbisSpeakers(int channels);
/// The same for FLAC, and for a WAV that names no speakers.
[[nodiscard]] std::vector<Speaker> waveSpeakers(int channels);

}  // namespace earshot
