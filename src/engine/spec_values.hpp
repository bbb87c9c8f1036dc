#pragma once

#include "earshot/sound_spec.hpp"

namespace earshot {

/// A `SoundSpec` but for its texts, so that it can be copied without allocating.
struct SpecValues {
  // Generated fields: see src/bindings.
  float gain = 1;
  float pitch = 1;
  float fade = 0;
  double start_time = 0;
  bool loop = false;
  bool use_local_fallback = true;
  int priority = 0;
  Attenuation attenuation = {};
  Cone cone = {};
  bool relative = false;
  std::optional<double> start_at = {};
  bool overrides_pack = false;
  float reverb_send = 1;

  static SpecValues of(const SoundSpec& spec) {
    return {spec.gain,       spec.pitch,       spec.fade,
            spec.start_time, spec.loop,        spec.use_local_fallback,
            spec.priority,   spec.attenuation, spec.cone,
            spec.relative,   spec.start_at,    spec.overrides_pack,
            spec.reverb_send};
  }
  // End of generated fields.
};

}  // namespace earshot
