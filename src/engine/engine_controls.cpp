// The Engine's calls on a playing sound.

#include "engine/engine.hpp"

namespace earshot {

void Engine::fade(std::uint64_t id, float step, float gain) {
  Voice* voice = find(id);
  // As in Luanti, the step's sign does not matter: the fade goes towards the gain.
  if (!voice ||
      !expect(isWithin(std::abs(step), 1e-30, kMaxArgument) && isWithin(gain, 0, kMaxArgument),
              "fadeSound: the step must be a number other than 0, and the gain 0 or more")) {
    return;
  }
  timeline_.change(*voice, [&](Playhead& playhead) {
    playhead.target_gain = gain;
    playhead.fade_step = std::abs(step);
  });
}

void Engine::move(std::uint64_t id, const Vec3& position, const Vec3& velocity) {
  Voice* voice = find(id);
  if (!voice) return;
  if (!isInWorld(position) || !isInWorld(velocity)) {
    return log_.add("updateSoundPosVel: the position and velocity must be numbers within 1e12");
  }
  if (!voice->is_positional && !std::exchange(has_seen_unplaced_move_, true)) {
    log_.add("updateSoundPosVel: a sound without a position cannot move; use playSoundAt");
  }
  voice->position = position * nodes_per_unit_;
  if (hearing_.hasDoppler() && (voice->extras || velocity != Vec3{})) {
    voice->needExtras().velocity = velocity * nodes_per_unit_;
  }
  if (!voice->isActive() && (voice->playhead.holds & kHoldWaiting) == 0) {
    index_.move(*voice, voice->position, rangeInIndex(*voice));
  }
}

void Engine::setGain(std::uint64_t id, float gain) {
  Voice* voice = find(id);
  if (!voice || !expect(isWithin(gain, 0, kMaxArgument),
                        "setSoundGain: the gain must be a number, 0 or more"))
    return;
  timeline_.change(*voice, [&](Playhead& playhead) {
    playhead.gain = playhead.target_gain = gain;
    playhead.fade_step = 0;
  });
}

void Engine::setPitch(std::uint64_t id, float pitch) {
  Voice* voice = find(id);
  if (!voice || !expect(pitch > 0 && pitch <= kMaxArgument,
                        "setSoundPitch: the pitch must be a number above 0"))
    return;
  voice->pitch = pitch;
  timeline_.change(*voice, [&](Playhead& playhead) { playhead.speed = hearing_.speedOf(*voice); });
}

void Engine::setLoop(std::uint64_t id, bool loops) {
  Voice* voice = find(id);
  if (!voice || voice->loops == loops) return;
  timeline_.change(*voice, [&](Playhead&) { voice->loops = loops; });
  if (!voice->isActive() || voice->isLiveGraph()) return;
  // It crosses over to a new slot, since its place in the file may have wrapped.
  active_.remove(*voice);
  active_.add(*voice);
}

void Engine::setCone(std::uint64_t id, const Cone& cone) {
  Voice* voice = find(id);
  if (voice &&
      expect(isValid(cone),
             "setSoundCone: a cone needs a direction, angles up to 360 and a gain up to 1")) {
    voice->needExtras().cone = cone;
  }
}

void Engine::setPaused(std::uint64_t id, bool is_paused) {
  Voice* voice = find(id);
  if (!voice || ((voice->playhead.holds & kHoldPaused) != 0) == is_paused) return;
  if (!is_paused && !voice->isActive()) makeWait(*voice);
  timeline_.hold(*voice, kHoldPaused, is_paused);
}

void Engine::seek(std::uint64_t id, double seconds) {
  Voice* voice = find(id);
  if (!voice ||
      !expect(isWithin(std::abs(seconds), 0, kMaxArgument),
              "seekSound: the time must be a number of seconds") ||
      !expect(!voice->isLiveGraph(),
              "seekSound: a live graph cannot jump, as each sample needs the one before")) {
    return;
  }
  makeWait(*voice);
  voice->needs_seek = true;
  voice->playhead.seconds = seconds;
  voice->playhead.is_untouched = true;
}

void Engine::setParameter(std::uint64_t id, std::string_view name, float value) {
  constexpr std::size_t kMaxNames = 256;
  Voice* voice = find(id);
  if (!voice || !expect(std::isfinite(value), "setSoundParameter: the value must be a number"))
    return;
  auto& parameters = voice->needExtras().graph.parameters;
  // The newest goes last, so it wins over the same name in another letter case.
  std::erase_if(parameters, [&](const auto& parameter) { return parameter.first == name; });
  if (parameters.size() < kMaxNames) parameters.emplace_back(name, value);
  checkGraphNames(*voice);
  if (GraphReader* live = voice->graphReader()) {
    if (const auto index = voice->file->live_graph->findParameter(name))
      live->player().setParameter(*index, value);
  }
}

void Engine::sendEvent(std::uint64_t id, std::string_view name) {
  constexpr std::size_t kMaxEarlyEvents = 64;
  Voice* voice = find(id);
  if (!voice) return;
  auto& early_events = voice->needExtras().graph.early_events;
  if (early_events.size() < kMaxEarlyEvents) early_events.emplace_back(name);
  checkGraphNames(*voice);
  if (!voice->has_begun) return;
  early_events.clear();
  if (!voice->isActive() || !active_.of(*voice).graph) return;
  if (const auto index = voice->file->live_graph->findEvent(name))
    voice->graphReader()->player().sendEvent(*index);
}

// Names can be checked only once the file has been read. Unknown ones are reported and forgotten.
void Engine::checkGraphNames(const Voice& voice) {
  if (!voice.has_begun || !voice.extras) return;
  const Graph* graph = voice.file->live_graph.get();
  const auto isUnknown = [&](bool is_known, const char* kind, const std::string& name) {
    if (!is_known)
      log_.add(voice.file->source->label + ": it has no " + kind + " " + inQuotes(name));
    return !is_known;
  };
  std::erase_if(voice.extras->graph.parameters, [&](const auto& parameter) {
    return isUnknown(graph && graph->findParameter(parameter.first), "parameter", parameter.first);
  });
  std::erase_if(voice.extras->graph.early_events, [&](const std::string& name) {
    return isUnknown(graph && graph->findEvent(name), "event", name);
  });
}

void Engine::setOcclusion(std::uint64_t id, const std::optional<Occlusion>& occlusion) {
  Voice* voice = find(id);
  const bool is_good =
      !occlusion || (isWithin(occlusion->gain, 0, 1) && isWithin(occlusion->treble, 0, 1));
  if (voice && expect(is_good, "setSoundOcclusion: the gain and the treble must be from 0 to 1")) {
    acoustics_.setOcclusionByHand(*voice, occlusion);
  }
}

void Engine::setTraced(std::uint64_t id, const Occlusion& occlusion) {
  if (Voice* voice = voices_.find(id)) acoustics_.setTraced(*voice, occlusion);
}

}  // namespace earshot
