#include "engine/rooms.hpp"

#include <utility>

#include "engine/smoothing.hpp"

namespace earshot {
namespace {

constexpr double kSmoothingSeconds = 0.15;
/// Of a sound that comes from another room or from outside, this much rings in the listener's.
constexpr float kShareFromOutside = 0.25F;
/// A room with a level below this is as good as open air.
constexpr float kDryLevel = 0.08F;
constexpr float kLongDecaySeconds = 1.8F;
/// However far off a sound is, its echo gains no more than 15 dB on it.
constexpr float kMinFalloff = 1.0F / 32;

constexpr std::uint64_t kTicksPerTurn = 16;
constexpr double kProbeAgainNodes = 5;
constexpr double kProbeAgainSeconds = 2;
/// A sound's first probe cannot wait. Later ones are spaced out, for all sounds together.
constexpr int kFirstProbesPerTick = 64;
constexpr double kSecondsBetweenProbes = 0.05;

/// From 0 at `from` to 1 at `to`.
float ramp(float value, float from, float to) {
  return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

/// Among trees or by a cliff, a few rays never escape. That is not worth a reverb.
Reverb unlessFaint(Reverb reverb) {
  reverb.level *= ramp(reverb.level, kDryLevel, 2 * kDryLevel);
  return reverb;
}

}  // namespace

void Rooms::update(std::span<ActiveVoice> voices, double now) {
  const float share = shareAfter(now - std::exchange(now_, now), kSmoothingSeconds);
  followListener(share);
  if (!blocks_.world() && surroundings_.reverb.level == 0) return;
  first_probes_left_ = kFirstProbesPerTick;
  ++ticks_;
  for (ActiveVoice& active : voices) {
    Voice* voice = active.voice;
    if (!voice || !buses_[voice->bus].settings.acoustics) continue;
    const bool is_traced = !by_hand_ && acoustics_.isTraced(*voice) && voice->extras &&
                           voice->extras->occlusion.is_known;
    // Voices take turns, but one that has yet to start cannot wait for its turn.
    const bool has_turn =
        (voice->id + ticks_) % kTicksPerTurn == 0 || voice->state() != VoiceState::playing;
    if (is_traced && has_turn) probe(*voice);
    if (surroundings_.reverb.level > 0 || (is_traced && voice->extras->is_in_a_room))
      send(*voice, active.params, is_traced, share);
  }
  for (Elsewhere& room : elsewhere_) follow(room, share);
}

void Rooms::followListener(float share) {
  const Propagation* world = blocks_.world();
  found_ = world ? unlessFaint(world->room().reverb()) : reverbs::kNone;
  const Reverb& target = by_hand_ ? *by_hand_ : found_;
  Reverb& reverb = surroundings_.reverb;
  // A room that is left rings out as it was.
  const float room_share = reverb.level == 0 ? 1 : target.level == 0 ? 0 : share;
  approach(reverb.decay_seconds, target.decay_seconds, room_share);
  approach(reverb.treble_decay, target.treble_decay, room_share);
  approach(reverb.delay_seconds, target.delay_seconds, room_share);
  approach(reverb.level, target.level, share);
  if (target.level == 0 && reverb.level < 1e-3F) reverb.level = 0;
  approach(surroundings_.enclosure, world ? world->room().enclosure() : 0, share);
  approach(surroundings_.sky, world ? world->sky().share : 1, share);
}

// An echo falls off half as fast as the direct sound, in decibels.
void Rooms::send(Voice& voice, VoiceParams& params, bool is_traced, float share) {
  float shared = 1, own_level = 0;
  if (is_traced) {
    RoomState& room = voice.extras->room;
    approach(room.shared, likenessOf(voice), voice.state() == VoiceState::playing ? share : 1);
    shared = room.shared;
    own_level = room.reverb.level * (1 - shared);
  }
  if (own_level == 0 && surroundings_.reverb.level == 0) return;

  float wetness = 1;
  if (voice.is_positional) {
    const float detour = voice.extras ? voice.extras->occlusion.detour_nodes : 0;
    const float falloff = distanceGain(
        voice.attenuation, static_cast<float>(length(spatializer_.offsetOf(voice))) + detour);
    wetness =
        1 / std::sqrt(std::clamp(std::max(1.0F, voice.peakGain()) * falloff, kMinFalloff, 1.0F));
  }
  if (surroundings_.reverb.level > 0)
    params.echo.here = voice.reverb_send * std::lerp(kShareFromOutside, wetness, shared);
  if (own_level == 0) return;

  const Reverb& own = voice.extras->room.reverb;
  params.echo.elsewhere = voice.reverb_send * wetness * own_level;
  params.echo.reverb = own.decay_seconds < kLongDecaySeconds ? 1 : 2;
  Elsewhere& room = elsewhere_[params.echo.reverb - 1U];
  const float power = std::pow(params.gain * params.echo.elsewhere, 2.0F);
  const auto [x, y, z] = spatializer_.listener.toWorld(params.direction);
  room.sum.add({1, x, y, z}, power);
  room.log_decay += power * std::log(own.decay_seconds);
  room.treble_decay += power * own.treble_decay;
}

void Rooms::probe(const Voice& voice) {
  RoomState& room = voice.extras->room;
  Propagation& world = *blocks_.world();
  const std::uint32_t epoch = world.epochs().edit + world.epochs().jump;
  const bool is_first = room.probed_at == kNotYet;
  // While a lookup is still reading the land, what was found first may be far off.
  const double patience = blocks_.requests() ? kProbeAgainSeconds / 8 : kProbeAgainSeconds;
  // While it is in plain view in the listener's room, it stays in that room.
  const bool is_with_listener =
      room.shared == 1 && voice.extras->occlusion.is_clear && surroundings_.enclosure > 0.9F;
  if (!is_first && is_with_listener) return;
  const bool is_stale = (room.edit_epoch != epoch && now_ - room.probed_at > patience) ||
                        (voice.position != room.position &&
                         length(voice.position - room.position) > kProbeAgainNodes);
  if (is_first ? --first_probes_left_ < 0 : !is_stale || now_ - probed_at_ < kSecondsBetweenProbes)
    return;
  if (!is_first) probed_at_ = now_;
  room = {unlessFaint(world.roomOf(voice.position)), room.shared, now_, epoch, voice.position};
  voice.extras->is_in_a_room = room.reverb.level > 0;
  if (!voice.extras->is_in_a_room && surroundings_.reverb.level == 0) room.shared = 0;
}

// A sound's estimate is rough, so it counts as in the listener's room unless it is clearly not.
float Rooms::likenessOf(const Voice& voice) const {
  constexpr double kNearNodes = 4;
  const RoomState& room = voice.extras->room;
  const Reverb& own = room.reverb;
  if (room.probed_at == kNotYet) return 1;
  if (voice.extras->occlusion.is_clear && length(spatializer_.offsetOf(voice)) < kNearNodes)
    return 1;
  if (own.level == 0 || found_.level == 0) return 0;
  const auto ratio = [](float a, float b) { return std::max(a, b) / std::min(a, b); };
  return (1 - ramp(ratio(own.decay_seconds, found_.decay_seconds), 1.7F, 3)) *
         (1 - ramp(ratio(own.level, found_.level), 1.5F, 3));
}

// With no sound in it, it keeps its settings, and rings out.
void Rooms::follow(Elsewhere& room, float share) const {
  const SoundSum sum = std::exchange(room.sum, {});
  const float log_decay = std::exchange(room.log_decay, 0.0F),
              treble_decay = std::exchange(room.treble_decay, 0.0F);
  if (sum.power < 1e-20F) return;
  if (now_ - std::exchange(room.fed_at, now_) > room.reverb.decay_seconds) share = 1;
  room.reverb.level = 1;
  approach(room.reverb.decay_seconds, std::exp(log_decay / sum.power), share);
  approach(room.reverb.treble_decay, treble_decay / sum.power, share);
  approach(room.direction.x, sum.x / sum.power, share);
  approach(room.direction.y, sum.y / sum.power, share);
  approach(room.direction.z, sum.z / sum.power, share);
}

Reverbs Rooms::reverbs() const {
  Reverbs all{ReverbParams{surroundings_.reverb}};
  for (std::size_t i = 0; i < elsewhere_.size(); ++i)
    all[i + 1] = {elsewhere_[i].reverb, spatializer_.listener.fromWorld(elsewhere_[i].direction)};
  return all;
}

}  // namespace earshot
