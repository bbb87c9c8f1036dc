#pragma once

#include <atomic>
#include <bit>
#include <vector>

namespace earshot {

/// A fixed queue from one thread to one other, without locks. Items arrive in whole batches.
template <class Item>
class SpscRing {
 public:
  explicit SpscRing(std::size_t min_capacity)
      : items_(std::bit_ceil(min_capacity)), mask_(items_.size() - 1) {}

  /// The writer: the next item, to be filled in; null if the ring is full.
  Item* claim() {
    return written_ - read_.load(std::memory_order_acquire) > mask_ ? nullptr
                                                                    : &items_[written_++ & mask_];
  }

  /// The writer. Returns false if the ring is full.
  bool push(const Item& item) {
    Item* place = claim();
    if (place) *place = item;
    return place != nullptr;
  }

  /// The writer: lets the reader see all that was pushed.
  void publish() { published_.store(written_, std::memory_order_release); }

  /// The reader.
  template <class Take>
  void drain(Take&& take) {
    const std::size_t end = published_.load(std::memory_order_acquire);
    for (std::size_t i = read_.load(std::memory_order_relaxed); i != end; ++i)
      take(items_[i & mask_]);
    read_.store(end, std::memory_order_release);
  }

 private:
  std::vector<Item> items_;
  std::size_t mask_;
  std::size_t written_ = 0;
  std::atomic<std::size_t> published_ = 0;
  std::atomic<std::size_t> read_ = 0;
};

}  // namespace earshot
