#pragma once

#include "decode/vorbis_input.hpp"

namespace earshot {

/// Whether every page's granule position is the count of frames up to it. `ov_pcm_seek` believes
/// these positions, and many files that play well have wrong ones. Reads all, but decodes nothing.
[[nodiscard]] bool granulesAreExact(ByteStream& bytes, OggVorbis_File& file);

}  // namespace earshot
