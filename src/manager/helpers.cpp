#include "earshot/helpers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "space/vector_math.hpp"

namespace earshot {

Walker::Walker(SoundManager& sound) : Walker(sound, {}) {}

Walker::Walker(SoundManager& sound, Settings settings)
    : sound_(sound), settings_(std::move(settings)) {}

// Distance is counted in hops of some length, so that trembling against a wall adds up to nothing.
SoundHandle Walker::update(const Vec3& feet, bool on_ground, std::string_view surface) {
  constexpr double kHopsPerStride = 8;
  if (!isFinite(feet)) return {};
  const std::optional<Vec3> before =
      std::exchange(last_on_ground_, on_ground ? std::optional(feet) : std::nullopt);
  if (!on_ground || !before || length(feet - *before) > settings_.teleport) {
    counted_to_ = feet;
    return {};
  }
  const double hop = length(feet - counted_to_);
  if (hop < settings_.stride / kHopsPerStride) return {};
  counted_to_ = feet;
  covered_ += hop;
  if (covered_ < settings_.stride) return {};
  covered_ = settings_.stride > 0 ? std::fmod(covered_, settings_.stride) : 0;

  SoundSpec step = settings_.spec;
  step.name += surface;
  return sound_.playSoundAt(step, feet);
}

Motor::Motor(SoundManager& sound) : Motor(sound, {}) {}

Motor::Motor(SoundManager& sound, Settings settings)
    : sound_(sound), settings_(std::move(settings)) {}

Motor::~Motor() { update(false, {}, {}); }

void Motor::update(bool on, const Vec3& position, const Vec3& velocity) {
  if (!on) {
    const float step = std::max(gain_, 0.01F) / std::max(settings_.release_seconds, 0.01F);
    if (handle_) sound_.fadeSound(std::exchange(handle_, {}), step, 0);
    return;
  }
  const double share = length(velocity) / settings_.top_speed;
  const float throttle = share > 0 ? static_cast<float>(std::min(share, 1.0)) : 0;
  const float pitch =
      settings_.spec.pitch * std::lerp(settings_.idle_pitch, settings_.top_pitch, throttle);
  const float gain =
      settings_.spec.gain * std::lerp(settings_.idle_gain, settings_.top_gain, throttle);
  if (handle_) {
    sound_.updateSoundPosVel(handle_, position, velocity);
    sound_.setSoundPitch(handle_, pitch);
    if (gain != gain_) sound_.setSoundGain(handle_, gain);
  } else {
    SoundSpec spec = settings_.spec;
    spec.gain = gain;
    spec.pitch = pitch;
    spec.loop = true;
    handle_ = sound_.playSoundAt(spec, position, velocity);
  }
  gain_ = gain;
}

}  // namespace earshot
