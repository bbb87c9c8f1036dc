#pragma once

#include <hwy/cache_control.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <string_view>

namespace earshot {

class Engine;

/// The start of a call as it is stored. Its closure follows, and then its two texts.
struct alignas(8) CommandRecord {
  static constexpr std::size_t kMaxTextBytes = 65536;

  /// What can be done with one type of closure.
  struct Type {
    std::size_t closure_bytes;
    /// Runs and destroys it. Null only destroys.
    void (*run)(CommandRecord& record, Engine* engine);
    /// Moves it to another record, and destroys it.
    void (*move)(CommandRecord& from, CommandRecord& to);
    /// A later call of this type with the same key makes this one needless; none does for 0.
    std::uint64_t (*key)(CommandRecord& record);
    /// Null, or starts to fetch what it will need into the cache.
    void (*anticipate)(CommandRecord& record, Engine& engine) = nullptr;
  };

  template <class Command>
  static const Type kTypeOf;

  template <class Command>
  [[nodiscard]] Command& closure() {
    return *std::launder(reinterpret_cast<Command*>(this + 1));
  }
  [[nodiscard]] char* texts() { return reinterpret_cast<char*>(this + 1) + type->closure_bytes; }

  [[nodiscard]] static constexpr std::size_t bytesFor(std::size_t payload_bytes) {
    return (sizeof(CommandRecord) + payload_bytes + 7) / 8 * 8;
  }
  [[nodiscard]] std::size_t bytes() const {
    return bytesFor(type->closure_bytes + first_bytes + second_bytes);
  }

  const Type* type;
  std::uint32_t first_bytes;
  std::uint32_t second_bytes;
};

template <class Command>
constexpr CommandRecord::Type CommandRecord::kTypeOf{
    sizeof(Command),
    [](CommandRecord& record, Engine* engine) {
      auto& command = record.closure<Command>();
      const char* texts = reinterpret_cast<const char*>(&command + 1);
      if (engine) {
        command(*engine, std::string_view(texts, record.first_bytes),
                std::string_view(texts + record.first_bytes, record.second_bytes));
      }
      command.~Command();
    },
    [](CommandRecord& from, CommandRecord& to) {
      new (&to + 1) Command(std::move(from.closure<Command>()));
      from.closure<Command>().~Command();
    },
    []([[maybe_unused]] CommandRecord& record) -> std::uint64_t {
      if constexpr (requires(Command command) { command.key(); }) {
        return record.closure<Command>().key();
      } else {
        return 0;
      }
    },
    [] {
      decltype(Type::anticipate) anticipate = nullptr;
      if constexpr (requires { &Command::anticipate; })
        anticipate = [](CommandRecord& record, Engine& engine) {
          record.closure<Command>().anticipate(engine);
        };
      return anticipate;
    }()};

/// Records that any number of threads write without a lock. Writing to a page that is closed only
/// fails, so a thread may try one that it has known for any length of time.
class CommandPage {
 public:
  static constexpr std::size_t kBytes = 256 * 1024;
  static_assert(kBytes > 3 * CommandRecord::kMaxTextBytes);

  /// Empties it, and lets threads write.
  void open() {
    if (!bytes_) bytes_.reset(new std::byte[kBytes + kPrefetchBytes]);
    end_ = kBytes;
    written_.store(0, std::memory_order_relaxed);
    reserved_.store(0, std::memory_order_release);
  }

  /// Room for a record, which `commit` must follow; or null if there is none, which closes it.
  [[nodiscard]] void* reserve(std::size_t bytes) {
    const std::uint64_t offset = reserved_.fetch_add(bytes, std::memory_order_acquire);
    if (offset + bytes <= kBytes) {
      std::byte* place = &bytes_[static_cast<std::size_t>(offset)];
      hwy::Prefetch(place + kPrefetchBytes);
      return place;
    }
    // The first that does not fit accounts for the rest of the page.
    if (offset < kBytes) commit(kBytes - (end_ = static_cast<std::size_t>(offset)));
    return nullptr;
  }
  void commit(std::size_t bytes) { written_.fetch_add(bytes, std::memory_order_release); }
  void close() { static_cast<void>(reserve(kBytes + 1)); }

  [[nodiscard]] bool isEmpty() const { return reserved_.load(std::memory_order_relaxed) == 0; }
  [[nodiscard]] bool isClosed() const {
    return reserved_.load(std::memory_order_relaxed) >= kBytes;
  }
  /// Whether it is closed, and no thread is still writing. Only then may the rest be called.
  [[nodiscard]] bool isComplete() const {
    return written_.load(std::memory_order_acquire) == kBytes;
  }

  [[nodiscard]] bool isHalfFull() const { return end_ > kBytes / 2; }
  template <class Visit>
  void forEach(Visit&& visit) {
    for (std::size_t offset = 0; offset < end_;) visit(takeRecord(offset));
  }
  /// Runs the records, and has each anticipated some way ahead.
  void runWithLookahead(Engine& engine) {
    constexpr std::size_t kLookaheadRecords = 32;
    std::size_t ahead = 0;
    const auto lookAhead = [&] {
      if (ahead == end_) return;
      hwy::Prefetch(&bytes_[ahead + kPrefetchBytes]);
      CommandRecord& record = takeRecord(ahead);
      if (record.type->anticipate) record.type->anticipate(record, engine);
    };
    for (std::size_t i = 0; i < kLookaheadRecords; ++i) lookAhead();
    forEach([&](CommandRecord& record) {
      lookAhead();
      record.type->run(record, &engine);
    });
  }
  [[nodiscard]] void* at(std::size_t offset) { return &bytes_[offset]; }
  void setEnd(std::size_t offset) { end_ = offset; }
  void freeMemory() { bytes_.reset(); }

 private:
  /// The atomic add in `commit` waits for the record's stores, so its cache lines must be at hand.
  static constexpr std::size_t kPrefetchBytes = 512;

  /// Moves the offset past it.
  [[nodiscard]] CommandRecord& takeRecord(std::size_t& offset) {
    auto& record = *std::launder(reinterpret_cast<CommandRecord*>(&bytes_[offset]));
    offset += record.bytes();
    return record;
  }

  std::atomic<std::uint64_t> reserved_ = kBytes;
  std::atomic<std::size_t> written_ = 0;
  std::size_t end_ = 0;
  std::unique_ptr<std::byte[]> bytes_;  // NOLINT(modernize-avoid-c-arrays): it is not zeroed.
};

}  // namespace earshot
