#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "decode/byte_stream.hpp"

#include <ogg/ogg.h>

namespace earshot {

/// Walks the intact pages of an Ogg file, without moving the position that a decoder reads from.
class OggPages {
 public:
  explicit OggPages(ByteStream& bytes, std::int64_t offset = 0) : bytes_(bytes), offset_(offset) {
    ogg_sync_init(&sync_);
  }
  OggPages(const OggPages&) = delete;
  OggPages& operator=(const OggPages&) = delete;
  ~OggPages() { ogg_sync_clear(&sync_); }

  /// Null at the end. The page lasts until the next call.
  ogg_page* next();
  // Where in the file that page lies.
  [[nodiscard]] std::int64_t pageOffset() const {
    return pageEnd() - page_.header_len - page_.body_len;
  }
  [[nodiscard]] std::int64_t pageEnd() const { return offset_ - (sync_.fill - sync_.returned); }

 private:
  ByteStream& bytes_;
  std::int64_t offset_;
  ogg_sync_state sync_{};
  ogg_page page_{};
};

[[nodiscard]] std::string_view bodyOf(const ogg_page& page);

/// Whether a file's very first bytes are an intact page with one short packet, as a header has.
[[nodiscard]] bool startsWithLonePacket(ByteStream& bytes);

/// What the page headers tell of a file. Of streams side by side, only the first counts.
struct OggSurvey {
  bool is_cut_off = false;
  bool has_hole = false;
  std::vector<std::int64_t> later_starts;  ///< The offsets of the streams after the first.
  bool changes_header = false;  ///< One has the first's serial number, but another format.
};

[[nodiscard]] OggSurvey surveyOgg(ByteStream& bytes);

/// Whether a file is too long to read through cheaply, and a sample of its pages shows one stream.
/// It can miss a seam between streams that share a serial number but differ much in page size.
[[nodiscard]] bool isLongSingleStream(ByteStream& bytes);

}  // namespace earshot
