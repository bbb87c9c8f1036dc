#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace earshot {

/// Whether to render for headphones. `automatic` follows the device, and without one means off.
enum class Hrtf : std::uint8_t { automatic, on, off };

/// The output's channels, in the order of a WAV: front left and right; with 5.1 and 7.1, centre and
/// bass effects, which is silent; with quad and 7.1, back; with 5.1 and 7.1, side. `automatic`
/// follows the device if OpenAL Soft is 1.22 or later, and otherwise means stereo.
enum class SpeakerLayout : std::uint8_t { automatic, stereo, quad, surround_5_1, surround_7_1 };

/// The samples in each frame.
[[nodiscard]] constexpr int channelCount(SpeakerLayout layout) {
  return layout == SpeakerLayout::automatic ? 2 : 2 * static_cast<int>(layout);
}

/// An `error` is a call or a sound that failed. With a `warning`, it works but not as was meant.
enum class Severity : std::uint8_t { info, warning, error };

/// Fixed when a manager is made. A value out of range is reported and replaced by its default.
struct Config {
  int sources = 32;         ///< The strongest sounds, which get the best quality: 0 to 1,024.
  int crowd = 1024;         ///< Further sounds that are heard: 0 to 65,536.
  int max_sounds = 262144;  ///< Live sounds in all: 1 to 16,777,216.
  double cache_mb = 64;     ///< Decoded audio to keep, besides what is playing: 0 to 1e9.
  int rate_hz = 48000;      ///< Offline and pull output; a device has its own: 8,000 to 192,000.
  Hrtf hrtf = Hrtf::automatic;
  /// EARSHOT_SPEAKERS overrides it for a device. Only stereo can have HRTF.
  SpeakerLayout speakers = SpeakerLayout::automatic;
  bool limiter = true;        ///< Keeps the output within full scale.
  bool right_handed = false;  ///< The game's +X is to the left when it looks along +Z.
  /// The game's units in one block, which counts as a metre: 0.0001 to 1e6.
  double units_per_node = 1;
  double doppler = 0;           ///< Strength of the Doppler effect, where 1 is natural: 0 to 100.
  double speed_of_sound = 343;  ///< In nodes a second: 0.001 to 1e9.
  bool watch_packs = false;     ///< Reload a pack when its files change.
  int block_lookups_per_step = 8192;  ///< The most that one `step()` looks up: 2,048 to 1e8.
  /// The positional sounds of a group add up to a ceiling, and play through a few voices.
  bool cluster = true;
  double cluster_gain_db = 6;  ///< That ceiling, above the loudest of them alone: 0 to 60.
  /// For random choices. Empty: different each run, but fixed offline.
  std::optional<std::uint64_t> seed{};
  /// A name from `listDevices()`, or "off"; empty is the default. EARSHOT_DEVICE overrides it.
  std::string device{};
  /// Gets each message, one at a time, on any thread; it may call the manager. Empty: stderr.
  std::function<void(std::string_view message)> log{};
  /// In place of `log`, for a game that wants the severity too.
  std::function<void(Severity severity, std::string_view message)> on_message{};
};

}  // namespace earshot
