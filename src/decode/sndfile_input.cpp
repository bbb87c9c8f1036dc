#include "decode/sndfile_input.hpp"

#include <algorithm>

namespace earshot {
namespace {

SndfileInput& inputOf(void* self) { return *static_cast<SndfileInput*>(self); }

}  // namespace

SNDFILE* SndfileInput::open(int stretch, SF_INFO& header) {
  claimed_size_ = stretch * bytes_.size();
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
      .tell = [](void* self) -> sf_count_t { return inputOf(self).bytes_.position(); },
  };
  header = {};
  return sf_open_virtual(&callbacks, SFM_READ, &header, this);
}

sf_count_t SndfileInput::seek(sf_count_t offset, int whence) {
  const bool has_moved = whence == SEEK_END
                             ? bytes_.seek(claimed_size_, SEEK_SET) && bytes_.seek(offset, SEEK_CUR)
                             : bytes_.seek(offset, whence);
  return has_moved ? bytes_.position() : -1;
}

sf_count_t SndfileInput::read(std::span<char> out) {
  // libmpg123 looks for a tag at the very end, and gives up if it cannot read there.
  const bool is_made_up_end =
      bytes_.position() > bytes_.size() && bytes_.position() + std::ssize(out) == claimed_size_;
  if (!is_made_up_end) return static_cast<sf_count_t>(bytes_.read(out));
  std::fill(out.begin(), out.end(), '\0');
  seek(0, SEEK_END);
  return std::ssize(out);
}

}  // namespace earshot
