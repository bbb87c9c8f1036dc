#pragma once

#include <span>

#include "engine/read_ahead.hpp"
#include "engine/spatializer.hpp"
#include "engine/timeline.hpp"
#include "engine/voice_index.hpp"
#include "engine/voice_table.hpp"

namespace earshot {

/// What a voice needs while it is active, and until its last sound has died away.
struct ActiveVoice {
  Voice* voice = nullptr;  ///< Null once the voice has left.
  VoiceParams params{};
  Rank rank = 0;
  double step_per_speed = 1;
  std::optional<Slot> slot{};  ///< While it is playing.
  bool rings_out = false;      ///< The voice has left, but its slot shall play on to the end.
  ReadAhead read_ahead{};
  std::shared_ptr<GraphInstance> graph{};
  ClusterShare share{};
};

/// Owns the voices, and makes every change of their state. Each state has its container: a list of
/// the pending ones, a VoiceTree for the virtual ones, and an ActiveVoice for each of the rest.
class VoiceStates {
 public:
  VoiceStates(const Config& config, Timeline& timeline, const Buses& buses,
              const Spatializer& spatializer)
      : timeline_(timeline), buses_(buses), spatializer_(spatializer), index_(config, buses) {}

  /// A new voice, which is pending.
  [[nodiscard]] Voice& add(std::uint64_t id);
  /// If it is playing it ramps out, or with `rings_out` plays what little it has left.
  void remove(Voice& voice, bool rings_out);
  /// One that stops being active ramps out.
  void enter(Voice& voice, VoiceState state);
  void setPaused(Voice& voice, bool is_paused);
  /// Call after changing its position.
  static void noteMove(Voice& voice) {
    if (voice.state_ == VoiceState::virtualized) voice.tree->move(voice);
  }
  /// Call after changing its gain or fade.
  static void noteGain(const Voice& voice) {
    if (voice.state_ == VoiceState::virtualized) voice.tree->noteGain(voice);
  }
  /// Call after a change that may put it in another partition.
  void repartition(Voice& voice);
  void setClustering(const Group& group, bool enabled);

  [[nodiscard]] Voice* find(std::uint64_t id) const { return table_.find(id); }
  void anticipate(std::uint64_t id) { table_.anticipate(id); }
  [[nodiscard]] std::size_t size() const { return table_.size(); }
  [[nodiscard]] const VoiceTable& table() const { return table_; }
  [[nodiscard]] VoiceIndex& index() { return index_; }
  /// With gaps where voices have left since `sweepActive`.
  [[nodiscard]] std::span<ActiveVoice> active() { return active_; }
  [[nodiscard]] std::span<const ActiveVoice> active() const { return active_; }

  /// Calls `visit` for each pending voice, oldest first. It may change or remove that voice.
  /// Returns whether any are still pending.
  template <class Visit>
  bool visitPending(Visit&& visit) {
    std::size_t next = VoiceTable::kAnticipation;
    std::erase_if(pending_, [&](std::uint64_t id) {
      if (++next < pending_.size()) table_.anticipate(pending_[next]);
      if (Voice* voice = findPending(id)) visit(*voice);
      return !findPending(id);
    });
    if (pending_.empty() && pending_.capacity() > kMaxKeptPending) pending_.shrink_to_fit();
    return !pending_.empty();
  }

  /// Closes the gaps in `active`, and gives `take` what was in them.
  template <class Take>
  void sweepActive(Take&& take) {
    for (std::size_t i = 0; has_gaps_ && i < active_.size();) {
      if (active_[i].voice) {
        ++i;
        continue;
      }
      std::swap(active_[i], active_.back());
      if (active_[i].voice) active_[i].voice->place = static_cast<std::uint32_t>(i);
      take(std::move(active_.back()));
      active_.pop_back();
    }
    has_gaps_ = false;
  }

 private:
  static constexpr std::size_t kMaxKeptPending = 16384;

  [[nodiscard]] Voice* findPending(std::uint64_t id) const {
    Voice* voice = find(id);
    return voice && voice->state_ == VoiceState::pending ? voice : nullptr;
  }
  void addPending(std::uint64_t id);
  void leaveContainer(Voice& voice, bool rings_out);
  void enterContainer(Voice& voice);

  Timeline& timeline_;
  const Buses& buses_;
  const Spatializer& spatializer_;
  VoiceTable table_;
  std::vector<std::uint64_t> pending_;  ///< Some may have ended since.
  VoiceIndex index_;
  std::vector<ActiveVoice> active_;
  bool has_gaps_ = false;
};

}  // namespace earshot
