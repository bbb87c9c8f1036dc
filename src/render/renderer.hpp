#pragma once

#include <cstdint>
#include <optional>

#include "earshot/acoustics.hpp"
#include "render/live_sound.hpp"
#include "space/listener.hpp"

namespace earshot {

/// OpenAL Soft 1.19.1 goes no higher, so no renderer does.
inline constexpr float kMaxGain = 16;
/// A mono sound without a position has this gain in each ear.
inline constexpr float kCentreGain = 0.70710678F;

/// How a voice sounds now. The engine works it out once, for every renderer.
struct Placement {
  double step = 1;  ///< Frames of the sound for each frame of output.
  float gain = 0;
  float treble = 1;  ///< The gain at 5 kHz of a high shelf.
  Direction direction{};
  bool is_positional = false;
  bool has_reverb = false;

  friend bool operator==(const Placement&, const Placement&) = default;
};

/// What to play, and from when. The engine keeps the sound alive until the slot is done.
struct Entrance {
  const Clip* clip = nullptr;
  LiveSound* live = nullptr;     ///< In place of a clip, for the mixer only.
  double clip_frame = 0;         ///< Where in the clip it is at `frame`.
  std::int64_t frame = 0;        ///< On the renderer's clock.
  std::int64_t ramp_frames = 0;  ///< How long it ramps in; 0 leaves its attack sharp.
  bool loops = false;
  bool keeps_time = false;  ///< If `frame` has passed, skip what was missed rather than run late.
};

using Slot = std::uint32_t;

/// One way of playing voices: an OpenAL source each, or the mixer. The engine's ticks call it.
class Lane {
 public:
  virtual ~Lane() = default;

  /// The first frame that is not rendered yet.
  [[nodiscard]] virtual std::int64_t earliestFrame() const = 0;
  /// Empty if every slot is taken.
  [[nodiscard]] virtual std::optional<Slot> start(const Entrance& entrance,
                                                  const Placement& placement) = 0;
  /// Ramps to the placement. Call it every tick; it is cheap when nothing has changed.
  /// Returns false if the lane cannot follow so quick a change without a click.
  virtual bool update(Slot slot, const Placement& placement) = 0;
  /// Ramps down from `frame`, or at once if that has passed. A later call may bring it forward.
  virtual void stop(Slot slot, std::int64_t frame) = 0;
  /// How long a stop at once takes, for whatever shall ramp in opposite.
  [[nodiscard]] virtual std::int64_t stopFrames() const = 0;
  /// Frees the slot if it has fallen silent for good, and says whether it did.
  virtual bool freeIfDone(Slot slot) = 0;
};

/// Makes sound of what the engine decides. It holds nothing that the engine cannot give again, so
/// it can be thrown away and rebuilt. One thread at a time calls it.
class Renderer {
 public:
  virtual ~Renderer() = default;

  [[nodiscard]] virtual int rateHz() const = 0;
  /// Starts a tick, and returns the frame that the engine shall take as now.
  virtual std::int64_t beginTick() = 0;
  /// Makes the tick's changes heard, all together. Needs nothing of the engine's.
  virtual void commit() = 0;

  /// How many voices may have a source at once.
  [[nodiscard]] virtual std::size_t maxSources() const = 0;
  /// Null if `maxSources` is 0.
  [[nodiscard]] virtual Lane* sources() = 0;
  [[nodiscard]] virtual Lane& crowd() = 0;
  virtual void setReverb(const Reverb& reverb) = 0;

  /// Odd while another thread may be reading chunks; it rises as each such read begins and ends.
  [[nodiscard]] virtual std::uint64_t readEpoch() const = 0;
  /// Memory in its own copies of audio.
  [[nodiscard]] virtual std::size_t copiedBytes() const = 0;
  /// Gaps in its output since the last call.
  [[nodiscard]] virtual std::uint64_t takeUnderruns() = 0;
};

}  // namespace earshot
