#include "engine/stream_limit.hpp"

#include <algorithm>

namespace earshot {
namespace {

constexpr double kUpdateSeconds = 0.5;
/// A stream asks for each chunk about two seconds ahead, so this acts before any has run dry.
constexpr double kLongWaitSeconds = 0.75;
constexpr double kShortWaitSeconds = 0.1;
/// So many stay, as a loader that is slow for them has some other cause.
constexpr std::size_t kMinLimit = 16;

}  // namespace

void StreamLimit::update(double now, std::size_t streams, double wait_seconds) {
  next_update_ = now + kUpdateSeconds;
  if (wait_seconds > kLongWaitSeconds) {
    limit_ = std::max(kMinLimit, streams * 2 / 3);
  } else if (wait_seconds < kShortWaitSeconds && limit_ != kNone) {
    limit_ = streams < limit_ / 2 ? kNone : limit_ + limit_ / kMinLimit;
  }
}

}  // namespace earshot
