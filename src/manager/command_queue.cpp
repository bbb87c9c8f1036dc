#include "manager/command_queue.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

namespace earshot {
namespace {

constexpr std::size_t kPagesPerMegabyte = (1 << 20) / CommandPage::kBytes;
/// Two frames of 100,000 moves stay below this, so a game that is being served never searches.
constexpr std::size_t kPagesToTidy = 16 * kPagesPerMegabyte;
constexpr std::size_t kMaxPagesAfterTidying = 24 * kPagesPerMegabyte;
constexpr std::size_t kMinSparePages = 2;

/// The last record for each type and key: a hash table with open addressing.
class LatestRecords {
 public:
  /// Returns the record that it takes the place of, or null.
  CommandRecord* put(CommandRecord& record, std::uint64_t key) {
    if (2 * count_ >= entries_.size()) grow();
    Entry& entry = entryFor(record, key);
    if (!entry.record) ++count_;
    entry.key = key;
    return std::exchange(entry.record, &record);
  }

 private:
  struct Entry {
    std::uint64_t key = 0;
    CommandRecord* record = nullptr;
  };

  Entry& entryFor(const CommandRecord& record, std::uint64_t key) {
    const std::uint64_t mixed =
        (key + reinterpret_cast<std::uintptr_t>(record.type)) * 0x9E3779B97F4A7C15;
    for (auto i = static_cast<std::size_t>(mixed >> 32);; ++i) {
      Entry& entry = entries_[i & (entries_.size() - 1)];
      if (!entry.record || (entry.key == key && entry.record->type == record.type)) return entry;
    }
  }

  void grow() {
    for (const Entry& old : std::exchange(entries_, std::vector<Entry>(2 * entries_.size()))) {
      if (old.record) entryFor(*old.record, old.key) = old;
    }
  }

