#include "engine/voice_index.hpp"

#include <utility>

#include "base/timing.hpp"
#include "space/attenuation.hpp"

namespace earshot {
namespace {

constexpr double kBurstSeconds = 0.0301;
constexpr Attenuation kFlat{.rolloff = 0, .cutoff = false};

}  // namespace

void VoiceIndex::add(Voice& voice) {
  Partition& partition = partitionFor(voice);
  const Attenuation& curve = voice.is_positional ? voice.attenuation : kFlat;
  const std::uint32_t curve_class = classOf(curve);
  auto& trees = partition.trees;
  auto found = std::ranges::find(trees, curve_class, [](const auto& entry) { return entry.first; });
  if (found == trees.end())
    found = trees.emplace(found, curve_class, std::make_unique<VoiceTree>(partition, curve));
  voice.tree = found->second.get();
  voice.is_clustered = partition.isCluster();
  ++voice.tree->members;
  ++partition.members;
  ++partition.changes;
}

void VoiceIndex::remove(Voice& voice) {
  VoiceTree& tree = *std::exchange(voice.tree, nullptr);
  --tree.members;
  --tree.partition.members;
  ++tree.partition.changes;
}

bool VoiceIndex::setClustering(const Group& group, bool enabled) {
  const bool was_clustering = isClustering(group);
  if (by_game_.size() <= group.number) by_game_.resize(group.number + 1);
  by_game_[group.number] = enabled;
  return enabled != was_clustering;
}

bool VoiceIndex::isClustering(const Group& group) const {
  const bool by_default = clusters_ && group.settings.cluster;
  return group.number < by_game_.size() ? by_game_[group.number].value_or(by_default) : by_default;
}

Partition::Kind VoiceIndex::kindOf(const Voice& voice) const {
  using Kind = Partition::Kind;
  const bool clusters = voice.is_positional && isClustering(*voice.group);
  if (!voice.is_admitted)
    return clusters && secondsToStart(voice) <= kPrerollSeconds ? Kind::burst : Kind::scheduled;
  if (!clusters) return voice.is_positional ? Kind::unclustered : Kind::unplaced;
  return voice.loops ? Kind::loops : Kind::burst;
}

double VoiceIndex::secondsToStart(const Voice& voice) const {
  return voice.playhead.anchor > buses_[voice.bus].time
             ? voice.playhead.anchor - buses_[voice.bus].time
             : voice.started_at - buses_.now();
}

Partition& VoiceIndex::partitionFor(const Voice& voice) {
  const Partition::Kind kind = kindOf(voice);
  const std::uint64_t group = kind >= Partition::Kind::loops ? voice.group->number : 0;
  Partition::Key key{group << 20 | std::uint64_t{voice.bus} << 4 |
                         static_cast<std::uint64_t>(kind) << 1 | (voice.is_relative ? 1U : 0U),
                     0};
  const double start_seconds =
      kind == Partition::Kind::burst ? buses_[voice.bus].time + secondsToStart(voice) : 0;
  const auto slot = static_cast<std::int64_t>(std::floor(start_seconds / kBurstSeconds));
  // Other kinds all start at 0, and so are in the first slot that is tried.
  for (const std::int64_t each : {slot, slot - 1, slot + 1}) {
    const auto found = by_key_.find({key.first, each});
    if (found != by_key_.end() &&
        (each == slot || std::abs(start_seconds - found->second->start_seconds) <= kBurstSeconds))
      return *found->second;
  }
  key.second = slot;
  partitions_.push_back(std::make_unique<Partition>(
      Partition{kind, voice.bus, voice.is_relative, key, start_seconds}));
  return *(by_key_[key] = partitions_.back().get());
}

void VoiceIndex::sweep() {
  std::erase_if(partitions_, [&](const std::unique_ptr<Partition>& partition) {
    if (std::exchange(partition->changes, 0) == 0) return false;
    std::erase_if(partition->trees, [](const auto& entry) { return entry.second->members == 0; });
    if (partition->members > 0) return false;
    by_key_.erase(partition->key);
    return true;
  });
}

}  // namespace earshot
