#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "earshot/acoustics.hpp"
#include "earshot/events.hpp"
#include "earshot/vec3.hpp"

namespace earshot {

/// Where a sound is in its life. A `virtualized` one keeps time without being played.
enum class SoundState : std::uint8_t { loading, playing, virtualized, paused, ended };

/// The level of detail at which a sound is played. Where OpenAL does not render, the strongest
/// sounds are resampled just as well, but count as `crowd`. A `clustered` sound has no voice of its
/// own, and is heard through those of its cluster.
enum class Level : std::uint8_t { source, crowd, virtualized, clustered };

/// Why a live sound is not heard.
enum class Silence : std::uint8_t {
  none,
  out_of_range,
  over_budget,
  loading,
  paused,
  muted,
  occluded
};

/// One live sound, as of the last tick.
struct SoundInfo {
  SoundHandle handle{};
  std::string name{};  ///< Its group, in lower case.
  std::string file{};  ///< The member that was chosen.
  std::string bus{};
  SoundState state = SoundState::ended;
  Level level = Level::virtualized;
  Silence silence = Silence::none;
  double age_seconds = 0;                   ///< Since it was asked for.
  double position_seconds = 0;              ///< How far into the file it is.
  std::optional<double> started_seconds{};  ///< When it started, in `audioTime()`.
  std::optional<Vec3> position{};
  float gain = 0;  ///< Its own, with the fade so far.
  float pitch = 1;
  bool loop = false;
  // These three are as it was last in earshot.
  Occlusion occlusion{};   ///< All that blocks take from it, the longer way included.
  double path_length = 0;  ///< Of the way by which most of it comes, in the game's units.
  /// From where it arrives, as `AudibleSound::direction`.
  std::optional<Vec3> direction{};
};

/// A sound that is being heard.
struct AudibleSound {
  SoundHandle handle{};
  std::string name{};  ///< Its group, in lower case.
  std::string bus{};
  Level level = Level::crowd;
  float heard_gain = 0;  ///< With its distance, walls, buses and the listener's gain.
  /// A unit vector from the listener: +X to the right ear, +Y up, +Z ahead. Empty without a
  /// position.
  std::optional<Vec3> direction{};
};

/// Where the listener is, as the blocks tell.
struct Surroundings {
  Reverb reverb{};      ///< The one that is heard, which may have been set by hand.
  float enclosure = 0;  ///< 0 in a field, and 1 in a closed room.
  float sky = 1;        ///< How much open sky is in reach by air: 1 in a field, 0 in a sealed cave.
};

/// A bus's own settings, as they were set.
struct BusInfo {
  std::string parent{};
  float gain = 1;
  bool muted = false;
  bool paused = false;
  bool acoustics = true;
};

/// Counters for a debug overlay.
struct Stats {
  std::size_t sources = 0;      ///< Sounds at `Level::source`.
  std::size_t crowd = 0;        ///< The other sounds that are heard.
  std::size_t virtualized = 0;  ///< All other live sounds, those at `Level::clustered` included.
  std::size_t shed = 0;         ///< Those of them that there is no time to mix or load.
  std::size_t audio_bytes = 0;  ///< Decoded audio.
  std::size_t open_files = 0;
  std::uint64_t decoded_frames = 0;  ///< Since the start, like all the counts below.
  std::uint64_t probes = 0;          ///< Files whose format and length were read.
  std::uint64_t underruns = 0;       ///< Gaps, because the mixer or a stream was late.
  std::uint64_t dropped_events = 0;  ///< Lost because the game did not poll.
  double tick_seconds = 0;           ///< What a tick has cost of late.
  std::string vector_target{};       ///< The mixer's instruction set, such as "AVX2".
};

}  // namespace earshot
