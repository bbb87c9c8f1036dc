#include "decode/ogg_pages.hpp"

#include <algorithm>
#include <new>
#include <string>

#include "decode/unplayable.hpp"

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

OggSurvey surveyOgg(ByteStream& bytes) {
  OggSurvey survey;
  OggPages pages(bytes);
  const ogg_page* page = pages.next();
  if (page == nullptr) return survey;
  const int serial = ogg_page_serialno(page);
  const std::string header(bodyOf(*page));
  std::int64_t number = ogg_page_pageno(page);
  while ((page = pages.next()) != nullptr) {
    const bool is_ours = ogg_page_serialno(page) == serial;
    if (ogg_page_bos(page) != 0 && (is_ours || survey.has_end)) {
      survey.later_starts.push_back(pages.pageOffset());
      survey.changes_header |= is_ours && bodyOf(*page) != header;
    } else if (is_ours && survey.later_starts.empty()) {
      survey.has_hole |= ogg_page_pageno(page) != ++number;
      survey.has_end |= ogg_page_eos(page) != 0;
    }
  }
  return survey;
}

void refuseEndlessChain(ByteStream& bytes) {
  constexpr int kMaxStreams = 256;
  constexpr std::int64_t kLargestPageBytes = 65307;
  if (bytes.size() <= kLargestPageBytes) return;
  OggPages pages(bytes);
  const ogg_page* page = pages.next();
  if (page == nullptr) return;
  const int first_serial = ogg_page_serialno(page);
  bool ends_as_it_began = false;
  for (OggPages tail(bytes, bytes.size() - kLargestPageBytes); (page = tail.next()) != nullptr;) {
    ends_as_it_began = ogg_page_serialno(page) == first_serial;
  }
  if (ends_as_it_began) return;
  for (int streams = 1; (page = pages.next()) != nullptr;) {
    if (ogg_page_bos(page) == 0 || ++streams <= kMaxStreams) continue;
    throw Unplayable(
        "is a chain of more than the limit of " + std::to_string(kMaxStreams) + " Ogg streams",
        "export it again as one piece");
  }
}

}  // namespace earshot
