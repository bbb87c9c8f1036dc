#include "engine/voice_states.hpp"

#include <utility>

namespace earshot {
namespace {

bool keepsTime(VoiceState state) {
  return state != VoiceState::pending && state != VoiceState::buffering;
}

}  // namespace

Voice& VoiceStates::add(std::uint64_t id) {
  addPending(id);
  return table_.add(id);
}

// Sounds may come and go without a tick, as they do between two offline renders.
void VoiceStates::addPending(std::uint64_t id) {
  constexpr std::size_t kSlack = 1024;
  if (pending_.size() > 2 * table_.size() + kSlack) visitPending([](Voice&) {});
  pending_.push_back(id);
}

void VoiceStates::remove(Voice& voice, bool rings_out) {
  leaveContainer(voice, rings_out);
  if (voice.tree) VoiceIndex::remove(voice);
  timeline_.forget(voice);
  table_.remove(voice);
}

void VoiceStates::enter(Voice& voice, VoiceState state) {
  if (state == voice.state_) return;
  const bool was_active = voice.isActive();
  const bool stays_active = was_active && state >= VoiceState::joining;
  if (!stays_active) leaveContainer(voice, false);
  timeline_.change(voice, [&](Playhead& playhead) {
    voice.state_ = state;
    playhead.is_running = keepsTime(state) && !voice.is_paused_;
    if (!was_active || stays_active) return;
    playhead.speed = spatializer_.speedOf(voice);  // Without the Doppler effect.
    if (voice.isLiveGraph()) playhead.seconds = 0;
    // After a pause it waits for its audio to be loaded again, rather than skip any.
    if (voice.is_paused_ || buses_[voice.bus].is_frozen) playhead.is_untouched = true;
  });
  if (!stays_active) enterContainer(voice);
}

void VoiceStates::setPaused(Voice& voice, bool is_paused) {
  if (is_paused == voice.is_paused_) return;
  // It resumes on a tick's first frame.
  if (!is_paused && !voice.isActive()) enter(voice, VoiceState::pending);
  timeline_.change(voice, [&](Playhead& playhead) {
    voice.is_paused_ = is_paused;
    playhead.is_running = keepsTime(voice.state_) && !is_paused;
  });
}

void VoiceStates::repartition(Voice& voice) {
  if (!voice.tree || index_.kindOf(voice) == voice.tree->partition.kind) return;
  const bool is_virtual = voice.state_ == VoiceState::virtualized;
  if (is_virtual) voice.tree->remove(voice);
  if (voice.isActive()) --voice.tree->partition.active_members;
  VoiceIndex::remove(voice);
  index_.add(voice);
  if (is_virtual) voice.tree->insert(voice);
  if (!voice.isActive()) return;
  ++voice.tree->partition.active_members;
  active_[voice.place].share = {};
}

void VoiceStates::setClustering(const Group& group, bool enabled) {
  if (!index_.setClustering(group, enabled)) return;
  table_.forEach([&](Voice& voice) {
    if (voice.group == &group) repartition(voice);
  });
}

void VoiceStates::leaveContainer(Voice& voice, bool rings_out) {
  if (voice.state_ == VoiceState::virtualized) voice.tree->remove(voice);
  if (!voice.isActive()) return;
  --voice.tree->partition.active_members;
  ActiveVoice& active = active_[voice.place];
  active.voice = nullptr;
  active.rings_out = rings_out;
  has_gaps_ = true;
}

void VoiceStates::enterContainer(Voice& voice) {
  if (voice.state_ == VoiceState::pending) return addPending(voice.id);
  if (!voice.tree) index_.add(voice);
  if (voice.state_ == VoiceState::virtualized) return voice.tree->insert(voice);
  ++voice.tree->partition.active_members;
  voice.place = static_cast<std::uint32_t>(active_.size());
  active_.push_back({&voice});
}

}  // namespace earshot
