#pragma once

#include "earshot/acoustics.hpp"
#include "render/openal/al_device.hpp"

namespace earshot {

/// OpenAL's low-pass filter and reverb. Use it, and destroy it after the sources, within the
/// device's Scope.
class Efx {
 public:
  explicit Efx(const AlDevice& device);
  Efx(const Efx&) = delete;
  Efx& operator=(const Efx&) = delete;
  ~Efx();

  /// Filters what a source plays, and sends it to the reverb or not.
  void connect(ALuint source, float treble, bool has_reverb) const;
  /// Makes a source heard through the reverb alone.
  void connectToReverbOnly(ALuint source) const;
  void setReverb(const Reverb& reverb);

 private:
  void send(ALuint source, ALuint slot, ALuint filter) const;

  const AlDevice& device_;
  LPALFILTERF filter_float_ = alFunction<LPALFILTERF>("alFilterf");
  LPALEFFECTF effect_float_ = alFunction<LPALEFFECTF>("alEffectf");
  LPALAUXILIARYEFFECTSLOTI slot_integer_ =
      alFunction<LPALAUXILIARYEFFECTSLOTI>("alAuxiliaryEffectSloti");
  LPALAUXILIARYEFFECTSLOTF slot_float_ =
      alFunction<LPALAUXILIARYEFFECTSLOTF>("alAuxiliaryEffectSlotf");
  ALuint filter_ = 0;
  ALuint effect_ = 0;
  ALuint slot_ = 0;
  Reverb applied_;
};

}  // namespace earshot
