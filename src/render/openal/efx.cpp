#include "render/openal/efx.hpp"

#include <algorithm>
#include <cmath>

namespace earshot {
namespace {

/// Matches the wet level of the mixer's own reverb.
constexpr float kReverbGain = 0.56F;

/// OpenAL's delay lines grow with the cube root of the density. Version 1.19.1 is first heard
/// after a pass through them, so long lines would leave a short decay almost dry. Later versions
/// do not need this, and click when the density changes.
float densityFor(const Reverb& reverb, const AlDevice& device) {
  if (!device.isOld()) return 1;
  constexpr float kFullDensitySeconds = 3.8F;
  return std::clamp(std::pow(reverb.decay_seconds / kFullDensitySeconds, 3.0F), 0.001F, 1.0F);
}

/// Each new room makes OpenAL crossfade its delay lines, so small changes are left to add up.
bool soundsAlike(const Reverb& a, const Reverb& b) {
  return std::abs(a.decay_seconds / b.decay_seconds - 1) < 0.03F &&
         std::abs(a.treble_decay - b.treble_decay) < 0.03F &&
         std::abs(a.delay_seconds - b.delay_seconds) < 0.004F;
}

}  // namespace

Efx::Efx(const AlDevice& device) : device_(device) {
  alFunction<LPALGENFILTERS>("alGenFilters")(1, &filter_);
  alFunction<LPALFILTERI>("alFilteri")(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
  alFunction<LPALGENEFFECTS>("alGenEffects")(1, &effect_);
  alFunction<LPALEFFECTI>("alEffecti")(effect_, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
  alFunction<LPALEFFECTI>("alEffecti")(effect_, AL_REVERB_DECAY_HFLIMIT, AL_FALSE);
  effect_float_(effect_, AL_REVERB_GAIN, kReverbGain);
  alFunction<LPALGENAUXILIARYEFFECTSLOTS>("alGenAuxiliaryEffectSlots")(1, &slot_);
  slot_integer_(slot_, AL_EFFECTSLOT_AUXILIARY_SEND_AUTO, AL_FALSE);
}

Efx::~Efx() {
  alFunction<LPALDELETEAUXILIARYEFFECTSLOTS>("alDeleteAuxiliaryEffectSlots")(1, &slot_);
  alFunction<LPALDELETEEFFECTS>("alDeleteEffects")(1, &effect_);
  alFunction<LPALDELETEFILTERS>("alDeleteFilters")(1, &filter_);
}

void Efx::connect(ALuint source, float treble, bool has_reverb) const {
  // A source copies a filter's values, so one filter serves them all.
  filter_float_(filter_, AL_LOWPASS_GAIN, 1);
  filter_float_(filter_, AL_LOWPASS_GAINHF, treble);
  alSourcei(source, AL_DIRECT_FILTER, static_cast<ALint>(filter_));
  send(source, has_reverb ? slot_ : AL_EFFECTSLOT_NULL, filter_);
}

void Efx::connectToReverbOnly(ALuint source) const {
  filter_float_(filter_, AL_LOWPASS_GAIN, 0);
  filter_float_(filter_, AL_LOWPASS_GAINHF, 1);
  alSourcei(source, AL_DIRECT_FILTER, static_cast<ALint>(filter_));
  send(source, slot_, AL_FILTER_NULL);
}

void Efx::send(ALuint source, ALuint slot, ALuint filter) const {
  alSource3i(source, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(slot), 0,
             static_cast<ALint>(filter));
}

void Efx::setReverb(const Reverb& reverb) {
  if (reverb.level == 0) {
    // Without its effect, the slot costs nothing.
    if (applied_.level > 0) slot_integer_(slot_, AL_EFFECTSLOT_EFFECT, AL_EFFECT_NULL);
    applied_.level = 0;
    return;
  }
  if (reverb.level != applied_.level) slot_float_(slot_, AL_EFFECTSLOT_GAIN, reverb.level);
  if (applied_.level == 0 || !soundsAlike(reverb, applied_)) {
    effect_float_(effect_, AL_REVERB_DENSITY, densityFor(reverb, device_));
    effect_float_(effect_, AL_REVERB_DECAY_TIME, reverb.decay_seconds);
    effect_float_(effect_, AL_REVERB_DECAY_HFRATIO, reverb.treble_decay);
    effect_float_(effect_, AL_REVERB_LATE_REVERB_DELAY, reverb.delay_seconds);
    slot_integer_(slot_, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect_));
    applied_ = reverb;
  }
  applied_.level = reverb.level;
}

}  // namespace earshot
