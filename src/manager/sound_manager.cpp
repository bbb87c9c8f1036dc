#include "earshot/sound_manager.hpp"

#include "engine/arguments.hpp"
#include "library/group_length.hpp"
#include "manager/core.hpp"

namespace earshot {
namespace {

template <class Part, class... Arguments>
Part& partFor(Engine& engine, void (Part::*)(Arguments...)) {
  return engine.part<Part>();
}

/// Posts a call of a method of one of the engine's parts, whose arguments are plain values.
template <auto kMethod, class... Values>
void call(Core& core, const Values&... values) {
  core.post([values...](Engine& engine) { (partFor(engine, kMethod).*kMethod)(values...); });
}

/// The same for a method whose first argument is a name.
template <auto kMethod, class... Values>
void callNamed(Core& core, std::string_view name, const Values&... values) {
  core.post(name, [values...](Engine& engine, std::string_view text) {
    (partFor(engine, kMethod).*kMethod)(text, values...);
  });
}

/// Any call on a sound.
struct SoundCommand {
  void anticipate(Engine& engine) const { engine.anticipate(id); }

  std::uint64_t id;
};

template <class Run>
struct SoundClosure : SoundCommand {
  void operator()(Engine& engine, std::string_view /*first*/, std::string_view /*second*/) const {
    run(engine, id);
  }

  Run run;
};

/// Like `call`, for a method whose first argument is a sound.
template <auto kMethod, class... Values>
void callOn(Core& core, SoundHandle sound, const Values&... values) {
  const auto run = [values...](Engine& engine, std::uint64_t id) {
    (partFor(engine, kMethod).*kMethod)(id, values...);
  };
  core.post({}, {}, SoundClosure<decltype(run)>{{sound.id}, run});
}

// A later call of these on the same sound makes an earlier one needless, unless its numbers are
// bad.

struct MoveCommand : SoundCommand {
  [[nodiscard]] std::uint64_t key() const {
    return isInWorld(position) && isInWorld(velocity) ? id : 0;
  }
  void operator()(Engine& engine, std::string_view /*first*/, std::string_view /*second*/) const {
    engine.part<VoiceControls>().move(id, position, velocity);
  }

  Vec3 position;
  Vec3 velocity;
};

template <void (VoiceControls::*kSet)(std::uint64_t, float)>
struct SetCommand : SoundCommand {
  [[nodiscard]] std::uint64_t key() const { return value > 0 && value <= kMaxArgument ? id : 0; }
  void operator()(Engine& engine, std::string_view /*first*/, std::string_view /*second*/) const {
    (engine.part<VoiceControls>().*kSet)(id, value);
  }

  float value;
};

/// A game has often just written the vector number by number. Loading two at once would then stall
/// the processor, and the fence keeps the compiler from doing so.
Vec3 copyOf(const Vec3& vector) {
  const double x = vector.x;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  const double y = vector.y;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  return {x, y, vector.z};
}

struct PlayCommand {
  void operator()(Engine& engine, std::string_view name, std::string_view bus) const {
    engine.part<VoiceLifecycle>().play(request, name, bus);
  }

