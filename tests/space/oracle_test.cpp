// Compares Earshot with OpenAL itself, driven by hand.

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include "space/attenuation.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

/// A loopback device with one source.
class RawOpenAL {
 public:
  RawOpenAL(const Signal& signal, bool hrtf) {
    const std::array<ALCint, 11> attributes{ALC_FORMAT_CHANNELS_SOFT,
                                            ALC_STEREO_SOFT,
                                            ALC_FORMAT_TYPE_SOFT,
                                            ALC_FLOAT_SOFT,
                                            ALC_FREQUENCY,
                                            kRateHz,
                                            ALC_HRTF_SOFT,
                                            hrtf ? ALC_TRUE : ALC_FALSE,
                                            0};
    context_.reset(alcCreateContext(device_.get(), attributes.data()));
    REQUIRE(set_context_(context_.get()) == ALC_TRUE);
    alGenBuffers(1, &buffer_);
    alBufferData(buffer_, AL_FORMAT_MONO_FLOAT32, signal.samples.data(),
                 static_cast<ALsizei>(signal.samples.size() * sizeof(float)), kRateHz);
    alGenSources(1, &source_);
    alSourcei(source_, AL_BUFFER, static_cast<ALint>(buffer_));
  }
  RawOpenAL(const RawOpenAL&) = delete;
  RawOpenAL& operator=(const RawOpenAL&) = delete;
  ~RawOpenAL() {
    alDeleteSources(1, &source_);
    alDeleteBuffers(1, &buffer_);
    set_context_(nullptr);
  }

  void attenuate(const Attenuation& curve) const {
    const bool linear = curve.model == Attenuation::Model::linear;
    alDistanceModel(linear ? AL_LINEAR_DISTANCE_CLAMPED : AL_INVERSE_DISTANCE_CLAMPED);
    alSourcef(source_, AL_REFERENCE_DISTANCE, curve.reference);
    alSourcef(source_, AL_MAX_DISTANCE, curve.max);
    alSourcef(source_, AL_ROLLOFF_FACTOR, curve.rolloff);
  }

  /// Returns the left ear. In OpenAL's space, -Z is ahead.
  std::vector<float> playAt(const std::array<float, 3>& position, double seconds) {
    alSourcefv(source_, AL_POSITION, position.data());
    alSourcePlay(source_);
    std::vector<float> stereo(2 * framesIn(seconds));
    extension<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT")(
        device_.get(), stereo.data(), static_cast<ALCsizei>(framesIn(seconds)));
    std::vector<float> left;
    for (std::size_t i = 0; i < stereo.size(); i += 2) left.push_back(stereo[i]);
    return left;
  }

 private:
  PFNALCSETTHREADCONTEXTPROC set_context_ =
      extension<PFNALCSETTHREADCONTEXTPROC>("alcSetThreadContext");
  std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{
      extension<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT")(nullptr), alcCloseDevice};
  std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
  ALuint buffer_ = 0;
  ALuint source_ = 0;
};

TEST_CASE("Attenuation equals OpenAL's clamped models within 0.01 dB", "[space]") {
  const auto model = GENERATE(Attenuation::Model::inverse, Attenuation::Model::linear);
  const auto [reference, max] = GENERATE(std::pair{3.0F, 64.0F}, std::pair{0.5F, 10.0F});
  const float rolloff = GENERATE(0.0F, 0.4F, 1.0F, 2.5F);
  const Attenuation curve{model, reference, max, rolloff, false};
  RawOpenAL openal(tone(500, 0.1), false);
  openal.attenuate(curve);
  const auto heard_at = [&](float distance) {
    return rms(between(openal.playAt({0, 0, -distance}, 0.12), 0.05, 0.09));
  };
  const double full = heard_at(reference);
  REQUIRE(full > 0.1);
  for (const float distance : {0.1F, 0.7F, 3.0F, 4.0F, 9.5F, 20.0F, 63.0F, 64.0F, 500.0F}) {
    CAPTURE(model, reference, rolloff, distance);
    CHECK(distanceGain(curve, distance) ==
          Approx(heard_at(distance) / full).epsilon(0.00115).margin(1e-6));
  }
}

TEST_CASE("Each curve is heard as its formula says", "[space]") {
  FOR_EACH_ROUTE();
  using Model = Attenuation::Model;
  const auto level = [&](const Attenuation& curve, double distance) {
    Rig rig(route);
    SoundSpec hum = rig.loopOf(500);
    hum.attenuation = curve;
    rig.sound.playSoundAt(hum, {0, 0, distance});
    return rig.settledLevel(500);
  };
  const double full = level({}, 3);
  CHECK(level({}, 48) / full == Approx(3.0 / 48).epsilon(0.00115));
  CHECK(level({}, 56) / full == Approx(0.5 * 3 / 56).epsilon(0.00115));
  CHECK(level({.cutoff = false}, 5000) / full == Approx(3.0 / 64).epsilon(0.00115));
  CHECK(level({Model::linear, 10, 1010}, 760) / full == Approx(0.25).epsilon(0.00115));
  CHECK(level({Model::inverse_square}, 12) / full == Approx(1.0 / 16).epsilon(0.00115));
}

// Both ears hear the same from these four directions, so only the spectrum tells them apart.
TEST_CASE("Under HRTF, up, down, ahead and behind are not mirrored", "[space]") {
  const bool right_handed = GENERATE(false, true);
  const auto [y, z] = GENERATE(table<float, float>({{1, 0}, {-1, 0}, {0, 1}, {0, -1}}));
  CAPTURE(right_handed, y, z);
  const Signal hiss = noise(0.2);
  Rig rig(Route::sources, {.hrtf = Hrtf::on, .limiter = false, .right_handed = right_handed});
  rig.load("hiss", hiss);
  rig.sound.playSoundAt("hiss", {0, 2 * y, 2 * z});
  const std::vector<float> ours = rig.render(0.2).left;

  const auto mismatch_db = [&](const std::array<float, 3>& position) {
    const std::vector<float> theirs = RawOpenAL(hiss, true).playAt(position, 0.2);
    std::vector<double> differences;
    for (int hz = 1000; hz < 12'000; hz += 250) {
      differences.push_back(decibels(levelAt(ours, hz) / levelAt(theirs, hz)));
    }
    const auto [lowest, highest] = std::minmax_element(differences.begin(), differences.end());
    return *highest - *lowest;
  };
  CHECK(mismatch_db({0, y, -z}) < mismatch_db({0, -y, z}) / 2);
}

}  // namespace
}  // namespace earshot::test
