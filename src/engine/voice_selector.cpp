#include "engine/voice_selector.hpp"

#include "base/prefetch.hpp"

namespace earshot {
namespace {

/// A voice that is heard keeps its place against one that is up to about 1.5 dB louder.
constexpr Rank kHysteresis = kTwiceAsLoud / 4;

}  // namespace

void VoiceSelector::select(MixerControl& mixer, std::size_t max_voices, double now) {
  candidates_.clear();
  scheduled_.clear();
  offers_.clear();
  cells_.clear();
  gatherActive();
  clusters_.advance(now);
  for (const auto& partition : voices_.index().partitions()) {
    if (partition->isCluster()) {
      gatherCluster(*partition);
    } else {
      audibility_.forEachTreeInReach(*partition,
                                     [&](VoiceTree& tree) { addCell(tree, tree.root()); });
    }
  }
  if (max_voices > 0) gatherVirtual(max_voices);
  // Their cluster offers them from the next tick on.
  for (Voice* voice : nearly_due_) voices_.repartition(*voice);
  nearly_due_.clear();

  const std::size_t chosen =
      budget_.choose(candidates_, max_voices, mixer.affordableLoad(), mixer.rateHz(), now);
  mixer.setExpectedLoad(budget_.expectedLoad());
  if (budget_.shedVoices() > 0 && !std::exchange(has_shed_, true)) {
    log_.warn(
        "there is no time to mix or load every sound, so the weakest are virtual; stats() "
        "counts them");
  }
  apply(candidates_, chosen);

  // Scheduled voices take no other's place. They use what is left of the slots, soonest first.
  const std::size_t room = max_voices > 0 ? max_voices + MixerLink::kSpareSlots - chosen : 0;
  if (scheduled_.size() > room) {
    const auto secondsToGo = [&](const Candidate& candidate) {
      return candidate.voice->playhead.anchor - buses_[candidate.voice->bus].time;
    };
    std::ranges::nth_element(scheduled_, scheduled_.begin() + static_cast<std::ptrdiff_t>(room), {},
                             secondsToGo);
  }
  apply(scheduled_, std::min(room, scheduled_.size()));
}

void VoiceSelector::selectNone() {
  for (const ActiveVoice& active : voices_.active()) {
    if (active.voice) voices_.enter(*active.voice, VoiceState::virtualized);
  }
  budget_.forgetShedVoices();
}

void VoiceSelector::gatherActive() {
  const std::span<ActiveVoice> all = voices_.active();
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (const Voice* later = all[std::min(i + kPrefetchAhead, all.size() - 1)].voice)
      prefetch(*later, Voice::kHotBytes);
    if (const Voice* sooner = all[std::min(i + kPrefetchAhead / 2, all.size() - 1)].voice;
        sooner && sooner->extras)
      prefetch(*sooner->extras, VoiceExtras::kHotBytes);
    ActiveVoice& active = all[i];
    if (!active.voice) continue;
    Voice& voice = *active.voice;
    if (!audibility_.hear(voice, active.params)) {
      voices_.enter(voice, VoiceState::virtualized);
    } else if (voice.is_clustered && !Clusters::isAlone(active)) {
      voice.tree->partition.cluster.active.push_back(&voice);
    } else {
      active.rank = rankOf(voice, active.params.gain);
      addCandidate(voice, active.rank + kHysteresis);
    }
  }
}

void VoiceSelector::gatherCluster(Partition& cluster) {
  for (const ClusterMember& member : clusters_.balance(cluster)) {
    Voice& voice = *member.voice;
    const Rank rank = rankOf(voice, std::max(member.params.gain, member.full_gain));
    if (member.is_new) {
      addCandidate(voice, rank).offer = static_cast<std::uint32_t>(offers_.size());
      offers_.push_back(member);
    } else if (member.params.gain == 0 && member.share.role == ClusterShare::Role::lender) {
      voices_.enter(voice, VoiceState::virtualized);
    } else {
      ActiveVoice& active = voices_.active()[voice.place];
      active.params = member.params;
      active.share = member.share;
      active.rank = rank;
      addCandidate(voice, rank + kHysteresis);
    }
  }
  cluster.cluster.active.clear();
}

// The most promising cell comes first. Once there are enough candidates, the weakest that would
// still win sets a bar, and the search ends at the first cell below it.
void VoiceSelector::gatherVirtual(std::size_t max_voices) {
  Rank bar = 0;
  for (std::size_t next_count = max_voices; !cells_.empty();) {
    if (candidates_.size() >= next_count) {
      const auto last = candidates_.begin() + static_cast<std::ptrdiff_t>(max_voices - 1);
      std::ranges::nth_element(candidates_, last, std::greater(), &Candidate::rank);
      bar = last->rank;
      next_count = candidates_.size() + candidates_.size() / 4 + 1;
    }
    std::pop_heap(cells_.begin(), cells_.end());
    const Cell cell = cells_.back();
    cells_.pop_back();
    if (cell.max_rank <= bar) return;
    cell.tree->open(
        cell.node, SIZE_MAX, [&](VoiceTree::NodeId child) { addCell(*cell.tree, child); },
        [&](Voice& voice) {
          VoiceParams params;
          if (!audibility_.hear(voice, params)) return;
          if (!voice.is_admitted && voices_.index().kindOf(voice) != Partition::Kind::scheduled)
            return nearly_due_.push_back(&voice);
          const Rank rank = rankOf(voice, params.gain);
          if (rank > bar || !voice.is_admitted) addCandidate(voice, rank);
        });
  }
}

void VoiceSelector::addCell(VoiceTree& tree, VoiceTree::NodeId id) {
  const VoiceTree::Node& node = tree[id];
  const float gain = audibility_.maxGainOf(
      tree, node, VoiceTree::distanceTo(node, audibility_.listenerOf(tree.partition)));
  if (gain < kInaudibleGain) return;
  const Partition::Kind kind = tree.partition.kind;
  const Rank rank = kind == Partition::Kind::scheduled
                        ? std::numeric_limits<Rank>::max()
                        : rankOf(node.max_priority, kind != Partition::Kind::unplaced, gain);
  cells_.push_back({rank, &tree, id});
  std::push_heap(cells_.begin(), cells_.end());
}

Candidate& VoiceSelector::addCandidate(Voice& voice, Rank rank) {
  // Field by field, as copying a struct that was just put together stalls the processor.
  Candidate& candidate = (voice.is_admitted ? candidates_ : scheduled_).emplace_back();
  candidate.rank = rank;
  candidate.voice = &voice;
  candidate.is_active = voice.isActive();
  return candidate;
}

void VoiceSelector::apply(std::span<const Candidate> candidates, std::size_t chosen) {
  for (const Candidate& loser : candidates.subspan(chosen)) {
    if (loser.is_active) voices_.enter(*loser.voice, VoiceState::virtualized);
  }
  for (const auto& [rank, voice, offer, is_active] : candidates.first(chosen)) {
    if (is_active) continue;
    voices_.enter(*voice, VoiceState::joining);
    ActiveVoice& active = voices_.active().back();
    active.rank = rank;
    if (offer == kNowhere) {
      static_cast<void>(audibility_.hear(*voice, active.params));
    } else {
      active.params = offers_[offer].params;
      active.share = offers_[offer].share;
    }
  }
}

}  // namespace earshot
