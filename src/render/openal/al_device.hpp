#pragma once

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "earshot/config.hpp"

namespace earshot {

/// The system's outputs at one moment.
struct DeviceList {
  std::vector<std::string> names;
  std::string default_name;

  friend bool operator==(const DeviceList&, const DeviceList&) = default;
};

/// Any thread. It may take some milliseconds, under OpenAL's lock for the whole process.
[[nodiscard]] DeviceList listAlDevices();

/// Looks up a function of an extension.
template <class Function>
[[nodiscard]] Function alFunction(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

/// The format of a buffer of floats.
[[nodiscard]] ALenum alFormatOf(SpeakerLayout speakers);

/// An OpenAL device with its context, which never becomes the process's current one.
class AlDevice {
 public:
  struct Settings {
    bool is_loopback = false;
    std::string name{};  ///< Empty for the default.
    int loopback_rate_hz = 48000;
    SpeakerLayout loopback_speakers = SpeakerLayout::stereo;
    Hrtf hrtf = Hrtf::off;
    bool limiter = false;
    int sources = 16;
  };

  /// Sends this thread's AL calls to the device while it lives, and then back to the host's.
  class Scope {
   public:
    explicit Scope(const AlDevice& device);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    const AlDevice& device_;
    ALCcontext* previous_;
  };

  /// Throws an Error if it cannot be opened.
  explicit AlDevice(const Settings& settings);

  [[nodiscard]] std::string name() const;
  [[nodiscard]] int rateHz() const { return rate_hz_; }
  /// The nearest layout that we render. OpenAL Soft before 1.22 does not tell: `automatic`.
  [[nodiscard]] SpeakerLayout speakers() const;
  [[nodiscard]] bool hasHrtf() const { return integer(ALC_HRTF_SOFT) != 0; }
  [[nodiscard]] bool isConnected() const { return integer(ALC_CONNECTED) != 0; }
  /// The user's OpenAL settings may allow fewer than were asked for.
  [[nodiscard]] int maxSources() const {
    return integer(ALC_MONO_SOURCES) + integer(ALC_STEREO_SOURCES);
  }
  /// How much OpenAL mixes at a time, or a little more.
  [[nodiscard]] double periodSeconds() const;

  /// For a loopback device: mixes interleaved frames. It needs no Scope.
  void render(std::span<float> out) const;

 private:
  [[nodiscard]] int integer(ALCenum what) const;

  PFNALCSETTHREADCONTEXTPROC set_thread_context_ =
      alFunction<PFNALCSETTHREADCONTEXTPROC>("alcSetThreadContext");
  PFNALCGETTHREADCONTEXTPROC get_thread_context_ =
      alFunction<PFNALCGETTHREADCONTEXTPROC>("alcGetThreadContext");
  LPALCRENDERSAMPLESSOFT render_samples_ =
      alFunction<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT");
  std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{nullptr, alcCloseDevice};
  std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
  int rate_hz_ = 0;
  std::size_t loopback_channels_;
};

}  // namespace earshot
