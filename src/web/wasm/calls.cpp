// Reads the page's calls, in the form that module/sound_manager.js writes them.

#include <unordered_map>

#include "web/wasm/web_manager.hpp"

namespace earshot::web {
namespace {

// Braces, unlike a call's brackets, are evaluated from left to right.

Vec3 readVec3(Reader& in) { return {in.number(), in.number(), in.number()}; }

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
  } else if constexpr (is_same_v<Value, std::uint64_t> || is_same_v<Value, int> ||
                       is_same_v<Value, BlockId>) {
    return in.whole<Value>();
  } else if constexpr (std::is_enum_v<Value>) {
    return in.choice<Value>();
  } else if constexpr (is_same_v<Value, Vec3>) {
    return readVec3(in);
  } else if constexpr (is_same_v<Value, BlockPos>) {
    return {in.whole<std::int64_t>(), in.whole<std::int64_t>(), in.whole<std::int64_t>()};
  } else if constexpr (is_same_v<Value, std::span<const BlockId>>) {
    const std::string_view bytes = in.text();
    return {reinterpret_cast<const BlockId*>(bytes.data()), bytes.size()};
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
  return {read<Attenuation::Model>(in),
          read<float>(in),
          read<float>(in),
          read<float>(in),
          read<bool>(in),
          read<bool>(in),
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
          read<bool>(in),
          read<float>(in)};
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

template <class Value>
void write(Writer& out, const Value& value) {
  if constexpr (std::is_same_v<Value, std::string>) {
    out.text(value);
  } else if constexpr (std::is_same_v<Value, SoundHandle>) {
    out.put(value.id);
  } else if constexpr (std::is_same_v<Value, Vec3>) {
    out.put(value.x, value.y, value.z);
  } else if constexpr (std::is_same_v<Value, Occlusion>) {
    out.put(value.gain, value.treble);
  } else if constexpr (std::is_same_v<Value, Reverb>) {
    out.put(value.level, value.decay_seconds, value.treble_decay, value.delay_seconds);
  } else {
    out.put(value);
  }
}

template <class Value>
void write(Writer& out, const std::optional<Value>& value) {
  out.put(value.has_value());
  if (value) write(out, *value);
}

template <class Value>
void write(Writer& out, const std::vector<Value>& values) {
  out.put(values.size());
  for (const Value& value : values) write(out, value);
}

// Generated answers: see src/bindings.

template <>
void write(Writer& out, const SoundInfo& answer) {
  write(out, answer.handle);
  write(out, answer.name);
  write(out, answer.file);
  write(out, answer.bus);
  write(out, answer.state);
  write(out, answer.level);
  write(out, answer.silence);
  write(out, answer.age_seconds);
  write(out, answer.position_seconds);
  write(out, answer.started_seconds);
  write(out, answer.position);
  write(out, answer.gain);
  write(out, answer.pitch);
  write(out, answer.loop);
  write(out, answer.occlusion);
  write(out, answer.path_length);
  write(out, answer.direction);
}

template <>
void write(Writer& out, const AudibleSound& answer) {
  write(out, answer.handle);
  write(out, answer.name);
  write(out, answer.bus);
  write(out, answer.level);
  write(out, answer.heard_gain);
  write(out, answer.direction);
}

template <>
void write(Writer& out, const Surroundings& answer) {
  write(out, answer.reverb);
  write(out, answer.enclosure);
  write(out, answer.sky);
}

template <>
void write(Writer& out, const BusInfo& answer) {
  write(out, answer.parent);
  write(out, answer.gain);
  write(out, answer.muted);
  write(out, answer.paused);
  write(out, answer.acoustics);
}

template <>
void write(Writer& out, const Stats& answer) {
  write(out, answer.sources);
  write(out, answer.crowd);
  write(out, answer.virtualized);
  write(out, answer.shed);
  write(out, answer.audio_bytes);
  write(out, answer.open_files);
  write(out, answer.decoded_frames);
  write(out, answer.probes);
  write(out, answer.underruns);
  write(out, answer.dropped_events);
  write(out, answer.tick_seconds);
  write(out, answer.vector_target);
}
// End of generated answers.

template <class Result, class Manager, class... Arguments>
void callWith(WebManager& manager, Result (Manager::*method)(Arguments...), Reader& in) {
  std::apply([&](auto&&... arguments) { (manager.*method)(std::move(arguments)...); },
             std::tuple<std::decay_t<Arguments>...>{read<std::decay_t<Arguments>>(in)...});
}

// A question's first argument is the number that its answer goes under.
template <class Result, class Manager, class... Arguments>
void callWith(WebManager& manager, Result (Manager::*method)(Arguments...) const, Reader& in) {
  const double question = in.number();
  const Result answer =
      std::apply([&](auto&&... arguments) { return (manager.*method)(arguments...); },
                 std::tuple<std::decay_t<Arguments>...>{read<std::decay_t<Arguments>>(in)...});
  write(manager.answer(question), answer);
}

/// Reads a method's arguments by their types, and calls it.
template <auto kMethod>
void call(WebManager& manager, Reader& in) {
  callWith(manager, kMethod, in);
}

void setMaterials(WebManager& manager, Reader& in) {
  std::vector<Material> table(in.whole<std::uint16_t>());
  for (Material& material : table)
    material = {in.single(), in.single(), in.single(), in.whole<std::uint8_t>()};
  manager.setMaterials(table);
}

void soundLevels(WebManager& manager, Reader& in) {
  Writer& out = manager.answer(in.number());
  for (int left = in.whole(); left > 0; --left) {
    const SoundInfo info = manager.soundInfo(read<SoundHandle>(in));
    out.put(info.state, info.level, info.silence);
  }
}

void soundLength(WebManager& manager, Reader& in) {
  const double question = in.number();
  manager.measureLength(in.text(), [&manager, question](std::optional<double> seconds) {
    write(manager.answer(question), seconds);
  });
}

void stats(WebManager& manager, Reader& in) {
  const Stats stats = manager.stats();
  Writer& out = manager.answer(in.number());
  write(out, stats);
  out.put(manager.playedFrames(), manager.takePeak());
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
    {"setGroupClustering", call<&Manager::setGroupClustering>},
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
    {"setBlock", call<&Manager::setBlock>},
    {"resetBlocks", call<&Manager::resetBlocks>},
    {"setWallStrength", call<&Manager::setWallStrength>},
    {"setSoundOcclusion", call<&Manager::setSoundOcclusion>},
    {"setReverb", call<&Manager::setReverb>},
    {"setUnderwater", call<&Manager::setUnderwater>},
    {"audioTime", call<&Manager::audioTime>},
    {"audibleSounds", call<&Manager::audibleSounds>},
    {"surroundings", call<&Manager::surroundings>},
    {"soundInfo", call<&Manager::soundInfo>},
    {"listSounds", call<&Manager::listSounds>},
    {"busInfo", call<&Manager::busInfo>},
    // End of generated calls.
    {"loadSoundData", call<&WebManager::loadRemoteSound>},
    {"playSound", call<static_cast<Play>(&Manager::playSound)>},
    {"playSoundAt", call<static_cast<PlayAt>(&Manager::playSoundAt)>},
    {"crossfade", call<&Manager::crossfade>},
    {"setListenerGain", call<&WebManager::setOwnGain>},
    {"setSilenced", call<&WebManager::setSilenced>},
    {"setMaterials", setMaterials},
    {"setBlocks", call<&Manager::setBlocks>},
    {"soundLevels", soundLevels},
    {"soundLength", soundLength},
    {"listenerGain", call<&WebManager::ownGain>},
    {"stats", stats},
};

}  // namespace

void runCalls(WebManager& manager, Reader calls) {
  static const std::unordered_map<std::string_view, Call> by_name(std::begin(kCalls),
                                                                  std::end(kCalls));
  while (!calls.isDone()) by_name.at(calls.text())(manager, calls);
}

}  // namespace earshot::web
