#pragma once

#include <cstddef>
#include <functional>
#include <iosfwd>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "earshot/offline_sound_manager.hpp"
#include "support/catch.hpp"
#include "support/measures.hpp"
#include "support/signals.hpp"
#include "support/temp_folder.hpp"

/// Declares `route`, and repeats the rest of the test for each of its values.
#define FOR_EACH_ROUTE()                                                    \
  const Route route = GENERATE(Route::sources, Route::crowd, Route::mixer); \
  CAPTURE(route)

namespace earshot::test {

/// The three ways to the output: OpenAL's sources, OpenAL with none, and the mixer alone.
enum class Route : std::uint8_t { sources, crowd, mixer };
std::ostream& operator<<(std::ostream& out, Route route);

/// The gain in each ear of a mono sound without a position.
inline constexpr double kCentreGain = 0.70710678;
/// Without HRTF, the share of a sound at one side that the far ear gets.
inline constexpr double kFarEar = 0.187;
/// The amplitude at which a default `tone` without a position is heard.
inline constexpr double kToneLevel = 0.5 * kCentreGain;
/// How long a call may wait for the engine's next tick.
inline constexpr double kTickSeconds = 0.016;

struct Stereo {
  std::vector<float> left;
  std::vector<float> right;

  Stereo& operator+=(const Stereo& later);
};

using Channels = std::vector<std::vector<float>>;
/// Takes interleaved frames apart.
[[nodiscard]] Channels channelsOf(Samples interleaved, std::size_t count);

/// An offline manager, with all that it logs and reports.
class Rig {
 public:
  /// The default has no limiter, so that samples can be compared.
  explicit Rig(Route route, Config config = {.limiter = false});

  void load(std::string_view name, const Signal& signal);
  /// Loads a tone of one second under its own name, and returns a spec that loops it.
  SoundSpec loopOf(int hz, double amplitude = 0.5);
  /// Puts the listener somewhere, looking along +Z.
  void listenAt(const Vec3& position, const Vec3& velocity = {});

  Stereo render(double seconds);
  Stereo renderFrames(std::size_t frames);
  /// For any layout of speakers.
  Channels renderChannels(std::size_t frames);
  /// Renders as a game runs: 60 times a second it calls `each_frame`, with the time, and `step()`.
  Stereo run(double seconds, const std::function<void(double)>& each_frame = {});
  /// Lets changes settle, then measures one frequency in the left ear.
  double settledLevel(double hz);

  /// Every event so far.
  const std::vector<Event>& events();
  [[nodiscard]] std::optional<Event> endOf(SoundHandle handle);
  /// The name of the reason why a sound ended, "live" if it has not, or "ended twice".
  [[nodiscard]] std::string fateOf(SoundHandle handle);

  /// Every message so far, a line each.
  [[nodiscard]] std::string log() const;
  /// How many messages contain the text.
  [[nodiscard]] std::size_t messagesWith(std::string_view text = {}) const;

 private:
  Config completed(Route route, Config config);

  int rate_hz_;
  std::size_t channels_;
  mutable std::mutex log_mutex_;
  std::vector<std::string> log_;
  std::vector<Event> events_;

 public:
  // Last, so that it can log for all of its life.
  OfflineSoundManager sound;
};

}  // namespace earshot::test
