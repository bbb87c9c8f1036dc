#include "engine/voice_index.hpp"

#include <utility>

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
  if (!voice.is_admitted) return Kind::scheduled;
  if (!voice.is_positional) return Kind::unplaced;
  if (!isClustering(*voice.group)) return Kind::unclustered;
  return voice.loops ? Kind::loops : Kind::burst;
}

Partition& VoiceIndex::partitionFor(const Voice& voice) {
  const Partition::Kind kind = kindOf(voice);
  const std::uint64_t group = kind >= Partition::Kind::loops ? voice.group->number : 0;
  const std::uint64_t key = group << 20 | std::uint64_t{voice.bus} << 4 |
                            static_cast<std::uint64_t>(kind) << 1 | (voice.is_relative ? 1U : 0U);
  const double start_seconds =
      buses_[voice.bus].time + (voice.started_at == kNotYet ? 0 : voice.started_at - buses_.now());
  Partition*& found = by_key_[key];
  if (!found || (kind == Partition::Kind::burst &&
                 std::abs(start_seconds - found->start_seconds) > kBurstSeconds)) {
    partitions_.push_back(std::make_unique<Partition>(
        Partition{kind, voice.bus, voice.is_relative, key, start_seconds}));
    found = partitions_.back().get();
  }
  return *found;
}

void VoiceIndex::sweep() {
  std::erase_if(partitions_, [&](const std::unique_ptr<Partition>& partition) {
    if (std::exchange(partition->changes, 0) == 0) return false;
    std::erase_if(partition->trees, [](const auto& entry) { return entry.second->members == 0; });
    if (partition->members > 0) return false;
    const auto found = by_key_.find(partition->key);
    if (found != by_key_.end() && found->second == partition.get()) by_key_.erase(found);
    return true;
  });
}

}  // namespace earshot
