#pragma once

#include <optional>

#include "engine/voice.hpp"

namespace earshot {

/// A sound whose occlusion is worth tracing.
struct TraceJob {
  std::uint64_t id = 0;
  Vec3 position;
  float urgency = 0;
};

/// From a sound's gain and the time since it was traced. The root lets quiet ones have their turn.
[[nodiscard]] inline float traceUrgency(float gain, double stale_seconds = 1000) {
  return static_cast<float>(std::min(1000.0, stale_seconds)) * std::sqrt(gain);
}

/// Smooths what walls, rooms and water do, whether traced or set by hand.
class Acoustics {
 public:
  void setTracing(bool is_tracing);
  [[nodiscard]] bool isTracing() const { return is_tracing_; }
  void setRoom(const Reverb& reverb) {
    room_ = reverb;
    has_been_traced_ = true;
    room_set_at_ = now_;
  }
  void setReverbByHand(const std::optional<Reverb>& reverb) { by_hand_ = reverb; }
  void setUnderwater(bool is_underwater) { is_underwater_ = is_underwater; }
  void setOcclusionByHand(Voice& voice, const std::optional<Occlusion>& occlusion) const;
  void setTraced(Voice& voice, const Occlusion& occlusion) const;

  /// Call as each tick begins.
  void update(double now);
  [[nodiscard]] const Reverb& reverb() const { return reverb_; }
  /// Whether it leaves alone every voice that has no occlusion of its own.
  [[nodiscard]] bool isIdle() const {
    return !is_tracing_ && water_ == Occlusion{} && reverb_.level == 0;
  }

  /// What dampens a voice that is in earshot at `gain`. Notes that it wants tracing.
  [[nodiscard]] Occlusion dampingOf(Voice& voice, float gain);
  /// Whether a voice should stay silent a little longer, so as to be muffled from its first frame.
  [[nodiscard]] bool awaitsTrace(const Voice& voice) const;
  /// The same, but for as long as `step()` is being called, and has not come to it.
  [[nodiscard]] bool isUntraced(const Voice& voice) const;
  /// True once, when sounds have long been in earshot and `step()` has never traced anything.
  [[nodiscard]] bool noticesNeglect();

  /// Of the voices in earshot in the last tick, more than one step can trace.
  void listUrgentJobs(std::vector<TraceJob>& jobs);

 private:
  [[nodiscard]] TraceJob jobFor(const Voice& voice, float gain) const;
  [[nodiscard]] bool isTraced(const Voice& voice) const;
  [[nodiscard]] bool lacksTrace(const Voice& voice) const;

  double now_ = 0;
  float smoothing_ = 1;  ///< The share of the way to its target that occlusion goes in this tick.
  bool is_tracing_ = false;
  bool is_underwater_ = false;
  bool has_ticked_ = false;
  bool has_been_traced_ = false;
  double wanting_since_ = 0;
  double room_set_at_ = kNotYet;
  Occlusion water_;
  Reverb room_;
  std::optional<Reverb> by_hand_;
  Reverb reverb_;
  std::vector<TraceJob> jobs_;  ///< One for each voice in earshot.
};

}  // namespace earshot
