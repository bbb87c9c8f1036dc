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
