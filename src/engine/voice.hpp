#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "base/chain.hpp"
#include "earshot/acoustics.hpp"
#include "engine/graph_instance.hpp"
#include "engine/playhead.hpp"
#include "library/group.hpp"
#include "space/listener.hpp"
#include "space/propagation.hpp"

namespace earshot {

inline constexpr std::uint32_t kNowhere = std::numeric_limits<std::uint32_t>::max();
inline constexpr double kNotYet = -std::numeric_limits<double>::infinity();

/// Only VoiceStates changes it. doc/architecture.md has a diagram.
enum class VoiceState : std::uint8_t {
  pending,      ///< It waits for the next tick, and for its file's format. Its time stands still.
  virtualized,  ///< It is not heard, and keeps time.
  // In the other three it is active: chosen to be heard.
  joining,    ///< It keeps time while its audio loads, and will join in where it then is.
  buffering,  ///< Its time stands still while its audio loads, so that nothing is skipped.
  playing,    ///< It has a slot in the mixer.
};

/// How a sound arrives.
struct Arrival {
  Occlusion occlusion{};
  Direction bend{0, 0, 0};  ///< Add it to the unit vector towards the sound, in the world.
};

/// What stands between a voice and the listener. Times are the engine's.
struct OcclusionState {
  Arrival heard{};  ///< Follows `target` smoothly.
  Arrival target{};
  float detour_nodes = 0;
  bool is_by_hand = false;
  bool is_known = false;      ///< The blocks on its way are.
  bool is_clear = false;      ///< No wall is on its straight line.
  bool is_lagging = false;    ///< `target` has been held back, and has further to go.
  double heard_at = kNotYet;  ///< When the voice was last in earshot.

  // As of the last time that its ways were looked up.
  double traced_at = kNotYet;
  Propagation::Epochs epochs{};
  Vec3 position{};
  double listener_travel_nodes = 0;

  double entered_at = 0;           ///< When it came into earshot.
  std::optional<Block> unknown{};  ///< A block that it is waiting for.
};

/// The room that a voice is in.
struct RoomState {
  Reverb reverb{};
  float shared = 1;  ///< How far that is the listener's room. It follows smoothly.
  double probed_at = kNotYet;
  std::uint32_t edit_epoch = 0;
  Vec3 position{};
};

/// What the game has told a graph, and its instance from when it is first heard.
struct GraphState {
  std::shared_ptr<GraphInstance> instance;
  std::vector<std::pair<std::string, float>> parameters;
  std::vector<std::string> early_events;  ///< Sent before it had the chance to start.
};

class VoiceTree;

/// What few voices need.
struct VoiceExtras {
  /// What a tick reads, unless something has changed, comes first.
  static constexpr std::size_t kHotBytes = 136;

  bool is_in_a_room = false;  ///< As `room` says.
  OcclusionState occlusion;
  RoomState room;
  Cone cone;
  Vec3 velocity;
  GraphState graph;
};

/// One live sound. A game may have hundreds of thousands, so mind its size. The fields that a tick
/// reads lie within the first `kHotBytes`.
class Voice {
 public:
  static constexpr std::size_t kHotBytes = 128;

  std::uint64_t id = 0;  ///< Its handle; 0 while the voice is spare.
  Voice* next_in_table = nullptr;
  Vec3 position;  ///< In nodes.

 private:
  friend class VoiceStates;
  VoiceState state_ : 3 = VoiceState::pending;
  bool is_paused_ : 1 = false;  ///< By the game. That stops its time in any state.

 public:
  bool is_positional : 1 = false;
  bool is_relative : 1 = false;
  bool is_clustered : 1 = false;
  bool has_cone : 1 = false;
  bool loops : 1 = false;
  bool is_exact : 1 = false;     ///< Scheduled to the frame.
  bool is_admitted : 1 = false;  ///< It counts against limits. One that is scheduled does not yet.
  bool has_begun : 1 = false;    ///< Its file is known to be good, and its time has started.
  bool was_heard : 1 = false;
  bool needs_seek : 1 = true;  ///< `playhead.seconds` is still as the game gave it.
  std::uint16_t bus = 0;
  Attenuation attenuation;
  Playhead playhead;
  std::unique_ptr<VoiceExtras> extras;
  float pack_gain = 1;
  int priority = 0;
  /// Where it is among the active voices, or while it is virtual, in its leaf.
  std::uint32_t place = kNowhere;
  std::uint32_t leaf = kNowhere;
  VoiceTree* tree = nullptr;  ///< From when it is first virtual.
  float pitch = 1;            ///< As the game set it.
  float pack_pitch = 1;
  float reverb_send = 1;
  std::uint32_t deadline = kNowhere;  ///< Its place in its bus's heap.
  ChainLink<Voice> in_priority;
  std::shared_ptr<SoundFile> file;
  Group* group = nullptr;
  double asked_at = 0;
  double started_at = kNotYet;

  [[nodiscard]] VoiceState state() const { return state_; }
  [[nodiscard]] bool isActive() const { return state_ >= VoiceState::joining; }
  [[nodiscard]] bool isPaused() const { return is_paused_; }
  /// Its own gain is never higher, until the game changes it.
  [[nodiscard]] float peakGain() const {
    return is_paused_ ? 0 : pack_gain * std::max(playhead.gain, playhead.target_gain);
  }
  [[nodiscard]] bool isLiveGraph() const { return file->live_graph != nullptr; }
  [[nodiscard]] Clip& clip() const { return file->clip(is_positional); }
  /// Null unless it is a live graph that has been heard and has kept its state.
  [[nodiscard]] GraphReader* graphReader() const {
    return extras && extras->graph.instance ? extras->graph.instance->reader.get() : nullptr;
  }

  /// Whether any of its time has passed, heard or not.
  [[nodiscard]] bool hasStarted(double now) const {
    if (!has_begun || !is_admitted || started_at > now) return false;
    return was_heard ||
           (file->state != SoundFile::State::failed && state_ != VoiceState::buffering);
  }

  void setCone(const Cone& cone) {
    has_cone = true;
    needExtras().cone = cone;
  }

  VoiceExtras& needExtras() {
    if (!extras) extras = std::make_unique<VoiceExtras>();
    return *extras;
  }
};

}  // namespace earshot
