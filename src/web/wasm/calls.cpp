// Reads the page's calls, in the form that module/sound_manager.js writes them.

#include <unordered_map>

#include "web/wasm/web_manager.hpp"

namespace earshot::web {
namespace {

// Braces, unlike a call's brackets, are evaluated from left to right.

Vec3 readVec3(Reader& in) { return {in.number(), in.number(), in.number()}; }
Cone readCone(Reader& in) { return {readVec3(in), in.single(), in.single(), in.single()}; }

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
  } else if constexpr (is_same_v<Value, std::uint64_t>) {
    return in.whole<std::uint64_t>();
  } else if constexpr (is_same_v<Value, Vec3>) {
    return readVec3(in);
  } else if constexpr (is_same_v<Value, Cone>) {
    return readCone(in);
  } else if constexpr (is_same_v<Value, GroupLimit>) {
    return {in.whole(), in.choice<GroupLimit::WhenFull>(), in.number()};
  } else if constexpr (is_same_v<Value, Ducking>) {
    return {in.single(), in.single(), in.single()};
  } else if constexpr (is_same_v<Value, std::optional<Occlusion>>) {
    return ifGiven(in, Occlusion{in.single(), in.single()});
  } else if constexpr (is_same_v<Value, std::optional<Reverb>>) {
    return ifGiven(in, Reverb{in.single(), in.single(), in.single(), in.single()});
  } else {
    return static_cast<Value>(in.number());
  }
}

template <>
SoundSpec read<SoundSpec>(Reader& in) {
  return {.name = std::string(in.text()),
          .gain = in.single(),
          .pitch = in.single(),
          .fade = in.single(),
          .start_time = in.number(),
          .loop = in.flag(),
          .use_local_fallback = in.flag(),
          .bus = std::string(in.text()),
          .priority = in.whole(),
          .attenuation = {in.choice<Attenuation::Model>(), in.single(), in.single(), in.single(),
                          in.flag()},
          .cone = readCone(in),
          .relative = in.flag(),
          .start_at = ifGiven(in, in.number())};
}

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
    {"loadSoundData", call<&WebManager::loadRemoteSound>},
    {"loadSoundGraph", call<&Manager::loadSoundGraph>},
    {"addSoundToGroup", call<&Manager::addSoundToGroup>},
    {"preload", call<&Manager::preload>},
    {"unload", call<&Manager::unload>},
    {"setGroupLimit", call<&Manager::setGroupLimit>},
    {"playSound", call<static_cast<Play>(&Manager::playSound)>},
    {"playSoundAt", call<static_cast<PlayAt>(&Manager::playSoundAt)>},
    {"crossfade", call<&Manager::crossfade>},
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
    {"setListenerGain", call<&WebManager::setOwnGain>},
    {"setSilenced", call<&WebManager::setSilenced>},
    {"addBus", call<&Manager::addBus>},
    {"setBusGain", call<&Manager::setBusGain>},
    {"setBusMuted", call<&Manager::setBusMuted>},
    {"pauseBus", call<&Manager::pauseBus>},
    {"resumeBus", call<&Manager::resumeBus>},
    {"stopBus", call<&Manager::stopBus>},
    {"duckBus", call<&Manager::duckBus>},
    {"setBusAcoustics", call<&Manager::setBusAcoustics>},
    {"setSoundOcclusion", call<&Manager::setSoundOcclusion>},
    {"setReverb", call<&Manager::setReverb>},
    {"setUnderwater", call<&Manager::setUnderwater>},
    {"setBlocks", setBlocks},
    {"setBlock", setBlock},
    {"soundInfo", soundInfo},
    {"listSounds", listSounds},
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
