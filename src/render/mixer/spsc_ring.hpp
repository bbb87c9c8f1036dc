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
    end_ = published_.load(std::memory_order_acquire);
    for (; reading_ != end_; ++reading_) take(items_[reading_ & mask_]);
    read_.store(end_, std::memory_order_release);
  }

  /// The reader, within `drain`: the item that many after the one being taken, or null.
  [[nodiscard]] const Item* peek(std::size_t ahead) const {
    return end_ - reading_ > ahead ? &items_[(reading_ + ahead) & mask_] : nullptr;
  }

 private:
  std::vector<Item> items_;
  std::size_t mask_;
  std::size_t written_ = 0;
  std::atomic<std::size_t> published_ = 0;
  std::atomic<std::size_t> read_ = 0;
  std::size_t reading_ = 0;
  std::size_t end_ = 0;
};

}  // namespace earshot
