#include "engine/voice_table.hpp"

#include <utility>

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
  voice = Voice();
  voice.next_in_table = std::exchange(first_spare_, &voice);
  --size_;
}

void VoiceTable::link(Voice& voice) {
  voice.next_in_table = std::exchange(buckets_[voice.id & (buckets_.size() - 1)], &voice);
}

}  // namespace earshot
