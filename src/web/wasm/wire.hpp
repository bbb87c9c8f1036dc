#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace earshot::web {

// Messages between threads are arrays of doubles. Bytes are a count, then padded to whole words.
// The other side of this is module/wire.js.

/// Where a message goes: to the page, or between the worklet and the Worker.
enum class Channel : std::uint8_t { page, loader };

/// Gives the host a message to copy and post.
extern "C" __attribute__((import_module("host"), import_name("send"))) void sendToHost(
    Channel channel, const double* words, std::size_t count);

[[nodiscard]] inline std::size_t wordsFor(std::size_t bytes) { return (bytes + 7) / 8; }

/// Past the end of its message, it gives zeros.
class Reader {
 public:
  explicit Reader(std::span<const double> words) : words_(words) {}

  [[nodiscard]] bool isDone() const { return words_.empty(); }

  double number() {
    if (isDone()) return 0;
    const double word = words_.front();
    words_ = words_.subspan(1);
    return word;
  }
  float single() { return static_cast<float>(number()); }
  bool flag() { return number() != 0; }
  /// Held within the type's range, and within what a double counts exactly. NaN gives the least.
  template <class Integer = int>
  Integer whole() {
    using Limits = std::numeric_limits<Integer>;
    const double low = std::max(-9e15, static_cast<double>(Limits::min()));
    const double high = std::min(9e15, static_cast<double>(Limits::max()));
    return static_cast<Integer>(std::min(high, std::max(low, number())));
  }
  template <class Enum>
  Enum choice() {
    return static_cast<Enum>(whole<std::uint8_t>());
  }
  /// Valid as long as the message.
  std::string_view text() {
    const auto stated = whole<std::size_t>();
    const std::string_view bytes(reinterpret_cast<const char*>(words_.data()),
                                 std::min(stated, words_.size_bytes()));
    words_ = words_.subspan(wordsFor(bytes.size()));
    return bytes;
  }

 private:
  std::span<const double> words_;
};

class Writer {
 public:
  /// Takes numbers, flags and enumerators.
  template <class... Values>
  Writer& put(Values... values) {
    (add(static_cast<double>(values)), ...);
    return *this;
  }
  Writer& text(std::string_view bytes) {
    const std::size_t first = put(bytes.size()).words_.size();
    words_.resize(first + wordsFor(bytes.size()));
    std::memcpy(words_.data() + first, bytes.data(), bytes.size());
    return *this;
  }
  /// Sends what has been written, if anything, and starts anew.
  void send(Channel channel) {
    if (!words_.empty()) sendToHost(channel, words_.data(), words_.size());
    words_.clear();
  }

 private:
  void add(double word) { words_.push_back(word); }

  std::vector<double> words_;
};

}  // namespace earshot::web
