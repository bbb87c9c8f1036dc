#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <vector>

#include "manager/command_page.hpp"

namespace earshot {

/// Carries calls from any number of threads to the engine, in order and in bounded memory.
///
/// Posting reserves bytes in the open page with a single atomic add, and writes a closure and its
/// texts there. A thread that finds the page full opens another, and the reader runs whole pages.
/// If very many are waiting, the poster drops the calls that later ones have made needless, and if
/// that is not enough, has them run at once.
class CommandQueue {
 public:
  /// `on_overflow` must `drain` the queue if it can. It runs on a thread that is posting.
  /// If `is_draining_free`, no other thread would run the calls anyway, so it comes early.
  CommandQueue(std::function<void()> on_overflow, bool is_draining_free);
  CommandQueue(const CommandQueue&) = delete;
  CommandQueue& operator=(const CommandQueue&) = delete;
  ~CommandQueue();

  /// Any thread. Later runs `command(engine, first, second)` with copies of the texts. A command
  /// may have a `key()`, as `CommandRecord::Type` describes.
  template <class Command>
  void post(std::string_view first, std::string_view second, Command command) {
    emplace(first, second, [&] { return std::move(command); });
  }

  /// The same for the command that `make()` returns, which must not throw. It is made where it is
  /// stored, as copying a large one that was just put together stalls the processor.
  template <class Make, class Command = std::invoke_result_t<Make>>
  void emplace(std::string_view first, std::string_view second, const Make& make) {
    static_assert(alignof(Command) <= alignof(CommandRecord));
    first = first.substr(0, CommandRecord::kMaxTextBytes);
    second = second.substr(0, CommandRecord::kMaxTextBytes);
    const std::size_t bytes =
        CommandRecord::bytesFor(sizeof(Command) + first.size() + second.size());
    CommandPage* page = open_page_.load(std::memory_order_acquire);
    void* place = page->reserve(bytes);
    while (!place) place = (page = makeRoom())->reserve(bytes);
    auto* record = new (place)
        CommandRecord{&CommandRecord::kTypeOf<Command>, static_cast<std::uint32_t>(first.size()),
                      static_cast<std::uint32_t>(second.size())};
    char* texts = reinterpret_cast<char*>(new (record + 1) Command(make()) + 1);
    second.copy(texts + first.copy(texts, first.size()), second.size());
    page->commit(bytes);
  }

  /// One thread at a time. Runs all that was posted before the call and returns true, unless a
  /// thread is in the middle of posting: then some is left for the next call. Null only discards.
  bool drain(Engine* engine);

 private:
  using Pages = std::vector<CommandPage*>;

  CommandPage* makeRoom();
  // These need the mutex.
  void turnPage();
  [[nodiscard]] CommandPage* openSparePage();
  [[nodiscard]] Pages::iterator endOfCompletePages();
  void dropNeedlessCalls();

  const std::function<void()> on_overflow_;
  const bool is_draining_free_;
  std::atomic<CommandPage*> open_page_ = nullptr;

  std::mutex mutex_;  ///< Never held while a call runs.
  std::deque<CommandPage> all_pages_;
  Pages waiting_;
  Pages spare_;  ///< The one to use next comes last.
  Pages without_memory_;
  std::size_t pages_to_tidy_;  ///< As many waiting start a search for needless calls.

  // The reader's.
  Pages running_;
  double usual_pages_ = 0;
};

}  // namespace earshot
