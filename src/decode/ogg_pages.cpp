#include "decode/ogg_pages.hpp"

#include <algorithm>
#include <new>
#include <string>
#include <utility>

namespace earshot {

ogg_page* OggPages::next() {
  constexpr std::size_t kStepBytes = 8192;
  for (;;) {
    const int result = ogg_sync_pageout(&sync_, &page_);
    if (result > 0) return &page_;
    if (result < 0) continue;  // Bytes that are no page were skipped.
    const std::string more = bytes_.peek(offset_, kStepBytes);
    if (more.empty()) return nullptr;
    const auto count = static_cast<long>(more.size());
    char* buffer = ogg_sync_buffer(&sync_, count);
    if (buffer == nullptr) throw std::bad_alloc();
    std::copy(more.begin(), more.end(), buffer);
    ogg_sync_wrote(&sync_, count);
    offset_ += count;
  }
}

std::string_view bodyOf(const ogg_page& page) {
  return {reinterpret_cast<const char*>(page.body), static_cast<std::size_t>(page.body_len)};
}

bool startsWithLonePacket(ByteStream& bytes) {
  constexpr long kOneSegmentHeaderBytes = 28;
  OggPages pages(bytes);
  const ogg_page* page = pages.next();
  return page != nullptr && pages.pageOffset() == 0 && page->header_len == kOneSegmentHeaderBytes;
}

OggSurvey surveyOgg(ByteStream& bytes) {
  OggSurvey survey;
  OggPages pages(bytes);
  const ogg_page* page = pages.next();
  if (page == nullptr) return survey;
  const int first_serial = ogg_page_serialno(page);
  const std::string header(bodyOf(*page));
  int serial = first_serial;
  std::int64_t number = ogg_page_pageno(page);
  bool has_ended = false;
  // Streams that lie side by side have their first pages in a row.
  for (std::int64_t first_pages_end = pages.pageEnd(); (page = pages.next()) != nullptr;) {
    const bool is_first_page = ogg_page_bos(page) != 0;
    if (is_first_page && std::exchange(first_pages_end, pages.pageEnd()) != pages.pageOffset()) {
      survey.later_starts.push_back(pages.pageOffset());
      survey.is_cut_off |= !std::exchange(has_ended, false);
      serial = ogg_page_serialno(page);
      number = ogg_page_pageno(page);
      survey.changes_header |= serial == first_serial && bodyOf(*page) != header;
    } else if (ogg_page_serialno(page) == serial) {
      survey.has_hole |= ogg_page_pageno(page) != ++number;
      has_ended |= ogg_page_eos(page) != 0;
    }
  }
  survey.is_cut_off |= !has_ended;
  return survey;
}

// Each stream numbers its pages from 0. So a seam between two samples shows as another serial
// number or a lower page number, if the later sample is less than twice as far into the file.
bool isLongSingleStream(ByteStream& bytes) {
  constexpr std::int64_t kLargestPageBytes = 65307;
  const std::int64_t tail_offset = bytes.size() - kLargestPageBytes;
  if (tail_offset <= 0) return false;
  OggPages head(bytes);
  const ogg_page* first = head.next();
  if (first == nullptr) return true;
  std::int64_t number = ogg_page_pageno(first);
  const auto continues = [&](const ogg_page* page) {
    return page != nullptr && ogg_page_serialno(page) == ogg_page_serialno(first) &&
           std::exchange(number, ogg_page_pageno(page)) < ogg_page_pageno(page);
  };

  std::int64_t checked = head.pageEnd();
  while (checked + checked / 2 < tail_offset) {
    OggPages sample(bytes, checked + checked / 2);
    if (!continues(sample.next())) return false;
    checked = sample.pageEnd();
  }
  for (OggPages tail(bytes, std::max(checked, tail_offset)); const ogg_page* page = tail.next();) {
    if (!continues(page)) return false;
    checked = tail.pageEnd();
  }
  return checked > tail_offset;
}

}  // namespace earshot
