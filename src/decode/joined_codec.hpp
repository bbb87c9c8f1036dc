#pragma once

#include <memory>
#include <vector>

#include "decode/byte_stream.hpp"
#include "decode/codec.hpp"

namespace earshot {

using OpenPart = std::unique_ptr<Codec> (*)(ByteStream part);

/// Plays files one after another, with one open at a time. The first gives the format and the loop
/// points. A later one that cannot be opened is left out, with a warning.
[[nodiscard]] std::unique_ptr<Codec> openJoined(std::vector<ByteStream> parts, OpenPart open_part);

}  // namespace earshot