  PlayRequest request;
};

const SoundSpec& defaultSpec() {
  static const SoundSpec spec;
  return spec;
}

/// The name stands in for the spec's. A sound without a position has null for it.
SoundHandle play(Core& core, const SoundSpec& spec, std::string_view name, const Vec3* position,
                 const Vec3& velocity = {}) {
  const std::uint64_t id = core.newSoundId();
  core.emplace(name, spec.bus, [&] {
    return PlayCommand{{.spec = SpecValues::of(spec),
                        .id = id,
                        .position = position ? copyOf(*position) : Vec3{},
                        .velocity = velocity,
                        .is_positional = position != nullptr}};
  });
  core.hurry();
  return {id};
}

void load(Core& core, std::string_view name, SoundSource source) {
  core.post(name, [source = std::move(source)](Engine& engine, std::string_view text) mutable {
    engine.part<Catalog>().addSound(text, std::move(source));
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
              [](Engine& engine, auto... names) { engine.part<Catalog>().addToGroup(names...); });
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

void SoundManager::preload(std::string_view group) { callNamed<&Preloads::add>(*core_, group); }

void SoundManager::unload(std::string_view group) { callNamed<&Preloads::remove>(*core_, group); }

void SoundManager::setGroupLimit(std::string_view group, const GroupLimit& limit) {
  callNamed<&VoiceLifecycle::setGroupLimit>(*core_, group, limit);
}

void SoundManager::setGroupClustering(std::string_view group, bool cluster) {
  callNamed<&VoiceLifecycle::setGroupClustering>(*core_, group, cluster);
}

SoundHandle SoundManager::playSound(const SoundSpec& spec) {
  return play(*core_, spec, spec.name, nullptr);
}

SoundHandle SoundManager::playSound(std::string_view name) {
  return play(*core_, defaultSpec(), name, nullptr);
}

SoundHandle SoundManager::playSoundAt(const SoundSpec& spec, const Vec3& position,
                                      const Vec3& velocity) {
  return play(*core_, spec, spec.name, &position, velocity);
}

SoundHandle SoundManager::playSoundAt(std::string_view name, const Vec3& position,
                                      const Vec3& velocity) {
  return play(*core_, defaultSpec(), name, &position, velocity);
}

SoundHandle SoundManager::crossfade(SoundHandle old, const SoundSpec& next, float seconds) {
  const PlayRequest request{SpecValues::of(next), core_->newSoundId()};
  core_->post(next.name, next.bus, [request, old, seconds](Engine& engine, auto... names) {
    engine.part<Crossfades>().start(old.id, request, names..., seconds);
  });
  core_->hurry();
  return {request.id};
}

void SoundManager::stopSound(SoundHandle sound) {
  callOn<&VoiceLifecycle::stop>(*core_, sound);
  core_->hurry();
}

void SoundManager::fadeSound(SoundHandle sound, float step, float gain) {
  callOn<&VoiceControls::fade>(*core_, sound, step, gain);
}

void SoundManager::updateSoundPosVel(SoundHandle sound, const Vec3& position,
                                     const Vec3& velocity) {
  core_->post({}, {}, MoveCommand{{sound.id}, copyOf(position), velocity});
}

void SoundManager::setSoundGain(SoundHandle sound, float gain) {
  core_->post({}, {}, SetCommand<&VoiceControls::setGain>{{sound.id}, gain});
}

void SoundManager::setSoundPitch(SoundHandle sound, float pitch) {
  core_->post({}, {}, SetCommand<&VoiceControls::setPitch>{{sound.id}, pitch});
}

void SoundManager::setSoundLoop(SoundHandle sound, bool loop) {
  callOn<&VoiceControls::setLoop>(*core_, sound, loop);
}

void SoundManager::setSoundCone(SoundHandle sound, const Cone& cone) {
  callOn<&VoiceControls::setCone>(*core_, sound, cone);
}

void SoundManager::pauseSound(SoundHandle sound) {
  callOn<&VoiceControls::setPaused>(*core_, sound, true);
}

void SoundManager::resumeSound(SoundHandle sound) {
  callOn<&VoiceControls::setPaused>(*core_, sound, false);
}

void SoundManager::seekSound(SoundHandle sound, double seconds) {
  callOn<&VoiceControls::seek>(*core_, sound, seconds);
}

void SoundManager::setSoundParameter(SoundHandle sound, std::string_view name, float value) {
  core_->post(name, [sound, value](Engine& engine, std::string_view text) {
    engine.part<VoiceControls>().setParameter(sound.id, text, value);
  });
}

void SoundManager::sendSoundEvent(SoundHandle sound, std::string_view name) {
  core_->post(name, [sound](Engine& engine, std::string_view text) {
    engine.part<VoiceControls>().sendEvent(sound.id, text);
  });
  core_->hurry();
}

void SoundManager::updateListener(const Vec3& position, const Vec3& velocity, const Vec3& forward,
                                  const Vec3& up) {
  call<&MixControls::setListener>(*core_, position, velocity, forward, up);
}

void SoundManager::setListenerGain(float gain) {
  call<&MixControls::setListenerGain>(*core_, gain);
}

void SoundManager::addBus(std::string_view name, std::string_view parent) {
  core_->post(name, parent,
              [](Engine& engine, auto... names) { engine.part<MixControls>().addBus(names...); });
}

void SoundManager::setBusGain(std::string_view bus, float gain, float ramp_seconds) {
  callNamed<&MixControls::setBusGain>(*core_, bus, gain, ramp_seconds);
}

void SoundManager::setBusMuted(std::string_view bus, bool muted) {
  callNamed<&MixControls::setBusFlag>(*core_, bus, &BusInfo::muted, muted);
}

void SoundManager::pauseBus(std::string_view bus) {
  callNamed<&MixControls::setBusFlag>(*core_, bus, &BusInfo::paused, true);
}

void SoundManager::resumeBus(std::string_view bus) {
  callNamed<&MixControls::setBusFlag>(*core_, bus, &BusInfo::paused, false);
}

void SoundManager::stopBus(std::string_view bus) {
  callNamed<&VoiceLifecycle::stopBus>(*core_, bus);
}

void SoundManager::duckBus(std::string_view bus, std::string_view trigger, const Ducking& ducking) {
  core_->post(bus, trigger, [ducking](Engine& engine, auto... names) {
    engine.part<MixControls>().duckBus(names..., ducking);
  });
}

void SoundManager::setBusAcoustics(std::string_view bus, bool enabled) {
  callNamed<&MixControls::setBusFlag>(*core_, bus, &BusInfo::acoustics, enabled);
}

void SoundManager::setMaterials(std::span<const Material> materials) {
  core_->post([table = std::vector(materials.begin(), materials.end())](Engine& engine) mutable {
    engine.part<BlockControls>().setMaterials(std::move(table));
  });
}

void SoundManager::setBlocks(const BlockPos& origin, const BlockPos& size,
                             std::span<const BlockId> ids) {
  if (const char* problem = problemOfBox(origin, size, ids.size()))
    return core_->log().error(std::string("setBlocks: ") + problem);
  core_->post([origin, size, copy = std::vector(ids.begin(), ids.end())](Engine& engine) {
    engine.part<BlockControls>().setBlocks(origin, size, copy);
  });
}

void SoundManager::setBlock(const BlockPos& block, BlockId id) {
  call<&BlockControls::setBlock>(*core_, block, id);
}

void SoundManager::resetBlocks(BlockId id) { call<&BlockControls::resetBlocks>(*core_, id); }

void SoundManager::setWallStrength(float strength) {
  call<&Acoustics::setWallStrength>(*core_, strength);
}

void SoundManager::setBlockLookup(BlockLookup lookup) {
  core_->scanner().setLookup(std::move(lookup));
}

void SoundManager::setSoundOcclusion(SoundHandle sound, std::optional<Occlusion> occlusion) {
  callOn<&VoiceControls::setOcclusion>(*core_, sound, occlusion);
}

void SoundManager::setReverb(std::optional<Reverb> reverb) {
  call<&MixControls::setReverb>(*core_, reverb);
}

void SoundManager::setUnderwater(bool underwater) {
  call<&Acoustics::setUnderwater>(*core_, underwater);
}

void SoundManager::step() { core_->step(); }

std::vector<Event> SoundManager::pollEvents() { return core_->events().take(); }

double SoundManager::audioTime() const { return core_->audioTime(); }

SoundInfo SoundManager::soundInfo(SoundHandle sound) const {
  return core_->ask([&](Engine& engine) { return engine.part<Inspector>().soundInfo(sound.id); });
}

std::vector<SoundInfo> SoundManager::listSounds() const {
  return core_->ask([](Engine& engine) { return engine.part<Inspector>().listSounds(); });
}

std::optional<BusInfo> SoundManager::busInfo(std::string_view bus) const {
  return core_->ask([&](Engine& engine) { return engine.part<Inspector>().busInfo(bus); });
}

float SoundManager::listenerGain() const {
  return core_->ask([](Engine& engine) { return engine.part<Inspector>().listenerGain(); });
}

std::optional<double> SoundManager::soundLength(std::string_view group) const {
  GroupLength length =
      core_->ask([&](Engine& engine) { return GroupLength(engine.part<Catalog>().find(group)); });
  return length.measure(core_->log());
}

Stats SoundManager::stats() const { return core_->stats(); }

Surroundings SoundManager::surroundings() const {
  return core_->look([](const Snapshot& snapshot) { return snapshot.surroundings; });
}

std::vector<AudibleSound> SoundManager::audibleSounds() const {
  return core_->look([](const Snapshot& snapshot) { return snapshot.audibleSounds(); });
}

}  // namespace earshot
