#include "capi/boundary.hpp"

using namespace earshot;
using namespace earshot::capi;

earshot_status earshot_spec_create(const char* name, earshot_spec** out) {
  return guarded([&] {
    need(out, "out") = nullptr;
    *out = new earshot_spec{{.name = std::string(text(name, "name"))}};
  });
}

void earshot_spec_destroy(earshot_spec* spec) { delete spec; }

// Generated setters: see src/bindings.

earshot_status earshot_spec_set_name(earshot_spec* spec, const char* name) {
  return guarded([&] { need(spec, "spec").name = std::string(text(name, "name")); });
}

earshot_status earshot_spec_set_gain(earshot_spec* spec, float gain) {
  return guarded([&] { need(spec, "spec").gain = gain; });
}

earshot_status earshot_spec_set_pitch(earshot_spec* spec, float pitch) {
  return guarded([&] { need(spec, "spec").pitch = pitch; });
}

earshot_status earshot_spec_set_fade(earshot_spec* spec, float fade) {
  return guarded([&] { need(spec, "spec").fade = fade; });
}

earshot_status earshot_spec_set_start_time(earshot_spec* spec, double start_time) {
  return guarded([&] { need(spec, "spec").start_time = start_time; });
}

earshot_status earshot_spec_set_loop(earshot_spec* spec, bool loop) {
  return guarded([&] { need(spec, "spec").loop = loop; });
}

earshot_status earshot_spec_set_use_local_fallback(earshot_spec* spec, bool use_local_fallback) {
  return guarded([&] { need(spec, "spec").use_local_fallback = use_local_fallback; });
}

earshot_status earshot_spec_set_bus(earshot_spec* spec, const char* bus) {
  return guarded([&] { need(spec, "spec").bus = std::string(text(bus, "bus")); });
}

earshot_status earshot_spec_set_priority(earshot_spec* spec, int32_t priority) {
  return guarded([&] { need(spec, "spec").priority = priority; });
}

earshot_status earshot_spec_set_cone(earshot_spec* spec, const earshot_cone* cone) {
  return guarded([&] { need(spec, "spec").cone = toCone(cone); });
}

earshot_status earshot_spec_set_relative(earshot_spec* spec, bool relative) {
  return guarded([&] { need(spec, "spec").relative = relative; });
}

earshot_status earshot_spec_set_start_at(earshot_spec* spec, const double* start_at) {
  return guarded([&] { need(spec, "spec").start_at = ifGiven(start_at); });
}

earshot_status earshot_spec_set_overrides_pack(earshot_spec* spec, bool overrides_pack) {
  return guarded([&] { need(spec, "spec").overrides_pack = overrides_pack; });
}

earshot_status earshot_spec_set_reverb_send(earshot_spec* spec, float reverb_send) {
  return guarded([&] { need(spec, "spec").reverb_send = reverb_send; });
}

earshot_status earshot_spec_set_attenuation(earshot_spec* spec, int32_t model, float reference,
                                            float max, float rolloff, bool cutoff) {
  return guarded([&] {
    Attenuation& curve = need(spec, "spec").attenuation;
    curve.model = enumerator(model, Attenuation::Model::inverse_square, "model");
    curve.reference = reference;
    curve.max = max;
    curve.rolloff = rolloff;
    curve.cutoff = cutoff;
  });
}

earshot_status earshot_spec_set_attenuation_air_absorption(earshot_spec* spec,
                                                           bool air_absorption) {
  return guarded([&] {
    Attenuation& curve = need(spec, "spec").attenuation;
    curve.air_absorption = air_absorption;
  });
}

earshot_status earshot_spec_set_attenuation_travel_delay(earshot_spec* spec, bool travel_delay) {
  return guarded([&] {
    Attenuation& curve = need(spec, "spec").attenuation;
    curve.travel_delay = travel_delay;
  });
}
// End of generated setters.
