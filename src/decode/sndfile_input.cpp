#include "decode/sndfile_input.hpp"

#include <algorithm>

namespace earshot {
namespace {

SndfileInput& inputOf(void* self) { return *static_cast<SndfileInput*>(self); }

}  // namespace

SNDFILE* SndfileInput::open(std::int64_t begin, std::int64_t end, int stretch, SF_INFO& header) {
  begin_ = begin;
  size_ = end - begin;
  claimed_size_ = stretch * size_;
  seek(0, SEEK_SET);
  SF_VIRTUAL_IO callbacks{
      .get_filelen = [](void* self) -> sf_count_t { return inputOf(self).claimed_size_; },
      .seek = [](sf_count_t offset, int whence,
                 void* self) { return inputOf(self).seek(offset, whence); },
      .read =
          [](void* out, sf_count_t count, void* self) {
            return inputOf(self).read({static_cast<char*>(out), static_cast<std::size_t>(count)});
          },
      .write = nullptr,
      .tell = [](void* self) { return inputOf(self).position(); },
  };
  header = {};
  return sf_open_virtual(&callbacks, SFM_READ, &header, this);
}

sf_count_t SndfileInput::seek(sf_count_t offset, int whence) {
  const std::int64_t base = whence == SEEK_SET   ? 0
                            : whence == SEEK_CUR ? position()
                                                 : claimed_size_;
  const bool has_moved =
      offset >= -base && bytes_.seek(begin_ + base, SEEK_SET) && bytes_.seek(offset, SEEK_CUR);
  return has_moved ? position() : -1;
}

sf_count_t SndfileInput::read(std::span<char> out) {
  const auto left =
      static_cast<std::size_t>(std::clamp<sf_count_t>(size_ - position(), 0, std::ssize(out)));
  // libmpg123 looks for a tag at the very end, and gives up if it cannot read there.
  const bool is_made_up_end = position() > size_ && position() + std::ssize(out) == claimed_size_;
  if (!is_made_up_end) return static_cast<sf_count_t>(bytes_.read(out.first(left)));
  std::fill(out.begin(), out.end(), '\0');
  seek(0, SEEK_END);
  return std::ssize(out);
}

}  // namespace earshot
