#include "capi/boundary.hpp"

using namespace earshot;
using namespace earshot::capi;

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
