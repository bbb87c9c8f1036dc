#include "manager/command_queue.hpp"

#include <algorithm>
#include <bit>

namespace earshot {
namespace {

constexpr std::size_t kMinPageBytes = 128 * 1024;
constexpr std::size_t kMaxPageBytes = 32 * 1024 * 1024;
/// About ten seconds of ticks.
constexpr int kTurnsBeforeShrinking = 300;

}  // namespace

CommandQueue::CommandQueue() {
  for (Page& page : pages_) page.bytes.resize(kMinPageBytes);
}

CommandQueue::~CommandQueue() { drain(nullptr); }

std::byte* CommandQueue::overflow(Page& page, std::uint64_t offset, std::size_t bytes) {
  auto* overflow = new Overflow{offset, std::vector<std::byte>(bytes)};
  overflow->next = page.overflows.exchange(overflow, std::memory_order_relaxed);
  return overflow->record.data();
}

bool CommandQueue::drain(Engine* engine) {
  if (!runTurnedPage(engine)) return false;
  if ((next_place_.load(std::memory_order_relaxed) & ~kSecondPage) == 0) return true;
  open_page_ ^= 1;
  turned_bytes_ =
      next_place_.exchange(open_page_ * kSecondPage, std::memory_order_acq_rel) & ~kSecondPage;
  return runTurnedPage(engine);
}

bool CommandQueue::runTurnedPage(Engine* engine) {
  if (turned_bytes_ == 0) return true;
  Page& page = pages_[open_page_ ^ 1];
  if (page.written.load(std::memory_order_acquire) != turned_bytes_) return false;

  std::vector<std::unique_ptr<Overflow>> overflows;
  for (Overflow* next = page.overflows.exchange(nullptr); next; next = next->next)
    overflows.emplace_back(next);
  std::sort(overflows.begin(), overflows.end(),
            [](const auto& a, const auto& b) { return a->offset < b->offset; });

  const auto run = [&](std::byte* record) {
    return std::launder(reinterpret_cast<Header*>(record))->run(record, engine);
  };
  const std::uint64_t end = overflows.empty() ? turned_bytes_ : overflows.front()->offset;
  for (std::size_t offset = 0; offset < end;) offset += run(&page.bytes[offset]);
  for (const auto& overflow : overflows) run(overflow->record.data());

  fitToUse(page, turned_bytes_);
  page.written.store(0, std::memory_order_relaxed);
  turned_bytes_ = 0;
  return true;
}

// One burst, such as loading a world, does not make a page grow; a second does.
void CommandQueue::fitToUse(Page& page, std::uint64_t used_bytes) {
  const std::size_t size = page.bytes.size();
  page.times_too_large = used_bytes < size / 8 ? page.times_too_large + 1 : 0;
  const bool grows = used_bytes > size && size < kMaxPageBytes && ++page.times_too_small > 1;
  const bool shrinks = page.times_too_large > kTurnsBeforeShrinking;
  if (!grows && !shrinks) return;
  const std::uint64_t wanted = grows ? std::bit_ceil(2 * used_bytes) : size / 2;
  const auto new_size =
      static_cast<std::size_t>(std::clamp<std::uint64_t>(wanted, kMinPageBytes, kMaxPageBytes));
  if (new_size != size) page.bytes = std::vector<std::byte>(new_size);
  page.times_too_small = page.times_too_large = 0;
}

}  // namespace earshot
