#pragma once

#include <hwy/cache_control.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <string_view>
#include <vector>

namespace earshot {

class Engine;

/// Carries calls from any number of threads to the engine, in order, and never drops one.
///
/// Posting reserves bytes in one of two pages with a single atomic add, and writes a closure and
/// its texts there. The reader turns the page and runs what is on the old one. A call that finds
/// the page full goes to the heap, with the offset that keeps its place in the order.
class CommandQueue {
 public:
  CommandQueue();
  CommandQueue(const CommandQueue&) = delete;
  CommandQueue& operator=(const CommandQueue&) = delete;
  ~CommandQueue();

  /// Any thread. Later runs `command(engine, first, second)` with copies of the texts.
  template <class Command>
  void post(std::string_view first, std::string_view second, Command command) {
    static_assert(alignof(Command) <= kAlignment);
    first = first.substr(0, kMaxTextBytes);
    second = second.substr(0, kMaxTextBytes);
    const std::size_t bytes = sizeOf<Command>(first.size() + second.size());
    const std::uint64_t place = next_place_.fetch_add(bytes, std::memory_order_acquire);
    Page& page = pages_[place >> 63];
    const std::uint64_t offset = place & ~kSecondPage;
    std::byte* at = offset + bytes <= page.bytes.size()
                        ? &page.bytes[static_cast<std::size_t>(offset)]
                        : overflow(page, offset, bytes);
    hwy::Prefetch(at + kPrefetchBytes);
    new (at) Header{run<Command>, static_cast<std::uint32_t>(first.size()),
                    static_cast<std::uint32_t>(second.size())};
    new (at + sizeof(Header)) Command(std::move(command));
    char* text = reinterpret_cast<char*>(at + sizeof(Header) + sizeof(Command));
    second.copy(text + first.copy(text, first.size()), second.size());
    page.written.fetch_add(bytes, std::memory_order_release);
  }

  /// One thread at a time. Runs all that was posted before the call and returns true, unless a
  /// thread is in the middle of posting: then some is left for the next call. Null only discards.
  bool drain(Engine* engine);

 private:
  static constexpr std::size_t kAlignment = 8;
  /// The atomic add that ends a post waits for its stores, so their cache lines must be at hand.
  static constexpr std::size_t kPrefetchBytes = 512;
  static constexpr std::size_t kMaxTextBytes = 65536;
  static constexpr std::uint64_t kSecondPage = std::uint64_t{1} << 63;

  struct alignas(kAlignment) Header {
    /// Runs and destroys the command, and returns the size of its record.
    std::size_t (*run)(std::byte* record, Engine* engine);
    std::uint32_t first_bytes;
    std::uint32_t second_bytes;
  };
  struct Overflow {
    std::uint64_t offset = 0;
    std::vector<std::byte> record;
    Overflow* next = nullptr;
  };
  struct Page {
    std::vector<std::byte> bytes;
    std::atomic<std::uint64_t> written = 0;
    std::atomic<Overflow*> overflows = nullptr;
    int times_too_small = 0;
    int times_too_large = 0;
  };

  template <class Command>
  static constexpr std::size_t sizeOf(std::size_t text_bytes) {
    return (sizeof(Header) + sizeof(Command) + text_bytes + kAlignment - 1) / kAlignment *
           kAlignment;
  }

  template <class Command>
  static std::size_t run(std::byte* record, Engine* engine) {
    const Header& header = *std::launder(reinterpret_cast<Header*>(record));
    Command& command = *std::launder(reinterpret_cast<Command*>(record + sizeof(Header)));
    const char* text = reinterpret_cast<const char*>(record + sizeof(Header) + sizeof(Command));
    if (engine) {
      command(*engine, std::string_view(text, header.first_bytes),
              std::string_view(text + header.first_bytes, header.second_bytes));
    }
    command.~Command();
    return sizeOf<Command>(header.first_bytes + header.second_bytes);
  }

  static std::byte* overflow(Page& page, std::uint64_t offset, std::size_t bytes);
  bool runTurnedPage(Engine* engine);
  static void fitToUse(Page& page, std::uint64_t used_bytes);

  std::atomic<std::uint64_t> next_place_ = 0;  ///< The top bit is the page; the rest an offset.
  std::array<Page, 2> pages_;
  std::size_t open_page_ = 0;
  std::uint64_t turned_bytes_ = 0;  ///< What is still to be run on the other page.
};

}  // namespace earshot
