#include "base/text.hpp"
#include "capi/boundary.hpp"
#include "earshot/offline_sound_manager.hpp"
#include "earshot/openal_sound_manager.hpp"
#include "earshot/pull_sound_manager.hpp"

using namespace earshot;
using namespace earshot::capi;

namespace {

template <class From, class To>
void copyPlainFields(const From& from, To& to) {
  // Generated config: see src/bindings.
  to.sources = from.sources;
  to.crowd = from.crowd;
  to.max_sounds = from.max_sounds;
  to.cache_mb = from.cache_mb;
  to.rate_hz = from.rate_hz;
  to.limiter = from.limiter;
  to.right_handed = from.right_handed;
  to.units_per_node = from.units_per_node;
  to.doppler = from.doppler;
  to.speed_of_sound = from.speed_of_sound;
  to.watch_packs = from.watch_packs;
  to.block_lookups_per_step = from.block_lookups_per_step;
  to.cluster = from.cluster;
  to.cluster_gain_db = from.cluster_gain_db;
  // End of generated config.
}

earshot_config defaultConfig() {
  earshot_config out{};
  out.size = sizeof out;
  copyPlainFields(Config{}, out);
  return out;
}

Config toConfig(const earshot_config& in) {
  Config config{
      .hrtf = enumerator(in.hrtf, Hrtf::off, "config->hrtf"),
      .speakers = enumerator(in.speakers, SpeakerLayout::surround_7_1, "config->speakers")};
  copyPlainFields(in, config);
  if (in.has_seed) config.seed = in.seed;
  if (in.device != nullptr) config.device = in.device;
  if (in.log != nullptr) {
    config.log = [log = in.log, user = in.log_user](std::string_view message) {
      log(user, std::string(message).c_str());
    };
  }
  if (in.on_message != nullptr) {
    config.on_message = [tell = in.on_message, user = in.log_user](Severity severity,
                                                                   std::string_view message) {
      tell(user, static_cast<std::int32_t>(severity), std::string(message).c_str());
    };
  }
  return config;
}

std::unique_ptr<SoundManager> makeManager(std::int32_t output, const Config& config) {
  switch (output) {
    case EARSHOT_DEVICE:
      return std::make_unique<OpenALSoundManager>(config);
    case EARSHOT_PULL:
      return std::make_unique<PullSoundManager>(config);
    case EARSHOT_OFFLINE_OPENAL:
      return std::make_unique<OfflineSoundManager>(RendererKind::openal, config);
    case EARSHOT_OFFLINE_MIXER:
      return std::make_unique<OfflineSoundManager>(RendererKind::mixer, config);
    default:
      refuse("config->output", " is not a known value");
  }
}

template <class Sample>
earshot_status render(earshot_manager* manager, Sample* samples, std::size_t frames) {
  return guarded([&] {
    SoundManager& sound = soundOf(manager);
    if (manager->output == EARSHOT_DEVICE) {
      return fail(EARSHOT_WRONG_OUTPUT, "a manager that plays on a device renders by itself");
    }
    if (frames == 0) return EARSHOT_OK;
    if (frames > PTRDIFF_MAX / (manager->channels * sizeof(Sample)))
      refuse("frames", " is too large");
    const std::span out(&need(samples, "samples"), manager->channels * frames);
    if (manager->output == EARSHOT_PULL) {
      static_cast<PullSoundManager&>(sound).render(out);
    } else {
      static_cast<OfflineSoundManager&>(sound).render(out);
    }
    return EARSHOT_OK;
  });
}

template <class Call>
earshot_status onDevice(earshot_manager* manager, const Call& call) {
  return guarded([&] {
    if (need(manager, "manager").output != EARSHOT_DEVICE) {
      return fail(EARSHOT_WRONG_OUTPUT, "this manager has no device");
    }
    call(static_cast<OpenALSoundManager&>(*manager->sound));
    return EARSHOT_OK;
  });
}

}  // namespace

earshot_status earshot_config_init(earshot_config* config, size_t size) {
  return guarded([&] {
    if (size <= sizeof size) refuse("size", " must be the struct's sizeof");
    std::memset(&need(config, "config"), 0, size);
    config->size = size;
    deliver(defaultConfig(), config);
  });
}

earshot_status earshot_create(const earshot_config* config, earshot_manager** out) {
  return guarded([&] {
    need(out, "out") = nullptr;
    // Fields that an older caller does not know keep their defaults.
    earshot_config whole = defaultConfig();
    if (config != nullptr) std::memcpy(&whole, config, sharedBytes(config, "config"));
    auto manager = std::make_unique<earshot_manager>();
    manager->output = whole.output;
    const Config settings = toConfig(whole);
    manager->channels = static_cast<std::size_t>(channelCount(settings.speakers));
    manager->sound = makeManager(whole.output, settings);
    *out = manager.release();
  });
}

void earshot_destroy(earshot_manager* manager) { delete manager; }

earshot_status earshot_step(earshot_manager* manager) {
  return guarded([&] { soundOf(manager).step(); });
}

earshot_status earshot_render(earshot_manager* manager, float* samples, size_t frames) {
  return render(manager, samples, frames);
}

earshot_status earshot_render_int16(earshot_manager* manager, int16_t* samples, size_t frames) {
  return render(manager, samples, frames);
}

earshot_status earshot_list_devices(earshot_text_callback each, void* user) {
  return guarded([&] {
    auto& report = need(each, "each");
    for (const std::string& name : OpenALSoundManager::listDevices()) report(user, name.c_str());
  });
}

earshot_status earshot_get_device(earshot_manager* manager, earshot_device_info* out) {
  return onDevice(manager, [&](const OpenALSoundManager& sound) {
    thread_local DeviceInfo device;  // Keeps the name alive for the caller.
    device = sound.device();
    deliver({0, device.name.c_str(), device.rate_hz, device.hrtf,
             static_cast<std::int32_t>(device.speakers)},
            out);
  });
}

earshot_status earshot_set_device(earshot_manager* manager, const char* name) {
  return onDevice(manager, [&](auto& sound) { sound.setDevice(text(name, "name")); });
}

earshot_status earshot_set_hrtf(earshot_manager* manager, int32_t hrtf) {
  return onDevice(manager,
                  [&](auto& sound) { sound.setHrtf(enumerator(hrtf, Hrtf::off, "hrtf")); });
}

earshot_status earshot_start_capture(earshot_manager* manager, const char* wav,
                                     uint64_t max_bytes) {
  return onDevice(
      manager, [&](auto& sound) { sound.startCapture(pathFromUtf8(text(wav, "wav")), max_bytes); });
}

earshot_status earshot_stop_capture(earshot_manager* manager) {
  return onDevice(manager, [](auto& sound) { sound.stopCapture(); });
}
