#pragma once

#include <array>

#include "engine/voice.hpp"

namespace earshot {

/// Owns the voices and finds them by handle. A voice never moves.
class VoiceTable {
 public:
  static constexpr std::size_t kAnticipation = 16;

  [[nodiscard]] Voice& add(std::uint64_t id);
  void remove(Voice& voice);

  [[nodiscard]] Voice* find(std::uint64_t id) const {
    Voice* voice = buckets_[id & (buckets_.size() - 1)];
    while (voice && voice->id != id) voice = voice->next_in_table;
    return voice;
  }

  /// Call for a row of handles, each `kAnticipation` before it is used.
  void anticipate(std::uint64_t id);

  [[nodiscard]] std::size_t size() const { return size_; }

  template <class Visit>
  void forEach(Visit&& visit) const {
    for (const auto& page : pages_) {
      for (Voice& voice : *page) {
        if (voice.id != 0) visit(voice);
      }
    }
  }

 private:
  using Page = std::array<Voice, 128>;

  void link(Voice& voice);

  std::vector<std::unique_ptr<Page>> pages_;
  std::vector<Voice*> buckets_ = std::vector<Voice*>(4096);
  Voice* first_spare_ = nullptr;
  std::size_t size_ = 0;
  std::array<std::uint64_t, kAnticipation> anticipated_{};
  std::size_t anticipations_ = 0;
};

}  // namespace earshot
