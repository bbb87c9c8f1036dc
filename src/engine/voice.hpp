#pragma once

#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "base/chain.hpp"
#include "earshot/acoustics.hpp"
#include "engine/playhead.hpp"
#include "library/group.hpp"
#include "render/graph_reader.hpp"

namespace earshot {

inline constexpr std::uint32_t kNowhere = std::numeric_limits<std::uint32_t>::max();
inline constexpr double kNotYet = -std::numeric_limits<double>::infinity();

/// What stands between a voice and the listener. Times are the engine's.
struct Shadow {
  Occlusion heard{};  ///< Follows `target` smoothly.
  Occlusion target{};
  double heard_at = kNotYet;  ///< When the voice was last in earshot.
  double entered_at = 0;      ///< When it came into earshot.
  double traced_at = kNotYet;
  bool is_by_hand = false;
};

/// A graph's state. It has a `reader` from when it is first heard.
struct GraphState {
  std::shared_ptr<GraphReader> reader;
  std::vector<std::pair<std::string, float>> parameters;
  std::vector<std::string> early_events;  ///< Sent before it had the chance to start.
};

/// What few voices need.
struct VoiceExtras {
  Cone cone;
  Vec3 velocity;
  Shadow shadow;
  GraphState graph;
};

/// One live sound. A game may have hundreds of thousands, so mind its size. The fields that a tick
/// reads come first.
struct Voice {
  std::uint64_t id = 0;  ///< Its handle; 0 while the voice is spare.
  Voice* next_in_table = nullptr;
  Vec3 position;                    ///< In nodes.
  std::uint32_t active = kNowhere;  ///< Its place among the ActiveVoices.
  Attenuation attenuation;
  Playhead playhead;
  std::unique_ptr<VoiceExtras> extras;
  float pack_gain = 1;
  int priority = 0;
  std::uint16_t bus = 0;
  bool is_positional : 1 = false;
  bool is_relative : 1 = false;
  bool loops : 1 = false;
  bool is_exact : 1 = false;   ///< Scheduled to the frame.
  bool has_begun : 1 = false;  ///< Its file is known to be good, and its time has started.
  bool was_heard : 1 = false;
  bool needs_seek : 1 = true;  ///< `playhead.seconds` is still as the game gave it.
  float pitch = 1;             ///< As the game set it.
  float pack_pitch = 1;
  std::uint32_t deadline = kNowhere;  ///< Its place in its bus's heap.
  std::uint32_t cell = 0;
  ChainLink<Voice> in_cell;
  ChainLink<Voice> in_group;
  ChainLink<Voice> in_priority;
  std::shared_ptr<SoundFile> file;
  Group* group = nullptr;
  double asked_at = 0;
  double started_at = kNotYet;

  [[nodiscard]] bool isActive() const { return active != kNowhere; }
  [[nodiscard]] bool isLiveGraph() const { return file->live_graph != nullptr; }
  [[nodiscard]] Clip& clip() const { return file->clip(is_positional); }
  [[nodiscard]] GraphReader* graphReader() const {
    return extras ? extras->graph.reader.get() : nullptr;
  }

  /// Whether any of its time has passed, heard or not.
  [[nodiscard]] bool hasStarted(double now) const {
    if (!has_begun || started_at > now) return false;
    return was_heard ||
           (file->state != SoundFile::State::failed && (playhead.holds & kHoldStarved) == 0);
  }

  VoiceExtras& needExtras() {
    if (!extras) extras = std::make_unique<VoiceExtras>();
    return *extras;
  }
};

}  // namespace earshot
