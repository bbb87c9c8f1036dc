#pragma once

#include <array>
#include <cstdint>

#include "earshot/acoustics.hpp"
#include "space/listener.hpp"

namespace earshot {

class Clip;
class SoundReader;

/// The most that all of a voice's gains may come to.
inline constexpr float kMaxGain = 16;

/// Below this the shelf filter would reach down into the bass.
inline constexpr float kMinTreble = 0.01F;

/// The listener's room, and two for sounds in others.
inline constexpr std::size_t kReverbs = 3;

/// What a voice sends to the reverbs, as factors on its gain.
struct EchoSends {
  float here = 0;
  float elsewhere = 0;
  std::uint8_t reverb = 1;  ///< The one that gets `elsewhere`.

  friend bool operator==(const EchoSends&, const EchoSends&) = default;
};

/// One of the mixer's reverbs.
struct ReverbParams {
  Reverb reverb{};
  /// From where it is heard. The shorter this is, the more it is all around.
  Direction direction{0, 0, 0};

  friend bool operator==(const ReverbParams&, const ReverbParams&) = default;
};
using Reverbs = std::array<ReverbParams, kReverbs>;

/// How a voice sounds now. The engine works it out each tick, and the mixer ramps to it.
struct VoiceParams {
  double step = 1;  ///< Frames of the sound for each frame of output.
  float gain = 0;
  float treble = 1;  ///< The gain at 5 kHz of a high shelf.
  Direction direction{};
  EchoSends echo{};
  bool is_positional = false;
  /// Among the strongest: it is resampled band-limited, and has an object if there is a panner.
  bool is_foreground = false;

  friend bool operator==(const VoiceParams&, const VoiceParams&) = default;
};

/// What to play, and from when. The engine keeps the sound alive until its slot is done.
struct VoiceStart {
  const Clip* clip = nullptr;
  SoundReader* live = nullptr;  ///< In place of a clip: a sound that keeps its own position.
  double clip_frame = 0;        ///< Where in the clip it is at `frame`.
  std::int64_t frame = 0;       ///< On the mixer's clock.
  bool ramps_in = false;        ///< Otherwise its attack is left sharp.
  bool loops = false;
  bool keeps_time = false;  ///< If `frame` has passed, skip what was missed rather than run late.
};

/// A voice's number in the mixer.
using Slot = std::uint32_t;

}  // namespace earshot