  std::vector<Entry> entries_ = std::vector<Entry>(1024);
  std::size_t count_ = 0;
};

/// Marks a record as dropped, and keeps its size.
void drop(CommandRecord& record, const CommandRecord::Type& empty) {
  const auto payload_bytes = static_cast<std::uint32_t>(record.bytes() - sizeof(CommandRecord));
  record.type->run(record, nullptr);
  record = {&empty, payload_bytes, 0};
}

CommandRecord& moveRecord(CommandRecord& from, void* place) {
  auto& to = *new (place) CommandRecord(from);
  std::memcpy(to.texts(), from.texts(), from.first_bytes + from.second_bytes);
  from.type->move(from, to);
  return to;
}

/// By way of a buffer, as the two places may overlap.
void relocate(CommandRecord& record, void* place, std::vector<std::byte>& buffer) {
  if (place != &record) moveRecord(moveRecord(record, buffer.data()), place);
}

}  // namespace

CommandQueue::CommandQueue(std::function<void()> on_overflow, bool is_draining_free)
    : on_overflow_(std::move(on_overflow)),
      is_draining_free_(is_draining_free),
      pages_to_tidy_(kPagesToTidy) {
  open_page_ = openSparePage();
  for (Pages* pages : {&waiting_, &spare_, &running_}) pages->reserve(2 * kMinSparePages);
  for (std::size_t i = 0; i < kMinSparePages; ++i) waiting_.push_back(openSparePage());
  for (CommandPage* page : waiting_) page->close();
  spare_.swap(waiting_);
}

CommandQueue::~CommandQueue() { drain(nullptr); }

CommandPage* CommandQueue::makeRoom() {
  std::unique_lock lock(mutex_);
  if (open_page_.load()->isClosed()) turnPage();
  if (is_draining_free_ && waiting_.size() >= kPagesPerMegabyte / 4) {
    lock.unlock();
    on_overflow_();
  } else if (waiting_.size() >= pages_to_tidy_) {
    dropNeedlessCalls();
    pages_to_tidy_ = std::max(kPagesToTidy, waiting_.size() + kPagesToTidy / 2);
    if (waiting_.size() > kMaxPagesAfterTidying) {
      lock.unlock();
      on_overflow_();
    }
  }
  return open_page_.load();
}

void CommandQueue::turnPage() {
  CommandPage* full = open_page_.load();
  full->close();
  waiting_.reserve(std::bit_ceil(waiting_.size() + 1));
  open_page_ = openSparePage();
  waiting_.push_back(full);
}

CommandPage* CommandQueue::openSparePage() {
  Pages& pages = spare_.empty() ? without_memory_ : spare_;
  if (pages.empty()) pages.push_back(&all_pages_.emplace_back());
  CommandPage* page = pages.back();
  page->open();
  pages.pop_back();
  return page;
}

CommandQueue::Pages::iterator CommandQueue::endOfCompletePages() {
  return std::ranges::find_if_not(waiting_, &CommandPage::isComplete);
}

// The calls that stay keep their order, so a sound ends up as if all had run.
void CommandQueue::dropNeedlessCalls() {
  static constexpr CommandRecord::Type kDropped{0, [](CommandRecord&, Engine*) {}, nullptr,
                                                [](CommandRecord&) { return std::uint64_t{0}; }};
  const Pages complete(waiting_.begin(), endOfCompletePages());
  LatestRecords latest;
  for (CommandPage* page : complete) {
    page->forEach([&](CommandRecord& record) {
      const std::uint64_t key = record.type->key(record);
      if (CommandRecord* earlier = key != 0 ? latest.put(record, key) : nullptr)
        drop(*earlier, kDropped);
    });
  }

  // The rest slide towards the first page, so there is never less room than they had.
  std::vector<std::byte> buffer(CommandPage::kBytes);
  auto target = complete.begin();
  std::size_t offset = 0;
  std::vector<std::size_t> ends;
  for (CommandPage* page : complete) {
    page->forEach([&](CommandRecord& record) {
      if (record.type == &kDropped) return;
      const std::size_t bytes = record.bytes();
      if (offset + bytes > CommandPage::kBytes) {
        ends.push_back(std::exchange(offset, 0));
        ++target;
      }
      relocate(record, (*target)->at(std::exchange(offset, offset + bytes)), buffer);
    });
  }
  ends.push_back(offset);
  const std::size_t kept = std::min(ends.size(), complete.size());
  for (std::size_t i = 0; i < kept; ++i) complete[i]->setEnd(ends[i]);
  const auto emptied = std::span(waiting_).subspan(kept, complete.size() - kept);
  spare_.insert(spare_.end(), emptied.begin(), emptied.end());
  waiting_.erase(waiting_.begin() + static_cast<std::ptrdiff_t>(kept),
                 waiting_.begin() + std::ssize(complete));
}

bool CommandQueue::drain(Engine* engine) {
  std::unique_lock lock(mutex_);
  if (!open_page_.load()->isEmpty()) turnPage();
  const auto end = endOfCompletePages();
  running_.assign(waiting_.begin(), end);
  waiting_.erase(waiting_.begin(), end);
  const bool is_whole = waiting_.empty();
  pages_to_tidy_ = kPagesToTidy;
  lock.unlock();

  for (CommandPage* page : running_) {
    // The voices of a few calls are in the cache anyway.
    if (engine && page->isHalfFull()) {
      page->runWithLookahead(*engine);
    } else {
      page->forEach([&](CommandRecord& record) { record.type->run(record, engine); });
    }
  }

  // The memory that a burst took is given back over some seconds.
  constexpr double kKeptShare = 0.99;
  usual_pages_ = std::max(kKeptShare * usual_pages_, static_cast<double>(running_.size()));
  lock.lock();
  spare_.insert(spare_.end(), running_.rbegin(), running_.rend());
  if (spare_.size() > kMinSparePages + 2 * static_cast<std::size_t>(usual_pages_)) {
    spare_.front()->freeMemory();
    without_memory_.push_back(spare_.front());
    spare_.erase(spare_.begin());
  }
  return is_whole;
}

}  // namespace earshot
