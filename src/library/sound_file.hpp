#pragma once

#include <array>
#include <memory>
#include <optional>

#include "library/loader.hpp"

namespace earshot {

/// What the engine knows of one file at one time. A reloaded file is a new SoundFile, so that its
/// audio never mixes with what older voices still play. The engine's thread only.
struct SoundFile {
  enum class State : std::uint8_t { unread, probing, ready, failed };

  std::shared_ptr<const SoundSource> source;
  std::optional<double> loop_start_seconds{};  ///< From the pack, in place of the file's own.
  std::optional<double> loop_end_seconds{};

  State state = State::unread;
  LoadFault fault = LoadFault::none;
  bool has_decoded = false;
  bool has_true_length = false;
  bool trusts_jumps = false;  ///< See `Decoder::trustsJumps`.
  std::uint64_t id = 0;
  std::uint64_t probe_ticket = 0;
  Urgency probe_urgency{};
  SoundFormat format{};

  // Once it is ready, it has either a graph or clips.
  std::shared_ptr<const Graph> live_graph{};
  std::optional<float> graph_load{};       ///< The share of a core that it takes at pitch 1.
  std::optional<float> run_correlation{};  ///< Between two runs of it with different seeds.
  std::unique_ptr<Clip> native{};
  std::unique_ptr<Clip> mixed_down{};  ///< Only for a stereo file.

  // Measured once a cluster needs them.
  std::optional<bool> is_tonal{};  ///< A hum, rather than a noise.
  std::optional<double>
      likeness_seconds{};  ///< Copies that are nearer in time than this are alike.

  std::shared_ptr<const std::string> label{};

  /// For events, which may wait long and must not keep the source's bytes alive.
  [[nodiscard]] const std::shared_ptr<const std::string>& sharedLabel() {
    if (!label) label = std::make_shared<const std::string>(source->label);
    return label;
  }
  /// A sound with a position plays in mono.
  [[nodiscard]] Clip& clip(bool mono) const { return mono && mixed_down ? *mixed_down : *native; }
  [[nodiscard]] double seconds() const {
    return static_cast<double>(native->frames()) / format.rate_hz;
  }
  /// Whether it is ready, and too long to be decoded in one piece.
  [[nodiscard]] bool isStreamed() const {
    return native && native->frames() >= native->chunkFrames();
  }
  /// Whether it failed in a way that a fresh look may cure.
  [[nodiscard]] bool isWorthRetrying() const {
    return state == State::failed && (has_decoded || fault == LoadFault::changed);
  }
};

}  // namespace earshot
