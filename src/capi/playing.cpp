#include "capi/boundary.hpp"

using namespace earshot;
using namespace earshot::capi;

namespace {

/// Hands out the sound that `play` starts, or 0 if it fails.
template <class Play>
earshot_status start(earshot_sound* out, const Play& play) {
  SoundHandle handle;
  const earshot_status status = guarded([&] { handle = play(); });
  if (out != nullptr) *out = handle.id;
  return status;
}

}  // namespace

earshot_status earshot_play_sound(earshot_manager* manager, const char* name, earshot_sound* out) {
  return start(out, [&] { return soundOf(manager).playSound(text(name, "name")); });
}

earshot_status earshot_play_sound_at(earshot_manager* manager, const char* name,
                                     const earshot_vec3* position, const earshot_vec3* velocity,
                                     earshot_sound* out) {
  return start(out, [&] {
    return soundOf(manager).playSoundAt(text(name, "name"), vector(position, "position"),
                                        vectorOrZero(velocity));
  });
}

earshot_status earshot_play_spec(earshot_manager* manager, const earshot_spec* spec,
                                 earshot_sound* out) {
  return start(out, [&] { return soundOf(manager).playSound(need(spec, "spec")); });
}

earshot_status earshot_play_spec_at(earshot_manager* manager, const earshot_spec* spec,
                                    const earshot_vec3* position, const earshot_vec3* velocity,
                                    earshot_sound* out) {
  return start(out, [&] {
    return soundOf(manager).playSoundAt(need(spec, "spec"), vector(position, "position"),
                                        vectorOrZero(velocity));
  });
}

earshot_status earshot_crossfade(earshot_manager* manager, earshot_sound old,
                                 const earshot_spec* next, float seconds, earshot_sound* out) {
  return start(out, [&] { return soundOf(manager).crossfade({old}, need(next, "next"), seconds); });
}

earshot_status earshot_stop_sound(earshot_manager* manager, earshot_sound sound) {
  return guarded([&] { soundOf(manager).stopSound({sound}); });
}

earshot_status earshot_fade_sound(earshot_manager* manager, earshot_sound sound, float step,
                                  float gain) {
  return guarded([&] { soundOf(manager).fadeSound({sound}, step, gain); });
}

earshot_status earshot_update_sound_pos_vel(earshot_manager* manager, earshot_sound sound,
                                            const earshot_vec3* position,
                                            const earshot_vec3* velocity) {
  return guarded([&] {
    soundOf(manager).updateSoundPosVel({sound}, vector(position, "position"),
                                       vectorOrZero(velocity));
  });
}

earshot_status earshot_set_sound_gain(earshot_manager* manager, earshot_sound sound, float gain) {
  return guarded([&] { soundOf(manager).setSoundGain({sound}, gain); });
}

earshot_status earshot_set_sound_pitch(earshot_manager* manager, earshot_sound sound, float pitch) {
  return guarded([&] { soundOf(manager).setSoundPitch({sound}, pitch); });
}

earshot_status earshot_set_sound_loop(earshot_manager* manager, earshot_sound sound, bool loop) {
  return guarded([&] { soundOf(manager).setSoundLoop({sound}, loop); });
}

earshot_status earshot_set_sound_cone(earshot_manager* manager, earshot_sound sound,
                                      const earshot_cone* cone) {
  return guarded([&] { soundOf(manager).setSoundCone({sound}, toCone(cone)); });
}

earshot_status earshot_pause_sound(earshot_manager* manager, earshot_sound sound) {
  return guarded([&] { soundOf(manager).pauseSound({sound}); });
}

earshot_status earshot_resume_sound(earshot_manager* manager, earshot_sound sound) {
  return guarded([&] { soundOf(manager).resumeSound({sound}); });
}

earshot_status earshot_seek_sound(earshot_manager* manager, earshot_sound sound, double seconds) {
  return guarded([&] { soundOf(manager).seekSound({sound}, seconds); });
}

earshot_status earshot_set_sound_parameter(earshot_manager* manager, earshot_sound sound,
                                           const char* name, float value) {
  return guarded([&] { soundOf(manager).setSoundParameter({sound}, text(name, "name"), value); });
}

earshot_status earshot_send_sound_event(earshot_manager* manager, earshot_sound sound,
                                        const char* name) {
  return guarded([&] { soundOf(manager).sendSoundEvent({sound}, text(name, "name")); });
}
