#include "earshot/sound_manager.hpp"

#include "library/group_length.hpp"
#include "manager/core.hpp"

namespace earshot {
namespace {

/// Posts a call of an Engine method whose arguments are plain values.
template <auto kMethod, class... Values>
void call(Core& core, const Values&... values) {
  core.post([values...](Engine& engine) { (engine.*kMethod)(values...); });
}

/// The same for a method whose first argument is a name.
template <auto kMethod, class... Values>
void callNamed(Core& core, std::string_view name, const Values&... values) {
  core.post(name, [values...](Engine& engine, std::string_view text) {
    (engine.*kMethod)(text, values...);
  });
}

PlayRequest requestFor(const SoundSpec& spec) {
  return {.gain = spec.gain,
          .pitch = spec.pitch,
          .fade = spec.fade,
          .priority = spec.priority,
          .start_time = spec.start_time,
          .start_at = spec.start_at,
          .attenuation = spec.attenuation,
          .cone = spec.cone,
          .is_relative = spec.relative,
          .loops = spec.loop,
          .may_use_fallback = spec.use_local_fallback};
}

PlayRequest placed(PlayRequest request, const Vec3& position, const Vec3& velocity) {
  request.is_positional = true;
  request.position = position;
  request.velocity = velocity;
  return request;
}

SoundHandle play(Core& core, PlayRequest request, std::string_view name, std::string_view bus) {
  request.id = core.newSoundId();
  core.post(name, bus,
            [request](Engine& engine, std::string_view name_copy, std::string_view bus_copy) {
              engine.play(request, name_copy, bus_copy);
            });
  core.hurry();
  return {request.id};
}

void load(Core& core, std::string_view name, SoundSource source) {
  core.post(name, [source = std::move(source)](Engine& engine, std::string_view text) mutable {
    engine.catalog().addSound(text, std::move(source));
  });
}

/// Lets a call's messages out before it returns.
bool delivered(Core& core, bool result) {
  core.log().deliver();
  return result;
}

}  // namespace

SoundManager::SoundManager(std::unique_ptr<Core> core) : core_(std::move(core)) {}

SoundManager::~SoundManager() { core_->log().deliver(); }

void SoundManager::loadSoundFile(std::string_view name, const std::filesystem::path& path) {
  load(*core_, name, fileSource(path));
}

void SoundManager::loadSoundData(std::string_view name, std::string bytes) {
  load(*core_, name, memorySource(std::string(name), std::move(bytes), false));
}

void SoundManager::loadSoundStream(std::string_view name, SoundOpener open) {
  load(*core_, name, {std::string(name), std::move(open)});
}

void SoundManager::loadSoundGraph(std::string_view name, std::string toml) {
  load(*core_, name, memorySource(std::string(name), std::move(toml), true));
}

void SoundManager::addSoundToGroup(std::string_view sound, std::string_view group) {
  core_->post(sound, group,
              [](Engine& engine, auto... names) { engine.catalog().addToGroup(names...); });
}

bool SoundManager::addSoundPack(const std::filesystem::path& pack, PackRole role) {
  return delivered(*core_, core_->packs().add(pack, role));
}

bool SoundManager::addSoundPackFolder(const std::filesystem::path& folder, PackRole role) {
  return delivered(*core_, core_->packs().addFolder(folder, role));
}

bool SoundManager::removeSoundPack(const std::filesystem::path& pack) {
  return core_->packs().remove(pack);
}

void SoundManager::reloadSoundPacks() {
  core_->packs().reload();
  core_->log().deliver();
}

void SoundManager::preload(std::string_view group) {
  callNamed<&Engine::setPreloaded>(*core_, group, true);
}

void SoundManager::unload(std::string_view group) {
  callNamed<&Engine::setPreloaded>(*core_, group, false);
}

void SoundManager::setGroupLimit(std::string_view group, const GroupLimit& limit) {
  callNamed<&Engine::setGroupLimit>(*core_, group, limit);
}

SoundHandle SoundManager::playSound(const SoundSpec& spec) {
  return play(*core_, requestFor(spec), spec.name, spec.bus);
}

SoundHandle SoundManager::playSound(std::string_view name) { return play(*core_, {}, name, {}); }

SoundHandle SoundManager::playSoundAt(const SoundSpec& spec, const Vec3& position,
                                      const Vec3& velocity) {
  return play(*core_, placed(requestFor(spec), position, velocity), spec.name, spec.bus);
}

SoundHandle SoundManager::playSoundAt(std::string_view name, const Vec3& position,
                                      const Vec3& velocity) {
  return play(*core_, placed({}, position, velocity), name, {});
}

SoundHandle SoundManager::crossfade(SoundHandle old, const SoundSpec& next, float seconds) {
  PlayRequest request = requestFor(next);
  request.id = core_->newSoundId();
  core_->post(next.name, next.bus, [request, old, seconds](Engine& engine, auto... names) {
    engine.crossfade(old.id, request, names..., seconds);
  });
  core_->hurry();
  return {request.id};
}

void SoundManager::stopSound(SoundHandle sound) {
  call<&Engine::stop>(*core_, sound.id);
  core_->hurry();
}

void SoundManager::fadeSound(SoundHandle sound, float step, float gain) {
  call<&Engine::fade>(*core_, sound.id, step, gain);
}

void SoundManager::updateSoundPosVel(SoundHandle sound, const Vec3& position,
                                     const Vec3& velocity) {
  call<&Engine::move>(*core_, sound.id, position, velocity);
}

void SoundManager::setSoundGain(SoundHandle sound, float gain) {
  call<&Engine::setGain>(*core_, sound.id, gain);
}

void SoundManager::setSoundPitch(SoundHandle sound, float pitch) {
  call<&Engine::setPitch>(*core_, sound.id, pitch);
}

void SoundManager::setSoundLoop(SoundHandle sound, bool loop) {
  call<&Engine::setLoop>(*core_, sound.id, loop);
}

void SoundManager::setSoundCone(SoundHandle sound, const Cone& cone) {
  call<&Engine::setCone>(*core_, sound.id, cone);
}

void SoundManager::pauseSound(SoundHandle sound) {
  call<&Engine::setPaused>(*core_, sound.id, true);
}

void SoundManager::resumeSound(SoundHandle sound) {
  call<&Engine::setPaused>(*core_, sound.id, false);
}

void SoundManager::seekSound(SoundHandle sound, double seconds) {
  call<&Engine::seek>(*core_, sound.id, seconds);
}

void SoundManager::setSoundParameter(SoundHandle sound, std::string_view name, float value) {
  core_->post(name, [sound, value](Engine& engine, std::string_view text) {
    engine.setParameter(sound.id, text, value);
  });
}

void SoundManager::sendSoundEvent(SoundHandle sound, std::string_view name) {
  core_->post(name,
              [sound](Engine& engine, std::string_view text) { engine.sendEvent(sound.id, text); });
  core_->hurry();
}

void SoundManager::updateListener(const Vec3& position, const Vec3& velocity, const Vec3& forward,
                                  const Vec3& up) {
  core_->postQuietly([=](Engine& engine) { engine.setListener(position, velocity, forward, up); });
}

void SoundManager::setListenerGain(float gain) { call<&Engine::setListenerGain>(*core_, gain); }

void SoundManager::addBus(std::string_view name, std::string_view parent) {
  core_->post(name, parent, [](Engine& engine, auto... names) { engine.addBus(names...); });
}

void SoundManager::setBusGain(std::string_view bus, float gain, float ramp_seconds) {
  callNamed<&Engine::setBusGain>(*core_, bus, gain, ramp_seconds);
}

void SoundManager::setBusMuted(std::string_view bus, bool muted) {
  callNamed<&Engine::setBusFlag>(*core_, bus, &BusInfo::muted, muted);
}

void SoundManager::pauseBus(std::string_view bus) {
  callNamed<&Engine::setBusFlag>(*core_, bus, &BusInfo::paused, true);
}

void SoundManager::resumeBus(std::string_view bus) {
  callNamed<&Engine::setBusFlag>(*core_, bus, &BusInfo::paused, false);
}

void SoundManager::stopBus(std::string_view bus) { callNamed<&Engine::stopBus>(*core_, bus); }

void SoundManager::duckBus(std::string_view bus, std::string_view trigger, const Ducking& ducking) {
  core_->post(bus, trigger,
              [ducking](Engine& engine, auto... names) { engine.duckBus(names..., ducking); });
}

void SoundManager::setBusAcoustics(std::string_view bus, bool enabled) {
  callNamed<&Engine::setBusFlag>(*core_, bus, &BusInfo::acoustics, enabled);
}

void SoundManager::setBlockLookup(BlockLookup lookup) {
  core_->tracer().setLookup(std::move(lookup));
}

void SoundManager::setSoundOcclusion(SoundHandle sound, std::optional<Occlusion> occlusion) {
  call<&Engine::setOcclusion>(*core_, sound.id, occlusion);
}

void SoundManager::setReverb(std::optional<Reverb> reverb) {
  call<&Engine::setReverb>(*core_, reverb);
}

void SoundManager::setUnderwater(bool underwater) {
  core_->post([underwater](Engine& engine) { engine.acoustics().setUnderwater(underwater); });
}

void SoundManager::step() { core_->step(); }

std::vector<Event> SoundManager::pollEvents() { return core_->events().take(); }

double SoundManager::audioTime() const {
  return core_->ask([](const Engine& engine) { return engine.now(); });
}

SoundInfo SoundManager::soundInfo(SoundHandle sound) const {
  return core_->ask([&](const Engine& engine) { return engine.soundInfo(sound.id); });
}

std::vector<SoundInfo> SoundManager::listSounds() const {
  return core_->ask([](Engine& engine) { return engine.listSounds(); });
}

std::optional<BusInfo> SoundManager::busInfo(std::string_view bus) const {
  return core_->ask([&](const Engine& engine) { return engine.busInfo(bus); });
}

float SoundManager::listenerGain() const {
  return core_->ask([](const Engine& engine) { return engine.listenerGain(); });
}

std::optional<double> SoundManager::soundLength(std::string_view group) const {
  GroupLength length =
      core_->ask([&](Engine& engine) { return GroupLength(engine.catalog().find(group)); });
  return length.measure(core_->log());
}

Stats SoundManager::stats() const { return core_->stats(); }

}  // namespace earshot
