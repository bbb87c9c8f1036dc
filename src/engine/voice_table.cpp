#include "engine/voice_table.hpp"

#include <utility>

#include "base/prefetch.hpp"

namespace earshot {

Voice& VoiceTable::add(std::uint64_t id) {
  if (++size_ > buckets_.size()) {
    buckets_.assign(2 * buckets_.size(), nullptr);
    forEach([&](Voice& voice) { link(voice); });
  }
  if (!first_spare_) {
    Page& page = *pages_.emplace_back(std::make_unique<Page>());
    for (std::size_t i = page.size(); i-- > 0;) {
      page[i].next_in_table = std::exchange(first_spare_, &page[i]);
    }
  }
  Voice& voice = *std::exchange(first_spare_, first_spare_->next_in_table);
  voice.id = id;
  link(voice);
  return voice;
}

void VoiceTable::remove(Voice& voice) {
  Voice** link = &buckets_[voice.id & (buckets_.size() - 1)];
  while (*link != &voice) link = &(*link)->next_in_table;
  *link = voice.next_in_table;
  // In place, as assigning a fresh one takes several times as long.
  std::destroy_at(&voice);
  new (&voice) Voice;
  voice.next_in_table = std::exchange(first_spare_, &voice);
  --size_;
}

// The way to a voice has several steps that may each miss the cache. So this fetches one step each
// for three of the latest handles.
void VoiceTable::anticipate(std::uint64_t id) {
  const auto earlier = [&](std::size_t calls) {
    return anticipated_[(anticipations_ - calls) % anticipated_.size()];
  };
  const auto bucketOf = [&](std::uint64_t handle) -> Voice*& {
    return buckets_[handle & (buckets_.size() - 1)];
  };
  hwy::Prefetch(&bucketOf(id));
  if (const Voice* first = bucketOf(earlier(3))) prefetch(*first);
  const Voice* first = bucketOf(earlier(8));
  if (first && first->id != earlier(8) && first->next_in_table) prefetch(*first->next_in_table);
  anticipated_[anticipations_++ % anticipated_.size()] = id;
}

void VoiceTable::link(Voice& voice) {
  voice.next_in_table = std::exchange(buckets_[voice.id & (buckets_.size() - 1)], &voice);
}

}  // namespace earshot
