#include <iterator>

#include "capi/boundary.hpp"

using namespace earshot;
using namespace earshot::capi;

static_assert(EARSHOT_DEVICE_OPENED == static_cast<int>(Event::Kind::device_opened));
static_assert(EARSHOT_END_BAD_ARGUMENT == static_cast<int>(EndReason::bad_argument));
static_assert(EARSHOT_ERROR == static_cast<int>(Severity::error));
static_assert(EARSHOT_ENDED == static_cast<int>(SoundState::ended));
static_assert(EARSHOT_LEVEL_VIRTUAL == static_cast<int>(Level::virtualized));
static_assert(EARSHOT_SILENCE_MUTED == static_cast<int>(Silence::muted));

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

/// Its texts point into `info`.
earshot_sound_info viewOf(const SoundInfo& info) {
  const Vec3 position = info.position.value_or(Vec3{});
  return {.size = sizeof(earshot_sound_info),
          .state = static_cast<int32_t>(info.state),
          .gain = info.gain,
          .pitch = info.pitch,
          .position_seconds = info.position_seconds,
          .file = info.file.c_str(),
          .sound = info.handle.id,
          .name = info.name.c_str(),
          .bus = info.bus.c_str(),
          .level = static_cast<int32_t>(info.level),
          .silence = static_cast<int32_t>(info.silence),
          .age_seconds = info.age_seconds,
          .started_seconds = info.started_seconds.value_or(-1),
          .position = {position.x, position.y, position.z},
          .has_position = info.position.has_value(),
          .loop = info.loop};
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

earshot_status earshot_audio_time(earshot_manager* manager, double* out) {
  return guarded([&] { need(out, "out") = soundOf(manager).audioTime(); });
}

earshot_status earshot_get_sound_info(earshot_manager* manager, earshot_sound sound,
                                      earshot_sound_info* out) {
  return guarded([&] {
    thread_local SoundInfo info;  // Keeps the texts alive for the caller.
    info = soundOf(manager).soundInfo({sound});
    deliver(viewOf(info), out);
  });
}

earshot_status earshot_list_sounds(earshot_manager* manager, earshot_sound_callback each,
                                   void* user) {
  return guarded([&] {
    auto& report = need(each, "each");
    for (const SoundInfo& info : soundOf(manager).listSounds()) {
      const earshot_sound_info view = viewOf(info);
      report(user, &view);
    }
  });
}

earshot_status earshot_audible_sounds(earshot_manager* manager, earshot_audible_callback each,
                                      void* user) {
  return guarded([&] {
    auto& report = need(each, "each");
    for (const AudibleSound& sound : soundOf(manager).audibleSounds()) {
      const auto [x, y, z] = sound.direction.value_or(Vec3{});
      const earshot_audible_sound view{sizeof view,
                                       sound.handle.id,
                                       sound.name.c_str(),
                                       sound.bus.c_str(),
                                       static_cast<int32_t>(sound.level),
                                       sound.heard_gain,
                                       {x, y, z}};
      report(user, &view);
    }
  });
}

earshot_status earshot_get_bus_info(earshot_manager* manager, const char* bus,
                                    earshot_bus_info* out) {
  return guarded([&] {
    thread_local std::optional<BusInfo> info;  // Keeps the text alive for the caller.
    info = soundOf(manager).busInfo(text(bus, "bus"));
    if (!info) return EARSHOT_NOTHING;
    deliver({0, info->gain, info->muted, info->paused, info->acoustics, info->parent.c_str()}, out);
    return EARSHOT_OK;
  });
}

earshot_status earshot_get_listener_gain(earshot_manager* manager, float* out) {
  return guarded([&] { need(out, "out") = soundOf(manager).listenerGain(); });
}

earshot_status earshot_get_sound_length(earshot_manager* manager, const char* group, double* out) {
  return guarded([&] {
    const auto seconds = soundOf(manager).soundLength(text(group, "group"));
    need(out, "out") = seconds.value_or(0);
    return seconds ? EARSHOT_OK : EARSHOT_NOTHING;
  });
}

earshot_status earshot_get_stats(earshot_manager* manager, earshot_stats* out) {
  return guarded([&] {
    thread_local Stats stats;  // Keeps the text alive for the caller.
    stats = soundOf(manager).stats();
    deliver({0, stats.sources, stats.crowd, stats.virtualized, stats.audio_bytes, stats.underruns,
             stats.dropped_events, stats.tick_seconds, stats.shed, stats.open_files,
             stats.decoded_frames, stats.probes, stats.vector_target.c_str()},
            out);
  });
}
