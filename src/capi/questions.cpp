#include <iterator>

#include "capi/boundary.hpp"

using namespace earshot;
using namespace earshot::capi;

static_assert(EARSHOT_DEVICE_OPENED == static_cast<int>(Event::Kind::device_opened));
static_assert(EARSHOT_END_BAD_ARGUMENT == static_cast<int>(EndReason::bad_argument));
static_assert(EARSHOT_ERROR == static_cast<int>(Severity::error));

namespace {

bool takeEvent(earshot_manager& manager, Event& event) {
  const std::scoped_lock lock(manager.events_mutex);
  if (manager.events.empty()) {
    std::vector<Event> fresh = manager.sound->pollEvents();
    std::move(fresh.begin(), fresh.end(), std::back_inserter(manager.events));
  }
  if (manager.events.empty()) return false;
  event = std::move(manager.events.front());
  manager.events.pop_front();
  return true;
}

earshot_vec3 viewOf(const Vec3& vector) { return {vector.x, vector.y, vector.z}; }

earshot_occlusion viewOf(const Occlusion& occlusion) { return {occlusion.gain, occlusion.treble}; }

earshot_reverb viewOf(const Reverb& reverb) {
  return {reverb.level, reverb.decay_seconds, reverb.treble_decay, reverb.delay_seconds};
}

// The texts of a view point into what it shows.
// Generated answers: see src/bindings.

earshot_sound_info viewOf(const SoundInfo& answer) {
  return {sizeof(earshot_sound_info),
          static_cast<int32_t>(answer.state),
          answer.gain,
          answer.pitch,
          answer.position_seconds,
          answer.file.c_str(),
          answer.handle.id,
          answer.name.c_str(),
          answer.bus.c_str(),
          static_cast<int32_t>(answer.level),
          static_cast<int32_t>(answer.silence),
          answer.age_seconds,
          answer.started_seconds.value_or(-1),
          viewOf(answer.position.value_or(Vec3{})),
          answer.position.has_value(),
          answer.loop,
          viewOf(answer.occlusion),
          answer.path_length,
          viewOf(answer.direction.value_or(Vec3{})),
          answer.direction.has_value()};
}

earshot_audible_sound viewOf(const AudibleSound& answer) {
  return {sizeof(earshot_audible_sound),
          answer.handle.id,
          answer.name.c_str(),
          answer.bus.c_str(),
          static_cast<int32_t>(answer.level),
          answer.heard_gain,
          viewOf(answer.direction.value_or(Vec3{})),
          answer.direction.has_value()};
}

earshot_surroundings viewOf(const Surroundings& answer) {
  return {sizeof(earshot_surroundings), viewOf(answer.reverb), answer.enclosure, answer.sky};
}

earshot_bus_info viewOf(const BusInfo& answer) {
  return {sizeof(earshot_bus_info), answer.gain,          answer.muted, answer.paused,
          answer.acoustics,         answer.parent.c_str()};
}

earshot_stats viewOf(const Stats& answer) {
  return {sizeof(earshot_stats),       answer.sources,        answer.crowd,
          answer.virtualized,          answer.audio_bytes,    answer.underruns,
          answer.dropped_events,       answer.tick_seconds,   answer.shed,
          answer.open_files,           answer.decoded_frames, answer.probes,
          answer.vector_target.c_str()};
}
// End of generated answers.

template <class Answer, class Out>
earshot_status give(Answer answer, Out* out) {
  if constexpr (std::is_arithmetic_v<Answer>) {
    need(out, "out") = answer;
  } else {
    thread_local Answer kept;  // Keeps the texts alive for the caller.
    kept = std::move(answer);
    deliver(viewOf(kept), out);
  }
  return EARSHOT_OK;
}

template <class Answer, class Out>
earshot_status give(std::optional<Answer> answer, Out* out) {
  if (answer) return give(std::move(*answer), out);
  if constexpr (std::is_arithmetic_v<Answer>) need(out, "out") = 0;
  return EARSHOT_NOTHING;
}

template <class Answer, class Callback>
earshot_status give(const std::vector<Answer>& answers, Callback each, void* user) {
  auto& report = need(each, "each");
  for (const Answer& answer : answers) {
    const auto view = viewOf(answer);
    report(user, &view);
  }
  return EARSHOT_OK;
}

}  // namespace

earshot_status earshot_poll_event(earshot_manager* manager, earshot_event* out) {
  return guarded([&] {
    thread_local Event event;  // Keeps the name alive for the caller.
    sharedBytes(out, "out");   // Refuses before an event can be lost.
    if (!takeEvent(need(manager, "manager"), event)) return EARSHOT_NOTHING;
    deliver({.size = 0,
             .kind = static_cast<int32_t>(event.kind),
             .reason = static_cast<int32_t>(event.reason),
             .sound = event.handle.id,
             .name = event.name.c_str(),
             .started_seconds = event.started_seconds.value_or(-1),
             .seconds = event.seconds},
            out);
    return EARSHOT_OK;
  });
}

// Generated questions: see src/bindings.

earshot_status earshot_audio_time(earshot_manager* manager, double* out) {
  return guarded([&] { return give(soundOf(manager).audioTime(), out); });
}

earshot_status earshot_get_stats(earshot_manager* manager, earshot_stats* out) {
  return guarded([&] { return give(soundOf(manager).stats(), out); });
}

earshot_status earshot_audible_sounds(earshot_manager* manager, earshot_audible_sound_callback each,
                                      void* user) {
  return guarded([&] { return give(soundOf(manager).audibleSounds(), each, user); });
}

earshot_status earshot_get_surroundings(earshot_manager* manager, earshot_surroundings* out) {
  return guarded([&] { return give(soundOf(manager).surroundings(), out); });
}

earshot_status earshot_get_sound_info(earshot_manager* manager, earshot_sound sound,
                                      earshot_sound_info* out) {
  return guarded([&] { return give(soundOf(manager).soundInfo({sound}), out); });
}

earshot_status earshot_list_sounds(earshot_manager* manager, earshot_sound_info_callback each,
                                   void* user) {
  return guarded([&] { return give(soundOf(manager).listSounds(), each, user); });
}

earshot_status earshot_get_bus_info(earshot_manager* manager, const char* bus,
                                    earshot_bus_info* out) {
  return guarded([&] { return give(soundOf(manager).busInfo(text(bus, "bus")), out); });
}

earshot_status earshot_get_listener_gain(earshot_manager* manager, float* out) {
  return guarded([&] { return give(soundOf(manager).listenerGain(), out); });
}

earshot_status earshot_get_sound_length(earshot_manager* manager, const char* group, double* out) {
  return guarded([&] { return give(soundOf(manager).soundLength(text(group, "group")), out); });
}
// End of generated questions.
