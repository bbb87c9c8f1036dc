// How the Engine begins and ends sounds.

#include "engine/engine.hpp"

namespace earshot {
namespace {

/// What is wrong with a request, or null.
const char* problemOf(const PlayRequest& request) {
  if (!isWithin(request.gain, 0, kMaxArgument)) return "its gain must be a number, 0 or more";
  if (!isWithin(request.pitch, 0, kMaxArgument) || request.pitch == 0)
    return "its pitch must be a number above 0";
  if (!isWithin(request.fade, 0, kMaxArgument)) return "its fade must be a number, 0 or more";
  if (!isWithin(std::abs(request.start_time), 0, kMaxArgument))
    return "its start_time must be a number of seconds";
  if (!isWithin(std::abs(request.start_at.value_or(0)), 0, kMaxArgument))
    return "its start_at must be a number of seconds";
  if (!isInWorld(request.position) || !isInWorld(request.velocity))
    return "its position and velocity must be numbers within 1e12";
  if (!isValid(request.attenuation))
    return "its attenuation needs a reference and a max above 0, and a rolloff of 0 or more";
  if (!isValid(request.cone))
    return "its cone needs a direction, angles up to 360 and a gain up to 1";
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

void Engine::play(const PlayRequest& request, std::string_view name, std::string_view bus) {
  const auto refuse = [&](EndReason reason, std::shared_ptr<const std::string> label = {}) {
    events_.add({.id = request.id, .file = std::move(label), .seconds = now_, .reason = reason});
  };
  if (const char* problem = problemOf(request)) {
    log_.add("cannot play " + inQuotes(name) + ": " + problem);
    return refuse(EndReason::bad_argument);
  }
  Group* group = groupToPlay(request, name);
  if (!group) {
    constexpr std::size_t kMaxNameBytes = 256;
    return refuse(EndReason::not_found,
                  std::make_shared<std::string>(name.substr(0, kMaxNameBytes)));
  }

  group->forgiveFailures(now_);
  const int priority = request.priority != 0 ? request.priority : group->settings.priority;
  const double start = request.start_at.value_or(now_);
  while (true) {
    const Admission::Verdict verdict = admission_.judge(*group, priority, start);
    if (!verdict.is_admitted) return refuse(EndReason::refused);
    if (!verdict.victim) break;
    end(*verdict.victim, EndReason::stolen);
  }

  Voice& voice = voices_.add(request.id);
  voice.group = group;
  voice.priority = priority;
  voice.file = group->members.front().file;
  setUp(voice, request, bus);
  admission_.add(voice, start);
  if (pickFile(voice)) waiting_.push_back(voice.id);
}

Group* Engine::groupToPlay(const PlayRequest& request, std::string_view name) {
  Group* group = catalog_.find(name);
  if (group && !group->members.empty() && (request.may_use_fallback || !group->is_fallback))
    return group;
  log_.add("cannot play " + inQuotes(name) + ": no pack, group or loaded sound has that name" +
           catalog_.hintFor(name));
  return nullptr;
}

void Engine::setUp(Voice& voice, const PlayRequest& request, std::string_view bus) {
  const GroupSettings& pack = voice.group->settings;
  const auto pick = [&](const RandomRange& range) {
    return static_cast<float>(random_.between(range.low, range.high));
  };
  if (bus.empty()) bus = pack.bus;
  voice.bus = bus.empty() ? request.default_bus : findBus(bus).value_or(request.default_bus);
  voice.position = request.position * nodes_per_unit_;
  voice.attenuation = request.attenuation != Attenuation{} ? request.attenuation : pack.attenuation;
  voice.is_positional = request.is_positional;
  voice.is_relative = request.is_relative;
  voice.loops = request.loops;
  voice.is_exact = request.start_at.has_value();
  voice.pack_gain = pack.gain * pick(pack.random_gain);
  voice.pack_pitch = pick(pack.random_pitch);
  voice.pitch = request.pitch;
  voice.asked_at = now_;
  if (request.cone != Cone{}) voice.needExtras().cone = request.cone;
  if (hearing_.hasDoppler() && request.velocity != Vec3{})
    voice.needExtras().velocity = request.velocity * nodes_per_unit_;

  const bool fades_in = request.fade > 0 && request.gain > 0;
  voice.playhead = {.anchor = timeline_.now(voice),
                    .seconds = request.start_time,
                    .speed = hearing_.speedOf(voice),
                    .gain = fades_in ? 0 : request.gain,
                    .target_gain = request.gain,
                    .fade_step = fades_in ? request.fade : 0};
  if (request.start_at) voice.started_at = *request.start_at;
}

// Ends the voice, and returns false, if no member is left that may work.
bool Engine::pickFile(Voice& voice) {
  std::shared_ptr<SoundFile> file = voice.group->pick(random_);
  if (!file) {
    end(voice, reasonOf(*voice.file));
    return false;
  }
  cache_.probe(file);
  voice.file = std::move(file);
  return true;
}

// A change that must begin on a tick's first frame takes the voice out of play until then.
void Engine::makeWait(Voice& voice) {
  if ((voice.playhead.holds & kHoldWaiting) != 0) return;
  voice.isActive() ? active_.remove(voice) : index_.remove(voice);
  timeline_.hold(voice, kHoldWaiting, true);
  waiting_.push_back(voice.id);
}

void Engine::releaseWaiting() {
  cache_.receive();
  do {
    std::erase_if(waiting_, [&](std::uint64_t id) {
      Voice* voice = voices_.find(id);
      if (!voice) return true;
      if (voice->file->state == SoundFile::State::failed && !voice->has_begun && !pickFile(*voice))
        return true;
      if (voice->file->state == SoundFile::State::probing) return false;
      release(*voice);
      return true;
    });
  } while (!waiting_.empty() && cache_.receive());
}

void Engine::release(Voice& voice) {
  Playhead& playhead = voice.playhead;
  if (voice.needs_seek) playhead.seconds = resolveTime(voice, playhead.seconds);
  voice.needs_seek = false;
  timeline_.hold(voice, kHoldWaiting, false);
  if (!voice.has_begun) {
    voice.has_begun = true;
    if (!voice.is_exact) voice.started_at = now_;
    playhead.anchor = timeline_.now(voice) + (voice.started_at - now_);
    timeline_.schedule(voice);
    checkGraphNames(voice);
  }
  addToIndex(voice);
}

void Engine::stop(std::uint64_t id) {
  if (Voice* voice = find(id)) end(*voice, EndReason::stopped);
}

void Engine::stopBus(std::string_view name) {
  const std::optional<BusId> bus = findBus(name);
  if (!bus) return;
  for (BusId under = *bus; under < static_cast<BusId>(buses_.size()); ++under) {
    if (!buses_.isWithin(under, *bus)) continue;
    for (Voice* voice : admission_.voicesOn(under)) end(*voice, EndReason::stopped);
  }
}

void Engine::handleEndInMixer(Voice& voice) {
  if (GraphReader* live = voice.graphReader()) {
    if (live->player().blewUp()) {
      log_.add(voice.file->source->label + ": the graph blew up, and was silenced");
      return end(voice, EndReason::cannot_decode);
    }
    if (!voice.loops) return end(voice, EndReason::finished);
    voice.extras->graph.reader = nullptr;
    return makeVirtual(voice);
  }
  if (voice.was_heard || voice.file->has_decoded) return end(voice, reasonOf(*voice.file));
  // Nothing of it was heard, so another member can stand in.
  makeWait(voice);
  voice.has_begun = false;
  voice.needs_seek = true;
}

void Engine::end(Voice& voice, EndReason reason, double seconds_ago) {
  const double seconds = now_ - seconds_ago;
  events_.add({voice.id, voice.file->sharedLabel(),
               voice.hasStarted(seconds) ? voice.started_at : -1, seconds, reason});

  if (voice.isActive()) {
    active_.remove(voice, reason == EndReason::finished);
  } else if ((voice.playhead.holds & kHoldWaiting) == 0) {
    index_.remove(voice);
  }
  timeline_.forget(voice);
  admission_.remove(voice);
  voices_.remove(voice);
}

}  // namespace earshot
