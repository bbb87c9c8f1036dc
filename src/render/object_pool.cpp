#include "render/object_pool.hpp"

#include <numeric>

namespace earshot {

ObjectPool::ObjectPool(std::size_t count) : directions_(count), free_(count) {
  std::iota(free_.rbegin(), free_.rend(), Object{0});
}

ObjectPool::Object ObjectPool::acquire() {
  if (free_.empty()) return kNone;
  const Object object = free_.back();
  free_.pop_back();
  return object;
}

void ObjectPool::collect(std::int64_t frame, std::int64_t fade_frames) {
  for (Released& released : released_) {
    if (!released.silent_frame) released.silent_frame = frame + fade_frames;
  }
  for (; !released_.empty() && released_.front().silent_frame <= frame; released_.pop_front()) {
    directions_[released_.front().object].reset();
    free_.push_back(released_.front().object);
  }
}

}  // namespace earshot
