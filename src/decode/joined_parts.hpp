#pragma once

#include <vector>

#include "decode/byte_stream.hpp"
#include "decode/file_kind.hpp"

namespace earshot {

/// The files that were joined end to end to make this one; usually just itself. Throws an Error if
/// they are too many.
[[nodiscard]] std::vector<ByteStream> splitIntoParts(const ByteStream& bytes, FileKind kind);

}  // namespace earshot
