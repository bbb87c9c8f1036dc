#pragma once

#include <cstdint>

#include "decode/byte_stream.hpp"

#include <sndfile.h>

namespace earshot {

/// Shows libsndfile a part of a file as if it were all of it.
class SndfileInput {
 public:
  /// The bytes must outlive it.
  explicit SndfileInput(ByteStream& bytes) : bytes_(bytes) {}

  /// Opens what lies from `begin` to `end`, or returns null. It is said to be `stretch` times as
  /// long, but reading stops at its true end.
  [[nodiscard]] SNDFILE* open(std::int64_t begin, std::int64_t end, int stretch, SF_INFO& header);

 private:
  [[nodiscard]] sf_count_t position() const { return bytes_.position() - begin_; }
  sf_count_t seek(sf_count_t offset, int whence);
  sf_count_t read(std::span<char> out);

  ByteStream& bytes_;
  std::int64_t begin_ = 0;
  std::int64_t size_ = 0;
  std::int64_t claimed_size_ = 0;
};

}  // namespace earshot
