#include "render/openal/al_device.hpp"

#include <algorithm>
#include <array>
#include <mutex>

#include "base/error.hpp"
#include "base/text.hpp"

namespace earshot {
namespace {

// From extensions that are newer than the oldest headers we build with.
constexpr ALCint kOutputMode = 0x19AC;
constexpr ALCint kBasicStereo = 0x19AE;

ALCint channelsOf(SpeakerLayout speakers) {
  constexpr std::array kChannels{ALC_STEREO_SOFT, ALC_STEREO_SOFT, ALC_QUAD_SOFT, ALC_5POINT1_SOFT,
                                 ALC_7POINT1_SOFT};
  return kChannels[static_cast<std::size_t>(speakers)];
}

std::vector<ALCint> attributesFor(const AlDevice::Settings& settings, ALCdevice* device) {
  std::vector<ALCint> list;
  const auto add = [&](ALCint key, ALCint value) { list.insert(list.end(), {key, value}); };
  add(ALC_MONO_SOURCES, settings.sources);
  add(ALC_OUTPUT_LIMITER_SOFT, settings.limiter ? ALC_TRUE : ALC_FALSE);
  add(ALC_MAX_AUXILIARY_SENDS, 0);
  if (settings.is_loopback || settings.hrtf != Hrtf::automatic) {
    add(ALC_HRTF_SOFT, settings.hrtf == Hrtf::on ? ALC_TRUE : ALC_FALSE);
  }
  if (settings.is_loopback) {
    add(ALC_FREQUENCY, settings.loopback_rate_hz);
    add(ALC_FORMAT_CHANNELS_SOFT, channelsOf(settings.loopback_speakers));
    add(ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT);
    // Otherwise the user's own OpenAL settings could change a render.
    if (settings.hrtf != Hrtf::on && settings.loopback_speakers == SpeakerLayout::stereo &&
        alcIsExtensionPresent(device, "ALC_SOFT_output_mode")) {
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

ALenum alFormatOf(SpeakerLayout speakers) {
  constexpr std::array kFormats{AL_FORMAT_STEREO_FLOAT32, AL_FORMAT_STEREO_FLOAT32,
                                AL_FORMAT_QUAD32, AL_FORMAT_51CHN32, AL_FORMAT_71CHN32};
  return kFormats[static_cast<std::size_t>(speakers)];
}

AlDevice::Scope::Scope(const AlDevice& device)
    : device_(device), previous_(device.get_thread_context_()) {
  device_.set_thread_context_(device_.context_.get());
}

AlDevice::Scope::~Scope() { device_.set_thread_context_(previous_); }

AlDevice::AlDevice(const Settings& settings)
    : loopback_channels_(static_cast<std::size_t>(channelCount(settings.loopback_speakers))) {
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
  rate_hz_ = integer(ALC_FREQUENCY);

  const Scope scope(*this);
  if (!alIsExtensionPresent("AL_SOFT_source_resampler")) throw Error("OpenAL Soft is too old");
  alDistanceModel(AL_NONE);
  const std::array<ALfloat, 6> facing_z{0, 0, 1, 0, 1, 0};
  alListenerfv(AL_ORIENTATION, facing_z.data());
}

std::string AlDevice::name() const {
  return alcGetString(device_.get(), ALC_ALL_DEVICES_SPECIFIER);
}

// An output mode for speakers has the number of their channel format.
SpeakerLayout AlDevice::speakers() const {
  if (!alcIsExtensionPresent(device_.get(), "ALC_SOFT_output_mode"))
    return SpeakerLayout::automatic;
  switch (integer(kOutputMode)) {
    case ALC_QUAD_SOFT:
      return SpeakerLayout::quad;
    case ALC_5POINT1_SOFT:
      return SpeakerLayout::surround_5_1;
    case ALC_6POINT1_SOFT:
    case ALC_7POINT1_SOFT:
      return SpeakerLayout::surround_7_1;
    default:
      return SpeakerLayout::stereo;
  }
}

// OpenAL rounds the rate of its periods down.
double AlDevice::periodSeconds() const { return 1.0 / std::max(1, integer(ALC_REFRESH)); }

void AlDevice::render(std::span<float> out) const {
  render_samples_(device_.get(), out.data(),
                  static_cast<ALCsizei>(out.size() / loopback_channels_));
}

int AlDevice::integer(ALCenum what) const {
  ALCint value = 0;
  alcGetIntegerv(device_.get(), what, 1, &value);
  return value;
}

}  // namespace earshot
