#pragma once

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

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

/// Any thread. It may take some milliseconds.
[[nodiscard]] DeviceList listAlDevices();

/// Looks up a function of an extension.
template <class Function>
[[nodiscard]] Function alFunction(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

/// An OpenAL device with its context, which never becomes the process's current one.
class AlDevice {
 public:
  struct Settings {
    bool is_loopback = false;
    std::string name{};  ///< Empty for the default.
    int loopback_rate_hz = 48000;
    Hrtf hrtf = Hrtf::off;
    bool limiter = true;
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
  [[nodiscard]] bool hasHrtf() const { return integer(ALC_HRTF_SOFT) != 0; }
  [[nodiscard]] bool isConnected() const { return integer(ALC_CONNECTED) != 0; }
  /// The user's OpenAL settings may allow fewer than were asked for.
  [[nodiscard]] int maxSources() const {
    return integer(ALC_MONO_SOURCES) + integer(ALC_STEREO_SOURCES);
  }
  /// The shortest queue that lasts through one of OpenAL's periods and a late tick.
  [[nodiscard]] std::int64_t safeQueueFrames() const;
  /// Whether this is an OpenAL Soft that still ramps and pans as 1.19.1 does.
  [[nodiscard]] bool isOld() const { return is_old_; }
  /// About how long OpenAL takes to change a gain.
  [[nodiscard]] std::int64_t gainRampFrames() const;
  /// The frames mixed so far. A source that starts now begins on this one.
  [[nodiscard]] std::int64_t clock() const;
  [[nodiscard]] std::int64_t framesOf(std::int64_t nanoseconds) const;

  /// In a Scope: makes a stereo source bypass HRTF, or no longer.
  void setDirectChannels(ALuint source, bool is_direct) const;
  /// For a loopback device: mixes interleaved frames.
  void render(std::span<float> stereo) const;

 private:
  [[nodiscard]] int integer(ALCenum what) const;

  PFNALCSETTHREADCONTEXTPROC set_thread_context_ =
      alFunction<PFNALCSETTHREADCONTEXTPROC>("alcSetThreadContext");
  PFNALCGETTHREADCONTEXTPROC get_thread_context_ =
      alFunction<PFNALCGETTHREADCONTEXTPROC>("alcGetThreadContext");
  LPALCGETINTEGER64VSOFT get_integer64_ =
      alFunction<LPALCGETINTEGER64VSOFT>("alcGetInteger64vSOFT");
  LPALCRENDERSAMPLESSOFT render_samples_ =
      alFunction<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT");
  std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{nullptr, alcCloseDevice};
  std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
  int rate_hz_ = 0;
  bool is_old_ = false;
  ALint direct_mode_ = AL_FALSE;
};

}  // namespace earshot
