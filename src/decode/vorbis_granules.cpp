#include "decode/vorbis_granules.hpp"

#include "decode/ogg_pages.hpp"

namespace earshot {
namespace {

constexpr int kHeaderPackets = 3;

/// Counts the frames of a stream from the block sizes of its packets.
class FrameCounter {
 public:
  FrameCounter(int serial, vorbis_info& info) : info_(info) { ogg_stream_init(&stream_, serial); }
  FrameCounter(const FrameCounter&) = delete;
  FrameCounter& operator=(const FrameCounter&) = delete;
  ~FrameCounter() { ogg_stream_clear(&stream_); }

  /// False if the page does not follow from those before it.
  bool add(ogg_page& page) {
    const bool in_headers = packets_ < kHeaderPackets;
    const std::int64_t frames_before = frames_;
    if (ogg_stream_pagein(&stream_, &page) != 0 || !countPackets()) return false;
    if (in_headers) return packets_ <= kHeaderPackets;
    if (ogg_page_packets(&page) == 0 && ogg_page_granulepos(&page) == -1) return true;
    const std::int64_t granule = ogg_page_granulepos(&page);
    if (ogg_page_eos(&page) == 0) return granule == frames_;
    // The last page may trim the end. libvorbisfile loses its way in a stream of only that page.
    return frames_before > 0 && granule >= frames_before && granule <= frames_;
  }

 private:
  bool countPackets() {
    ogg_packet packet{};
    while (const int result = ogg_stream_packetout(&stream_, &packet)) {
      if (result < 0) return false;
      if (++packets_ <= kHeaderPackets) continue;
      const long block = vorbis_packet_blocksize(&info_, &packet);
      if (block <= 0) return false;
      if (last_block_ > 0) frames_ += (last_block_ + block) / 4;
      last_block_ = block;
    }
    return true;
  }

  vorbis_info& info_;
  ogg_stream_state stream_{};
  std::int64_t packets_ = 0;
  std::int64_t frames_ = 0;
  long last_block_ = 0;
};

}  // namespace

bool granulesAreExact(ByteStream& bytes, OggVorbis_File& file) {
  const auto serial = static_cast<int>(ov_serialnumber(&file, 0));
  FrameCounter counter(serial, *ov_info(&file, 0));
  bool has_ended = false;
  for (OggPages pages(bytes); ogg_page* page = pages.next();) {
    if (ogg_page_serialno(page) != serial) continue;
    if (has_ended || !counter.add(*page)) return false;
    has_ended = ogg_page_eos(page) != 0;
  }
  return true;
}

}  // namespace earshot
