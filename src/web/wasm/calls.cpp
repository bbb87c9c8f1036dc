// Reads the page's calls, in the form that module/sound_manager.js writes them.

#include <unordered_map>

#include "web/wasm/web_manager.hpp"

namespace earshot::web {
namespace {

// Braces, unlike a call's brackets, are evaluated from left to right.

Vec3 readVec3(Reader& in) { return {in.number(), in.number(), in.number()}; }

BlockGrid::Block readBlock(Reader& in) {
  return {in.whole<std::int64_t>(), in.whole<std::int64_t>(), in.whole<std::int64_t>()};
}

template <class Value>
std::optional<Value> ifGiven(Reader& in, Value value) {
  return in.flag() ? std::optional(value) : std::nullopt;
}

template <class Value>
Value read(Reader& in) {
  using std::is_same_v;
  if constexpr (is_same_v<Value, std::string_view> || is_same_v<Value, std::string>) {
    return Value(in.text());
  } else if constexpr (is_same_v<Value, SoundHandle>) {
    return {in.whole<std::uint64_t>()};
  } else if constexpr (is_same_v<Value, std::uint64_t> || is_same_v<Value, int>) {
    return in.whole<Value>();
  } else if constexpr (std::is_enum_v<Value>) {
    return in.choice<Value>();
  } else if constexpr (is_same_v<Value, Vec3>) {
    return readVec3(in);
  } else if constexpr (is_same_v<Value, std::optional<double>>) {
    return ifGiven(in, in.number());
  } else if constexpr (is_same_v<Value, std::optional<Occlusion>>) {
    return ifGiven(in, Occlusion{in.single(), in.single()});
  } else if constexpr (is_same_v<Value, std::optional<Reverb>>) {
    return ifGiven(in, Reverb{in.single(), in.single(), in.single(), in.single()});
  } else {
    return static_cast<Value>(in.number());
  }
}

// Generated structs: see src/bindings.

template <>
Attenuation read<Attenuation>(Reader& in) {
  return {read<Attenuation::Model>(in), read<float>(in), read<float>(in), read<float>(in),
          read<bool>(in)};
}

template <>
Cone read<Cone>(Reader& in) {
  return {read<Vec3>(in), read<float>(in), read<float>(in), read<float>(in)};
}

template <>
SoundSpec read<SoundSpec>(Reader& in) {
  return {read<std::string>(in),
          read<float>(in),
          read<float>(in),
          read<float>(in),
          read<double>(in),
          read<bool>(in),
          read<bool>(in),
          read<std::string>(in),
          read<int>(in),
          read<Attenuation>(in),
          read<Cone>(in),
          read<bool>(in),
          read<std::optional<double>>(in),
          read<bool>(in)};
}

template <>
GroupLimit read<GroupLimit>(Reader& in) {
  return {read<int>(in), read<GroupLimit::WhenFull>(in), read<double>(in)};
}

template <>
Ducking read<Ducking>(Reader& in) {
  return {read<float>(in), read<float>(in), read<float>(in)};
}
// End of generated structs.

template <class Result, class Manager, class... Arguments>
void callWith(WebManager& manager, Result (Manager::*method)(Arguments...), Reader& in) {
  std::apply([&](auto&&... arguments) { (manager.*method)(std::move(arguments)...); },
             std::tuple<std::decay_t<Arguments>...>{read<std::decay_t<Arguments>>(in)...});
}

/// Reads a method's arguments by their types, and calls it.
template <auto kMethod>
void call(WebManager& manager, Reader& in) {
  callWith(manager, kMethod, in);
}

void setBlocks(WebManager& manager, Reader& in) {
  BlockGrid grid{readBlock(in), readBlock(in)};
  grid.palette.resize(in.whole<std::uint16_t>());
  for (Material& material : grid.palette) material = {in.single(), in.single(), in.single()};
  grid.cells = in.text();
  manager.setBlocks(std::move(grid));
}

void setBlock(WebManager& manager, Reader& in) {
  char* cell = manager.blocks().cell(readBlock(in));
  const auto kind = in.whole<std::uint8_t>();
  if (cell) *cell = static_cast<char>(kind);
}

// A question's first argument is the number that its answer goes under.

void putInfo(Writer& out, const SoundInfo& info) {
  const Vec3 position = info.position.value_or(Vec3{});
  out.put(info.handle.id).text(info.name).text(info.file).text(info.bus);
  out.put(info.state, info.level, info.silence, info.age_seconds, info.position_seconds,
          info.started_seconds.value_or(-1), position.x, position.y, position.z,
          info.position.has_value(), info.gain, info.pitch, info.loop);
}

void soundInfo(WebManager& manager, Reader& in) {
  Writer& out = manager.answer(in.number());
  putInfo(out, manager.soundInfo(read<SoundHandle>(in)));
}

void listSounds(WebManager& manager, Reader& in) {
  const std::vector<SoundInfo> sounds = manager.listSounds();
  Writer& out = manager.answer(in.number()).put(sounds.size());
  for (const SoundInfo& info : sounds) putInfo(out, info);
}

void audibleSounds(WebManager& manager, Reader& in) {
  const std::vector<AudibleSound> sounds = manager.audibleSounds();
  Writer& out = manager.answer(in.number()).put(sounds.size());
  for (const AudibleSound& sound : sounds) {
    const auto [x, y, z] = sound.direction.value_or(Vec3{});
    out.put(sound.handle.id).text(sound.name).text(sound.bus);
    out.put(sound.level, sound.heard_gain, x, y, z, sound.direction.has_value());
  }
}

void soundLevels(WebManager& manager, Reader& in) {
  Writer& out = manager.answer(in.number());
  for (int left = in.whole(); left > 0; --left) {
    const SoundInfo info = manager.soundInfo(read<SoundHandle>(in));
    out.put(info.state, info.level, info.silence);
  }
}

void busInfo(WebManager& manager, Reader& in) {
  Writer& out = manager.answer(in.number());
  const std::optional<BusInfo> bus = manager.busInfo(in.text());
  out.put(bus.has_value());
  if (bus) out.text(bus->parent).put(bus->gain, bus->muted, bus->paused, bus->acoustics);
}

void soundLength(WebManager& manager, Reader& in) {
  const double question = in.number();
  manager.measureLength(in.text(), [&manager, question](std::optional<double> seconds) {
    manager.answer(question).put(seconds.value_or(-1));
  });
}

void audioTime(WebManager& manager, Reader& in) {
  manager.answer(in.number()).put(manager.audioTime());
}

void listenerGain(WebManager& manager, Reader& in) {
  manager.answer(in.number()).put(manager.ownGain());
}

void stats(WebManager& manager, Reader& in) {
  const Stats stats = manager.stats();
  manager.answer(in.number())
      .put(stats.sources, stats.crowd, stats.virtualized, stats.shed, stats.audio_bytes,
           stats.open_files, stats.decoded_frames, stats.probes, stats.underruns,
           stats.dropped_events, stats.tick_seconds, manager.playedFrames(), manager.takePeak())
      .text(stats.vector_target);
}

using Manager = SoundManager;
using Play = SoundHandle (Manager::*)(const SoundSpec&);
using PlayAt = SoundHandle (Manager::*)(const SoundSpec&, const Vec3&, const Vec3&);
using Call = void (*)(WebManager&, Reader&);

constexpr std::pair<std::string_view, Call> kCalls[] = {
    // Generated calls: see src/bindings.
    {"loadSoundGraph", call<&Manager::loadSoundGraph>},
    {"addSoundToGroup", call<&Manager::addSoundToGroup>},
    {"preload", call<&Manager::preload>},
    {"unload", call<&Manager::unload>},
    {"setGroupLimit", call<&Manager::setGroupLimit>},
    {"stopSound", call<&Manager::stopSound>},
    {"fadeSound", call<&Manager::fadeSound>},
    {"updateSoundPosVel", call<&Manager::updateSoundPosVel>},
    {"setSoundGain", call<&Manager::setSoundGain>},
    {"setSoundPitch", call<&Manager::setSoundPitch>},
    {"setSoundLoop", call<&Manager::setSoundLoop>},
    {"setSoundCone", call<&Manager::setSoundCone>},
    {"pauseSound", call<&Manager::pauseSound>},
    {"resumeSound", call<&Manager::resumeSound>},
    {"seekSound", call<&Manager::seekSound>},
    {"setSoundParameter", call<&Manager::setSoundParameter>},
    {"sendSoundEvent", call<&Manager::sendSoundEvent>},
    {"updateListener", call<&Manager::updateListener>},
    {"addBus", call<&Manager::addBus>},
    {"setBusGain", call<&Manager::setBusGain>},
    {"setBusMuted", call<&Manager::setBusMuted>},
    {"pauseBus", call<&Manager::pauseBus>},
    {"resumeBus", call<&Manager::resumeBus>},
    {"stopBus", call<&Manager::stopBus>},
    {"duckBus", call<&Manager::duckBus>},
    {"setBusAcoustics", call<&Manager::setBusAcoustics>},
    {"pauseAll", call<&Manager::pauseAll>},
    {"resumeAll", call<&Manager::resumeAll>},
    {"stopAll", call<&Manager::stopAll>},
    {"setSoundOcclusion", call<&Manager::setSoundOcclusion>},
    {"setReverb", call<&Manager::setReverb>},
    {"setUnderwater", call<&Manager::setUnderwater>},
    // End of generated calls.
    {"loadSoundData", call<&WebManager::loadRemoteSound>},
    {"playSound", call<static_cast<Play>(&Manager::playSound)>},
    {"playSoundAt", call<static_cast<PlayAt>(&Manager::playSoundAt)>},
    {"crossfade", call<&Manager::crossfade>},
    {"setListenerGain", call<&WebManager::setOwnGain>},
    {"setSilenced", call<&WebManager::setSilenced>},
    {"setBlocks", setBlocks},
    {"setBlock", setBlock},
    {"soundInfo", soundInfo},
    {"listSounds", listSounds},
    {"audibleSounds", audibleSounds},
    {"soundLevels", soundLevels},
    {"busInfo", busInfo},
    {"soundLength", soundLength},
    {"audioTime", audioTime},
    {"listenerGain", listenerGain},
    {"stats", stats},
};

}  // namespace

void runCalls(WebManager& manager, Reader calls) {
  static const std::unordered_map<std::string_view, Call> by_name(std::begin(kCalls),
                                                                  std::end(kCalls));
  while (!calls.isDone()) by_name.at(calls.text())(manager, calls);
}

}  // namespace earshot::web
