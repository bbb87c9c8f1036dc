#include "render/graph_reader.hpp"

#include <algorithm>
#include <limits>

namespace earshot {

SoundReader::Window GraphReader::peek(int /*channel*/, std::int64_t frames, std::int64_t reach,
                                      float* /*scratch*/) {
  float* const buffer = buffer_.data();
  if (cursor_ + frames + reach > kCapacity) {
    std::copy(buffer + cursor_ - kReach, buffer + computed_, buffer);
    computed_ -= cursor_ - kReach;
    cursor_ = kReach;
  }
  if (const std::int64_t end = cursor_ + frames + reach; end > computed_) {
    const std::span missing(buffer + computed_, buffer + end);
    const std::span unfilled = missing.subspan(past_end_ > 0 ? 0 : player_.render(missing));
    std::fill(unfilled.begin(), unfilled.end(), unfilled.data()[-1]);
    past_end_ += std::ssize(unfilled);
    if (computed_ == cursor_) std::fill_n(buffer, cursor_, buffer[cursor_]);  // The first read.
    computed_ = end;
  }
  return {buffer + cursor_, past_end_ > 0 ? computed_ - past_end_ - cursor_
                                          : std::numeric_limits<std::int32_t>::max()};
}

void GraphReader::advance(std::int64_t frames) {
  cursor_ += frames;
  played_.store(playedFrames() + frames, std::memory_order_relaxed);
}

}  // namespace earshot
