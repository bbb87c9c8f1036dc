#pragma once

#include <cstdint>

#include "decode/byte_stream.hpp"

#include <sndfile.h>

namespace earshot {

/// The callbacks through which libsndfile reads.
class SndfileInput {
 public:
  /// The bytes must outlive it.
  explicit SndfileInput(ByteStream& bytes) : bytes_(bytes) {}

  /// Null on failure. The file is said to be `stretch` times as long, but reading stops at its end.
  [[nodiscard]] SNDFILE* open(int stretch, SF_INFO& header);

 private:
  sf_count_t seek(sf_count_t offset, int whence);
  sf_count_t read(std::span<char> out);

  ByteStream& bytes_;
  std::int64_t claimed_size_ = 0;
};

}  // namespace earshot
