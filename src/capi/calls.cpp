#include "capi/boundary.hpp"

using namespace earshot;
using namespace earshot::capi;

// Generated calls: see src/bindings.

earshot_status earshot_load_sound_graph(earshot_manager* manager, const char* name,
                                        const char* toml) {
  return guarded([&] {
    soundOf(manager).loadSoundGraph(text(name, "name"), std::string(text(toml, "toml")));
  });
}

earshot_status earshot_add_sound_to_group(earshot_manager* manager, const char* sound,
                                          const char* group) {
  return guarded(
      [&] { soundOf(manager).addSoundToGroup(text(sound, "sound"), text(group, "group")); });
}

earshot_status earshot_preload(earshot_manager* manager, const char* group) {
  return guarded([&] { soundOf(manager).preload(text(group, "group")); });
}

earshot_status earshot_unload(earshot_manager* manager, const char* group) {
  return guarded([&] { soundOf(manager).unload(text(group, "group")); });
}

earshot_status earshot_set_group_limit(earshot_manager* manager, const char* group,
                                       int32_t max_instances, int32_t when_full,
                                       double min_interval_seconds) {
  return guarded([&] {
    soundOf(manager).setGroupLimit(
        text(group, "group"),
        {max_instances, enumerator(when_full, GroupLimit::WhenFull::replace_quietest, "when_full"),
         min_interval_seconds});
  });
}

earshot_status earshot_set_group_clustering(earshot_manager* manager, const char* group,
                                            bool cluster) {
  return guarded([&] { soundOf(manager).setGroupClustering(text(group, "group"), cluster); });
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

earshot_status earshot_update_listener(earshot_manager* manager, const earshot_vec3* position,
                                       const earshot_vec3* velocity, const earshot_vec3* forward,
                                       const earshot_vec3* up) {
  return guarded([&] {
    soundOf(manager).updateListener(vector(position, "position"), vectorOrZero(velocity),
                                    vector(forward, "forward"), vector(up, "up"));
  });
}

earshot_status earshot_set_listener_gain(earshot_manager* manager, float gain) {
  return guarded([&] { soundOf(manager).setListenerGain(gain); });
}

earshot_status earshot_add_bus(earshot_manager* manager, const char* name, const char* parent) {
  return guarded([&] { soundOf(manager).addBus(text(name, "name"), text(parent, "parent")); });
}

earshot_status earshot_set_bus_gain(earshot_manager* manager, const char* bus, float gain,
                                    float ramp_seconds) {
  return guarded([&] { soundOf(manager).setBusGain(text(bus, "bus"), gain, ramp_seconds); });
}

earshot_status earshot_set_bus_muted(earshot_manager* manager, const char* bus, bool muted) {
  return guarded([&] { soundOf(manager).setBusMuted(text(bus, "bus"), muted); });
}

earshot_status earshot_pause_bus(earshot_manager* manager, const char* bus) {
  return guarded([&] { soundOf(manager).pauseBus(text(bus, "bus")); });
}

earshot_status earshot_resume_bus(earshot_manager* manager, const char* bus) {
  return guarded([&] { soundOf(manager).resumeBus(text(bus, "bus")); });
}

earshot_status earshot_stop_bus(earshot_manager* manager, const char* bus) {
  return guarded([&] { soundOf(manager).stopBus(text(bus, "bus")); });
}

earshot_status earshot_duck_bus(earshot_manager* manager, const char* bus, const char* trigger,
                                float depth_db, float attack_seconds, float release_seconds) {
  return guarded([&] {
    soundOf(manager).duckBus(text(bus, "bus"), text(trigger, "trigger"),
                             {depth_db, attack_seconds, release_seconds});
  });
}

earshot_status earshot_set_bus_acoustics(earshot_manager* manager, const char* bus, bool enabled) {
  return guarded([&] { soundOf(manager).setBusAcoustics(text(bus, "bus"), enabled); });
}

earshot_status earshot_pause_all(earshot_manager* manager) {
  return guarded([&] { soundOf(manager).pauseAll(); });
}

earshot_status earshot_resume_all(earshot_manager* manager) {
  return guarded([&] { soundOf(manager).resumeAll(); });
}

earshot_status earshot_stop_all(earshot_manager* manager) {
  return guarded([&] { soundOf(manager).stopAll(); });
}

earshot_status earshot_set_block(earshot_manager* manager, const earshot_block_pos* block,
                                 uint8_t id) {
  return guarded([&] { soundOf(manager).setBlock(blockPos(block, "block"), id); });
}

earshot_status earshot_reset_blocks(earshot_manager* manager, uint8_t id) {
  return guarded([&] { soundOf(manager).resetBlocks(id); });
}

earshot_status earshot_set_wall_strength(earshot_manager* manager, float strength) {
  return guarded([&] { soundOf(manager).setWallStrength(strength); });
}

earshot_status earshot_set_underwater(earshot_manager* manager, bool underwater) {
  return guarded([&] { soundOf(manager).setUnderwater(underwater); });
}
// End of generated calls.
