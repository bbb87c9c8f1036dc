#include "engine/voice_lifecycle.hpp"

#include "engine/arguments.hpp"

namespace earshot {
namespace {

/// What is wrong with a request, or null.
const char* problemOf(const PlayRequest& request) {
  const SpecValues& spec = request.spec;
  if (!isWithin(spec.gain, 0, kMaxArgument)) return "its gain must be a number, 0 or more";
  if (!isWithin(spec.pitch, 0, kMaxArgument) || spec.pitch == 0)
    return "its pitch must be a number above 0";
  if (!isWithin(spec.fade, 0, kMaxArgument)) return "its fade must be a number, 0 or more";
  if (!isWithin(std::abs(spec.start_time), 0, kMaxArgument))
    return "its start_time must be a number of seconds";
  if (!isWithin(std::abs(spec.start_at.value_or(0)), 0, kMaxArgument))
    return "its start_at must be a number of seconds";
  if (!isWithin(spec.reverb_send, 0, 4)) return "its reverb_send must be from 0 to 4";
  if (!isInWorld(request.position) || !isInWorld(request.velocity))
    return "its position and velocity must be numbers within 1e12";
  if (!isValid(spec.attenuation))
    return "its attenuation needs a reference and a max above 0, and a rolloff of 0 or more";
  if (!isValid(spec.cone)) return "its cone needs a direction, angles up to 360 and a gain up to 1";
  return nullptr;
}

/// Counts a negative time from the end, and moves it onto a frame.
double resolveTime(const Voice& voice, double seconds) {
  if (voice.isLiveGraph()) return 0;
  const double length = voice.file->seconds();
  if (seconds < 0)
    seconds = voice.loops ? length + std::fmod(seconds, length) : std::max(0.0, length + seconds);
  const int rate_hz = voice.file->format.rate_hz;
  return toSeconds(toFrames(seconds, rate_hz), rate_hz);
}

EndReason reasonOf(const SoundFile& failed) {
  return failed.fault == LoadFault::not_found ? EndReason::not_found : EndReason::cannot_decode;
}

}  // namespace

void VoiceLifecycle::play(const PlayRequest& request, std::string_view name, std::string_view bus) {
  if (const char* problem = problemOf(request)) {
    parts_.log.error("cannot play " + inQuotes(name) + ": " + problem);
    return refuse(request.id, EndReason::bad_argument);
  }
  Group* group = groupToPlay(request, name);
  if (!group) {
    constexpr std::size_t kMaxNameBytes = 256;
    return refuse(request.id, EndReason::not_found,
                  std::make_shared<std::string>(name.substr(0, kMaxNameBytes)));
  }
  const double start = request.spec.start_at.value_or(now());
  const bool is_scheduled = start > now() + parts_.timeline.lookahead();
  if (is_scheduled && !admission_.hasRoomToSchedule())
    return refuse(request.id, EndReason::refused);

  group->forgiveFailures(now());
  Voice& voice = parts_.voices.add(request.id);
  voice.group = group;
  setUp(voice, request, bus);
  admission_.add(voice);
  if (is_scheduled || admit(voice, start)) pickFile(voice);
}

void VoiceLifecycle::refuse(std::uint64_t id, EndReason reason,
                            std::shared_ptr<const std::string> name) {
  parts_.events.add({.id = id, .file = std::move(name), .seconds = now(), .reason = reason});
}

// Ends the voice, and returns false, if it is refused.
bool VoiceLifecycle::admit(Voice& voice, double start) {
  for (auto verdict = admission_.judge(voice, start); verdict.is_admitted;
       verdict = admission_.judge(voice, start)) {
    if (!verdict.victim) {
      admission_.admit(voice, start);
      return true;
    }
    end(*verdict.victim, EndReason::stolen);
  }
  end(voice, EndReason::refused);
  return false;
}

// It is judged a little before its start, so sounds that will be over by then make way first.
void VoiceLifecycle::admitScheduled(Voice& voice) {
  constexpr double kRoundingSeconds = 0.001;
  const double seconds_to_go = voice.playhead.anchor - parts_.timeline.now(voice);
  for (Voice* other : admission_.voicesOfFull(*voice.group)) {
    const double seconds_left = parts_.timeline.secondsUntilFinish(*other);
    if (seconds_left < seconds_to_go + kRoundingSeconds)
      end(*other, EndReason::finished, -seconds_left);
  }
  if (!admit(voice, now() + seconds_to_go)) return;
  parts_.timeline.schedule(voice);
  parts_.voices.repartition(voice);
}

void VoiceLifecycle::runDeadlines() {
  for (auto due = parts_.timeline.nextDue(); due.voice; due = parts_.timeline.nextDue()) {
    due.voice->is_admitted ? end(*due.voice, due.reason, due.seconds_ago)
                           : admitScheduled(*due.voice);
  }
}

Group* VoiceLifecycle::groupToPlay(const PlayRequest& request, std::string_view name) {
  Group* group = parts_.catalog.find(name);
  if (group && !group->members.empty() && (request.spec.use_local_fallback || !group->is_fallback))
    return group;
  parts_.log.error("cannot play " + inQuotes(name) +
                   ": no pack, group or loaded sound has that name" + parts_.catalog.hintFor(name));
  return nullptr;
}

void VoiceLifecycle::setUp(Voice& voice, const PlayRequest& request, std::string_view bus) {
  const SpecValues& spec = request.spec;
  const GroupSettings& pack = voice.group->settings;
  const auto pick = [&](const RandomRange& range) {
    return static_cast<float>(random_.between(range.low, range.high));
  };
  if (bus.empty()) bus = pack.bus;
  voice.bus =
      bus.empty() ? request.default_bus : parts_.mix.findBus(bus).value_or(request.default_bus);
  voice.position = parts_.spatializer.toNodes(request.position);
  voice.priority = spec.overrides_pack || spec.priority != 0 ? spec.priority : pack.priority;
  voice.attenuation = spec.overrides_pack || spec.attenuation != Attenuation{} ? spec.attenuation
                                                                               : pack.attenuation;
  voice.is_positional = request.is_positional;
  voice.is_relative = spec.relative;
  voice.loops = spec.loop;
  voice.is_exact = spec.start_at.has_value();
  voice.pack_gain = pack.gain * pick(pack.random_gain);
  voice.pack_pitch = pick(pack.random_pitch);
  voice.pitch = spec.pitch;
  voice.reverb_send = spec.reverb_send;
  voice.asked_at = now();
  if (spec.cone != Cone{}) voice.setCone(spec.cone);
  if (parts_.spatializer.hasDoppler() && request.velocity != Vec3{})
    voice.needExtras().velocity = parts_.spatializer.toNodes(request.velocity);

  const bool fades_in = spec.fade > 0 && spec.gain > 0;
  voice.playhead = {.anchor = parts_.timeline.now(voice),
                    .seconds = spec.start_time,
                    .speed = parts_.spatializer.speedOf(voice),
                    .gain = fades_in ? 0 : spec.gain,
                    .target_gain = spec.gain,
                    .fade_per_second = fades_in ? spec.fade : 0};
  if (spec.start_at) voice.started_at = *spec.start_at + parts_.spatializer.travelSecondsOf(voice);
}

// Ends the voice, and returns false, if no member is left that may work.
bool VoiceLifecycle::pickFile(Voice& voice) {
  std::shared_ptr<SoundFile> file = voice.group->pick(random_);
  if (!file) {
    if (!voice.file) voice.file = voice.group->members.front().file;
    end(voice, reasonOf(*voice.file));
    return false;
  }
  parts_.cache.probe(file, {voice.priority, now()});
  voice.file = std::move(file);
  return true;
}

void VoiceLifecycle::releasePending() {
  const auto releaseIfKnown = [&](Voice& voice) {
    if (voice.file->state == SoundFile::State::failed && !voice.has_begun && !pickFile(voice))
      return;
    if (voice.file->state != SoundFile::State::probing) release(voice);
  };
  parts_.cache.receive();
  while (parts_.voices.visitPending(releaseIfKnown) && parts_.cache.receive()) continue;
}

void VoiceLifecycle::release(Voice& voice) {
  Playhead& playhead = voice.playhead;
  if (voice.needs_seek) playhead.seconds = resolveTime(voice, playhead.seconds);
  voice.needs_seek = false;
  if (!voice.has_begun) {
    voice.has_begun = true;
    if (!voice.is_exact) voice.started_at = now() + parts_.spatializer.travelSecondsOf(voice);
    // The index goes by this, and entering a state moves an anchor that lies in the past.
    const double anchor = playhead.anchor = parts_.timeline.now(voice) + (voice.started_at - now());
    parts_.voices.enter(voice, VoiceState::virtualized);
    playhead.anchor = anchor;
    parts_.timeline.schedule(voice);
    return parts_.graphs.checkNames(voice);
  }
  parts_.voices.enter(voice, VoiceState::virtualized);
}

void VoiceLifecycle::stop(std::uint64_t id) {
  if (Voice* voice = parts_.voices.find(id)) end(*voice, EndReason::stopped);
}

void VoiceLifecycle::stopBus(std::string_view name) {
  const std::optional<BusId> bus = parts_.mix.findBus(name);
  if (!bus) return;
  for (BusId under = *bus; under < static_cast<BusId>(parts_.buses.size()); ++under) {
    if (!parts_.buses.isWithin(under, *bus)) continue;
    for (Voice* voice : admission_.voicesOn(under)) end(*voice, EndReason::stopped);
  }
}

void VoiceLifecycle::setGroupLimit(std::string_view group, const GroupLimit& limit) {
  if (!parts_.log.expect(
          limit.max_instances >= 0 && isWithin(limit.min_interval_seconds, 0, kMaxArgument),
          "setGroupLimit: the count and the interval must be numbers, 0 or more")) {
    return;
  }
  const Group* found = parts_.catalog.findOrAdd(group);
  if (parts_.log.expect(found, "setGroupLimit: too many of the names so far belong to no sound"))
    admission_.setLimit(*found, limit);
}

void VoiceLifecycle::setGroupClustering(std::string_view group, bool enabled) {
  const Group* found = parts_.catalog.findOrAdd(group);
  if (parts_.log.expect(found,
                        "setGroupClustering: too many of the names so far belong to no sound"))
    parts_.voices.setClustering(*found, enabled);
}

void VoiceLifecycle::handleBreakdown(Voice& voice) {
  if (GraphReader* live = voice.graphReader()) {
    if (live->player().blewUp()) {
      parts_.log.error(voice.file->source->label + ": the graph blew up, and was silenced");
      return end(voice, EndReason::cannot_decode);
    }
    if (!voice.loops) return end(voice, EndReason::finished);
    voice.extras->graph.instance = nullptr;
    return parts_.voices.enter(voice, VoiceState::virtualized);
  }
  if (voice.was_heard || voice.file->has_decoded) return end(voice, reasonOf(*voice.file));
  // Nothing of it was heard, so another member can stand in.
  parts_.voices.enter(voice, VoiceState::pending);
  voice.has_begun = false;
  voice.needs_seek = true;
}

void VoiceLifecycle::end(Voice& voice, EndReason reason, double seconds_ago) {
  const double seconds = now() - seconds_ago;
  const bool is_refused = reason == EndReason::refused;
  parts_.events.add({voice.id, is_refused ? nullptr : voice.file->sharedLabel(),
                     voice.hasStarted(seconds) ? voice.started_at : -1, seconds, reason});
  admission_.remove(voice);
  parts_.voices.remove(voice, reason == EndReason::finished);
}

}  // namespace earshot
