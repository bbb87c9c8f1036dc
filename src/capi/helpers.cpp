#include "earshot/helpers.hpp"

#include "capi/boundary.hpp"
#include "earshot/volume.hpp"

using namespace earshot;
using namespace earshot::capi;

struct earshot_walker {
  Walker walker;
};

struct earshot_motor {
  Motor motor;
};

earshot_status earshot_walker_create(earshot_manager* manager, const earshot_spec* spec,
                                     double stride, double teleport, earshot_walker** out) {
  return guarded([&] {
    need(out, "out") = nullptr;
    Walker::Settings settings{.stride = stride, .teleport = teleport};
    if (spec != nullptr) settings.spec = *spec;
    *out = new earshot_walker{Walker(soundOf(manager), settings)};
  });
}

void earshot_walker_destroy(earshot_walker* walker) { delete walker; }

earshot_status earshot_walker_update(earshot_walker* walker, const earshot_vec3* feet,
                                     bool on_ground, const char* surface) {
  return guarded([&] {
    need(walker, "walker").walker.update(vector(feet, "feet"), on_ground, text(surface, "surface"));
  });
}

earshot_status earshot_motor_create(earshot_manager* manager, const earshot_spec* spec,
                                    double top_speed, earshot_motor** out) {
  return guarded([&] {
    need(out, "out") = nullptr;
    Motor::Settings settings{.top_speed = top_speed};
    if (spec != nullptr) settings.spec = *spec;
    *out = new earshot_motor{Motor(soundOf(manager), settings)};
  });
}

earshot_status earshot_motor_set_response(earshot_motor* motor, float idle_pitch, float top_pitch,
                                          float idle_gain, float top_gain, float release_seconds) {
  return guarded([&] {
    Motor::Settings& settings = need(motor, "motor").motor.settings();
    settings = {settings.top_speed, idle_pitch,      top_pitch,    idle_gain,
                top_gain,           release_seconds, settings.spec};
  });
}

void earshot_motor_destroy(earshot_motor* motor) { delete motor; }

earshot_status earshot_motor_update(earshot_motor* motor, bool on, const earshot_vec3* position,
                                    const earshot_vec3* velocity) {
  return guarded([&] {
    need(motor, "motor").motor.update(on, vector(position, "position"), vectorOrZero(velocity));
  });
}

float earshot_decibels_to_gain(float decibels) { return decibelsToGain(decibels); }
float earshot_gain_to_decibels(float gain) { return gainToDecibels(gain); }
float earshot_slider_to_gain(float slider) { return sliderToGain(slider); }
float earshot_gain_to_slider(float gain) { return gainToSlider(gain); }
