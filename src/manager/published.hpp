#pragma once

#include <array>
#include <atomic>
#include <cstddef>

namespace earshot {

/// A value that one thread writes and any thread reads, and neither ever waits. The writer fills a
/// copy that nobody is reading, and then makes it the current one.
template <class Value>
class Published {
 public:
  /// `fill` gets an old value to overwrite. If slow readers hold every other copy, the current one
  /// stays.
  template <class Fill>
  void write(Fill&& fill) {
    for (std::size_t i = 0; i < copies_.size(); ++i) {
      if (i == current_ || copies_[i].readers > 0) continue;
      fill(copies_[i].value);
      current_ = i;
      return;
    }
  }

  /// Returns `look(value)`.
  template <class Look>
  auto read(Look&& look) const {
    while (true) {
      const std::size_t i = current_;
      const Reading reading(copies_[i].readers);
      // Until it was counted, the writer was free to take that copy.
      if (i == current_) return look(copies_[i].value);
    }
  }

 private:
  struct Copy {
    Value value{};
    mutable std::atomic<int> readers = 0;
  };

  class Reading {
   public:
    explicit Reading(std::atomic<int>& readers) : readers_(readers) { ++readers_; }
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;
    ~Reading() { --readers_; }

   private:
    std::atomic<int>& readers_;
  };

  std::array<Copy, 8> copies_;
  std::atomic<std::size_t> current_ = 0;
};

}  // namespace earshot
