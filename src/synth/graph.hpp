#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace earshot {

/// Graphs are mono and always run at this rate.
inline constexpr int kGraphRateHz = 48000;
inline constexpr std::size_t kMaxGraphBytes = std::size_t{64} * 1024;

/// Mono audio for a `player` node.
struct Recording {
  std::vector<float> samples;
  int rate_hz = 0;
};

/// Called while parsing, for a player node. Throws Error if there is no such recording.
using RecordingFinder = std::function<std::shared_ptr<const Recording>(const std::string& name)>;

namespace synth {
struct Program;
}

/// A checked sound graph. It is immutable, and shared between threads.
class Graph {
 public:
  /// Throws an Error of the form `line 3: ...`; the caller adds the file's name.
  [[nodiscard]] static std::shared_ptr<const Graph> parse(std::string_view toml,
                                                          const RecordingFinder& find);

  explicit Graph(std::shared_ptr<const synth::Program> program);

  /// Its fixed length, or nothing if it runs until it is stopped or until it ends itself.
  [[nodiscard]] std::optional<std::int64_t> frames() const;
  /// The longest that it may last, if it has a limit.
  [[nodiscard]] std::optional<std::int64_t> maxFrames() const;
  /// About how much memory a GraphPlayer of it takes.
  [[nodiscard]] std::size_t playerBytes() const;
  /// Whether it has parameters or events, or no fixed length.
  [[nodiscard]] bool isLive() const;
  /// From the file: what a graph that is computed once is run with.
  [[nodiscard]] std::uint64_t seed() const;

  /// Names match in any letter case. Neither search allocates.
  [[nodiscard]] std::optional<std::size_t> findParameter(std::string_view name) const;
  [[nodiscard]] std::optional<std::size_t> findEvent(std::string_view name) const;

 private:
  friend class GraphPlayer;
  std::shared_ptr<const synth::Program> program_;
};

/// One running copy of a graph. All allocation is in the constructor.
class GraphPlayer {
 public:
  GraphPlayer(std::shared_ptr<const Graph> graph, std::uint64_t seed);
  GraphPlayer(const GraphPlayer&) = delete;
  GraphPlayer& operator=(const GraphPlayer&) = delete;
  ~GraphPlayer();

  /// Lock-free, from any thread; the newest value wins, and NaN is ignored. It is clamped to the
  /// declared range and smoothed, except that a value set before the first render applies at once.
  void setParameter(std::size_t index, float value);
  /// Lock-free, from any thread. The event fires within the next 64 frames rendered.
  void sendEvent(std::size_t index);

  /// Returns the frames written, fewer than asked once the graph has ended. They are finite, and
  /// bit-identical for any split into blocks. One thread at a time; never allocates or locks.
  std::size_t render(std::span<float> out);

  /// Whether it ended because it went non-finite or absurdly loud. Any thread may ask.
  [[nodiscard]] bool blewUp() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace earshot
