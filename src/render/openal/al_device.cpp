#include "render/openal/al_device.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/timing.hpp"

namespace earshot {
namespace {

// From extensions that are newer than the oldest headers we build with.
constexpr ALCint kOutputMode = 0x19AC;
constexpr ALCint kBasicStereo = 0x19AE;
constexpr ALint kRemixUnmatchedChannels = 2;

std::vector<ALCint> attributesFor(const AlDevice::Settings& settings, ALCdevice* device) {
  std::vector<ALCint> list;
  const auto add = [&](ALCint key, ALCint value) { list.insert(list.end(), {key, value}); };
  add(ALC_MONO_SOURCES, settings.sources);
  add(ALC_OUTPUT_LIMITER_SOFT, settings.limiter ? ALC_TRUE : ALC_FALSE);
  add(ALC_MAX_AUXILIARY_SENDS, 1);
  if (settings.is_loopback || settings.hrtf != Hrtf::automatic) {
    add(ALC_HRTF_SOFT, settings.hrtf == Hrtf::on ? ALC_TRUE : ALC_FALSE);
  }
  if (settings.is_loopback) {
    add(ALC_FREQUENCY, settings.loopback_rate_hz);
    add(ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT);
    add(ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT);
    // Otherwise the user's own OpenAL settings could change a render.
    if (settings.hrtf != Hrtf::on && alcIsExtensionPresent(device, "ALC_SOFT_output_mode")) {
      add(kOutputMode, kBasicStereo);
    }
  }
  list.push_back(0);
  return list;
}

}  // namespace

DeviceList listAlDevices() {
  // OpenAL answers from one buffer for the whole process, which the next question frees.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  DeviceList list;
  for (const char* name = alcGetString(nullptr, ALC_ALL_DEVICES_SPECIFIER); name && *name;) {
    name += list.names.emplace_back(name).size() + 1;
  }
  if (list.names.empty()) return list;
  if (const char* name = alcGetString(nullptr, ALC_DEFAULT_ALL_DEVICES_SPECIFIER))
    list.default_name = name;
  return list;
}

AlDevice::Scope::Scope(const AlDevice& device)
    : device_(device), previous_(device.get_thread_context_()) {
  device_.set_thread_context_(device_.context_.get());
}

AlDevice::Scope::~Scope() { device_.set_thread_context_(previous_); }

AlDevice::AlDevice(const Settings& settings) {
  if (!alcIsExtensionPresent(nullptr, "ALC_EXT_thread_local_context") ||
      !alcIsExtensionPresent(nullptr, "ALC_SOFT_loopback")) {
    throw Error("this OpenAL is not OpenAL Soft");
  }
  const char* name = settings.name.empty() ? nullptr : settings.name.c_str();
  device_.reset(settings.is_loopback
                    ? alFunction<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT")(nullptr)
                    : alcOpenDevice(name));
  if (device_)
    context_.reset(alcCreateContext(device_.get(), attributesFor(settings, device_.get()).data()));
  if (!context_) {
    throw Error(name ? "cannot open the sound device " + inQuotes(name)
                     : "cannot open a sound device");
  }
  if (!alcIsExtensionPresent(device_.get(), "ALC_SOFT_device_clock")) {
    throw Error("OpenAL Soft is older than 1.19");
  }
  rate_hz_ = integer(ALC_FREQUENCY);

  const Scope scope(*this);
  alDistanceModel(AL_NONE);
  const std::array<ALfloat, 6> facing_z{0, 0, 1, 0, 1, 0};
  alListenerfv(AL_ORIENTATION, facing_z.data());
  // Plain direct channels are silent on a mono output, and only HRTF needs them.
  direct_mode_ = hasHrtf() ? AL_TRUE : AL_FALSE;
  is_old_ = !alIsExtensionPresent("AL_SOFT_direct_channels_remix");
  if (!is_old_) direct_mode_ = kRemixUnmatchedChannels;
}

// 1.19.1 ramps over all that it mixes at a time.
std::int64_t AlDevice::gainRampFrames() const { return is_old_ ? rampFrames(rate_hz_) : 64; }

std::string AlDevice::name() const {
  return alcGetString(device_.get(), ALC_ALL_DEVICES_SPECIFIER);
}

std::int64_t AlDevice::safeQueueFrames() const {
  return rate_hz_ / std::max(1, integer(ALC_REFRESH)) + toFrames(3 * kTickSeconds, rate_hz_);
}

std::int64_t AlDevice::clock() const {
  ALCint64SOFT nanoseconds = 0;
  get_integer64_(device_.get(), ALC_DEVICE_CLOCK_SOFT, 1, &nanoseconds);
  return framesOf(nanoseconds);
}

std::int64_t AlDevice::framesOf(std::int64_t nanoseconds) const {
  return toFrames(static_cast<double>(nanoseconds) * 1e-9, rate_hz_);
}

void AlDevice::setDirectChannels(ALuint source, bool is_direct) const {
  alSourcei(source, AL_DIRECT_CHANNELS_SOFT, is_direct ? direct_mode_ : AL_FALSE);
}

void AlDevice::render(std::span<float> stereo) const {
  render_samples_(device_.get(), stereo.data(), static_cast<ALCsizei>(stereo.size() / 2));
}

int AlDevice::integer(ALCenum what) const {
  ALCint value = 0;
  alcGetIntegerv(device_.get(), what, 1, &value);
  return value;
}

}  // namespace earshot
