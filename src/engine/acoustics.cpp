#include "engine/acoustics.hpp"

#include <numbers>
#include <utility>

#include "engine/arguments.hpp"
#include "engine/smoothing.hpp"

namespace earshot {
namespace {

constexpr double kSmoothingSeconds = 0.05;
/// What was found for a voice that has been out of earshot for this long says nothing any more.
constexpr double kForgetSeconds = 0.5;
constexpr Occlusion kUnderwater{0.7F, 0.04F};

/// A voice looks its ways up no more often than this, unless one has been opened or closed.
constexpr double kTraceSeconds = 0.125;
constexpr double kMovedNodes = 0.2;
/// For all voices that are not active. It keeps a tick short when very many are in earshot.
constexpr int kMaxTracesPerTick = 2000;
constexpr double kMaxWaitSeconds = 0.15;
/// A game that never calls `step()` still hears its sounds, no more than 50 ms late.
constexpr double kMaxWaitForStepSeconds = 0.05 - kTickSeconds;

/// For each block that the listener or the sound moves, a level changes by at most 4 dB.
constexpr float kMaxLossPerNode = 0.46F;
/// A direction likewise, unless the opening is so near that it must turn faster.
constexpr float kMaxRadiansPerNode = 0.25F;
/// Between two look-ups, a move counts as this far at least and at most. No move at all counts as
/// the most, so that a level soon arrives once all stands still.
constexpr double kMinCountedNodes = 0.15, kMaxCountedNodes = 1.5;
constexpr double kTeleportNodes = 16;
/// Below -50 dB a level may do as it likes.
constexpr float kFaintGain = 0.003F;

void approach(Occlusion& value, const Occlusion& target, float share) {
  earshot::approach(value.gain, target.gain, share);
  earshot::approach(value.treble, target.treble, share);
}

Vec3 toVector(const Direction& d) { return {d.x, d.y, d.z}; }

Direction toDirection(const Vec3& v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

// These two return whether `next` had to be held back, on its way from `last`.

bool holdLevel(Occlusion& next, const Occlusion& last, float max_loss) {
  const float factor = std::exp(std::min(kTotalLoss, max_loss));
  const auto held = [&](float gain, float from) {
    return std::clamp(gain, from > kFaintGain ? from / factor : 0,
                      std::max(from, kFaintGain) * factor);
  };
  const float treble_gain = held(next.gain * next.treble, last.gain * last.treble);
  const float gain = held(next.gain, last.gain);
  if (gain == next.gain && treble_gain == next.gain * next.treble) return false;
  next = {gain, gain > 0 ? std::min(1.0F, treble_gain / gain) : 0};
  return true;
}

bool holdBend(Direction& next, const Direction& last, const Vec3& straight, double max_radians) {
  if (next == last || max_radians >= std::numbers::pi) return false;
  const Vec3 from = unitOf(straight + toVector(last)), to = unitOf(straight + toVector(next));
  if (dot(from, to) >= std::cos(max_radians)) return false;
  // Between opposite directions, it turns by way of the sound's own.
  const Vec3 towards = to + straight * 0.01;
  const Vec3 across = unitOf(towards - from * dot(from, towards));
  next = toDirection(from * std::cos(max_radians) + across * std::sin(max_radians) - straight);
  return true;
}

}  // namespace

void Acoustics::setWallStrength(float strength) {
  if (!log_.expect(isWithin(strength, 0, 4), "setWallStrength: it must be from 0 to 4")) return;
  if (std::exchange(wall_strength_, strength) != strength) ++own_edits_;
}

void Acoustics::setOcclusionByHand(Voice& voice, const std::optional<Occlusion>& occlusion) {
  OcclusionState& state = voice.needExtras().occlusion;
  state.is_by_hand = occlusion.has_value();
  state.is_known = false;
  state.traced_at = kNotYet;
  state.detour_nodes = 0;
  if (occlusion) state.target = {*occlusion};
}

void Acoustics::update(double now) {
  // What was set before the first tick holds from the first frame.
  smoothing_ = shareAfter(now - std::exchange(now_, now), kSmoothingSeconds);
  approach(water_, is_underwater_ ? kUnderwater : Occlusion{}, smoothing_);
  listener_travel_nodes_ +=
      length(listener_.position() - std::exchange(last_listener_, listener_.position()));
  traces_left_ = kMaxTracesPerTick;

  blocks_.update(listener_.position(), now);
  world_ = blocks_.world();
  if (world_) epochs_ = world_->epochs();
  epochs_.ways += own_edits_ + (blocks_.worlds() << 16);

  constexpr double kPatienceSeconds = 3;
  if (!blocks_.isNeglected()) neglected_since_ = now;
  if (now - neglected_since_ > kPatienceSeconds) {
    log_.warn("blocks are not heard until the game calls step() each frame");
    neglected_since_ = now;
  }
}

void Acoustics::apply(Voice& voice, VoiceParams& params) {
  const bool is_traced = isTraced(voice);
  Occlusion occlusion = water_;
  if (is_traced || voice.extras) {
    OcclusionState& state = voice.needExtras().occlusion;
    if (now_ - std::exchange(state.heard_at, now_) > kForgetSeconds) {
      state.entered_at = now_;
      state.is_known = false;
    }
    // After a teleport, the old level must not linger.
    const bool is_fresh = is_traced && (!state.is_known || state.epochs.jump != epochs_.jump);
    if (is_traced && (is_fresh || isStale(voice, state))) trace(voice, state, is_fresh);
    if (!is_traced && !state.is_by_hand) state = {.heard = state.heard, .heard_at = now_};
    if (BrickRequests* requests = is_traced ? blocks_.requests() : nullptr)
      requests->noteSound(voice.position, params.gain, state.unknown);
    if (isWaiting(voice)) return;

    const bool is_sounding =
        voice.isActive() && voice.state() != VoiceState::buffering && voice.was_heard;
    const bool is_sudden =
        !is_sounding || (is_fresh && state.heard.occlusion.gain > state.target.occlusion.gain);
    const float share = is_sudden ? 1 : smoothing_;
    approach(state.heard.occlusion, state.target.occlusion, share);
    if (state.heard.bend != state.target.bend) {
      for (float Direction::*axis : {&Direction::x, &Direction::y, &Direction::z})
        earshot::approach(state.heard.bend.*axis, state.target.bend.*axis, share);
    }
    params.direction = bent(params.direction, state.heard.bend);
    occlusion = {occlusion.gain * state.heard.occlusion.gain,
                 occlusion.treble * state.heard.occlusion.treble};
  }
  params.gain *= occlusion.gain;
  params.treble = std::max(params.treble * occlusion.treble, kMinTreble);
}

Direction Acoustics::bent(const Direction& direction, const Direction& bend) const {
  if (bend == Direction{0, 0, 0}) return direction;
  const Direction own = listener_.fromWorld(bend);
  const Direction sum{direction.x + own.x, direction.y + own.y, direction.z + own.z};
  const float norm = std::sqrt(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z);
  return norm > 1e-3F ? Direction{sum.x / norm, sum.y / norm, sum.z / norm} : direction;
}

bool Acoustics::isWaiting(const Voice& voice) const {
  if (voice.was_heard || !voice.extras || voice.extras->occlusion.is_known || !isTraced(voice))
    return false;
  return now_ - voice.extras->occlusion.entered_at <
         (blocks_.isNeglected() ? kMaxWaitForStepSeconds : kMaxWaitSeconds);
}

bool Acoustics::isStale(const Voice& voice, const OcclusionState& state) const {
  if (state.epochs.ways != epochs_.ways) return true;
  if (now_ - state.traced_at < kTraceSeconds) return false;
  return state.epochs != epochs_ || state.is_lagging ||
         listener_travel_nodes_ - state.listener_travel_nodes > kMovedNodes ||
         (voice.position != state.position &&
          length(voice.position - state.position) > kMovedNodes);
}

void Acoustics::trace(Voice& voice, OcclusionState& state, bool is_fresh) {
  const auto beUnknown = [&] {
    state.is_known = false;
    state.target = {{blocks_.isNeglected() || wall_strength_ == 0 ? 1.0F : 0.0F}};
  };
  if (!voice.isActive() && --traces_left_ < 0) return is_fresh ? beUnknown() : void();
  const Ways ways = world_->waysOf(voice.position, rangeOf(voice.attenuation));
  const double moved_nodes = listener_travel_nodes_ - state.listener_travel_nodes +
                             length(voice.position - state.position);
  const bool is_edited = state.epochs.ways != epochs_.ways ||
                         (state.epochs.edit != epochs_.edit && moved_nodes < kMinCountedNodes);
  state.traced_at = now_;
  state.epochs = epochs_;
  state.position = voice.position;
  state.listener_travel_nodes = listener_travel_nodes_;
  state.unknown = ways.unknown ? ways.unknown : ways.unread;
  if (ways.unknown) return beUnknown();

  state.is_known = true;
  state.is_clear = ways.is_clear;
  Arrival next = blend(voice, ways, state.detour_nodes);
  state.is_lagging = false;
  // Grazing a wall, or two ways that trade places, would otherwise be a jump.
  if (!is_fresh && !is_edited && moved_nodes < kTeleportNodes) {
    const auto nodes = static_cast<float>(
        moved_nodes < 1e-3 ? kMaxCountedNodes
                           : std::clamp(moved_nodes, kMinCountedNodes, kMaxCountedNodes));
    const float radians =
        moved_nodes < 1e-3 ? 1 : nodes * std::max(kMaxRadiansPerNode, 1 / ways.opening_nodes);
    const bool holds_level =
        holdLevel(next.occlusion, state.target.occlusion, kMaxLossPerNode * nodes);
    state.is_lagging = holdBend(next.bend, state.target.bend,
                                unitOf(voice.position - listener_.position()), radians) ||
                       holds_level;
  }
  state.target = next;
}

// The way through the air supplies the power that the walls have taken, less its own losses.
Arrival Acoustics::blend(const Voice& voice, const Ways& ways, float& detour_nodes) const {
  const auto powerAfter = [](float loss) { return loss < kTotalLoss ? std::exp(-2 * loss) : 0; };
  float bass = powerAfter(ways.through_walls.bass), treble = powerAfter(ways.through_walls.treble);
  float round_share = 0;
  if (ways.has_way_round) {
    const auto distance = static_cast<float>(length(voice.position - listener_.position()));
    const auto levelAt = [&](float nodes) {
      return std::min(1.0F, voice.peakGain() * distanceGain(voice.attenuation, nodes));
    };
    const float farther =
        levelAt(distance + ways.detour_nodes) / std::max(levelAt(distance), 1e-20F);
    const float air = voice.attenuation.air_absorption ? airTreble(ways.detour_nodes) : 1;
    const auto roundPower = [&](float through, float Loss::*band, float gain) {
      return std::max(0.0F, powerAfter(ways.to_the_air.*band) - through) *
             powerAfter(ways.round.*band) * gain * gain;
    };
    const float round_bass = roundPower(bass, &Loss::bass, farther);
    const float round_treble = roundPower(treble, &Loss::treble, farther * air);
    bass += round_bass;
    treble += round_treble;
    // The treble says most about a direction.
    round_share =
        (round_bass / std::max(bass, 1e-20F) + round_treble / std::max(treble, 1e-20F)) / 2;
  }
  detour_nodes = round_share > 0.5F ? ways.detour_nodes : 0;
  const auto gainOf = [&](float power) {
    return wall_strength_ == 1
               ? std::sqrt(power)
               : std::pow(std::max(power, powerAfter(kTotalLoss - 0.01F)), wall_strength_ / 2);
  };
  const float gain = gainOf(bass);
  const Vec3 bend = ways.bend * (round_share * std::min(1.0F, wall_strength_));
  return {{gain, gain > 0 ? std::min(1.0F, gainOf(treble) / gain) : 0}, toDirection(bend)};
}

}  // namespace earshot
