#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "library/clip.hpp"
#include "library/sound_source.hpp"

namespace earshot {

/// Loads are served by priority, and within that by when they are needed.
struct Urgency {
  int priority = 0;
  double due_seconds = 0;  ///< On the audio clock.

  [[nodiscard]] bool comesBefore(const Urgency& other) const {
    return priority != other.priority ? priority > other.priority : due_seconds < other.due_seconds;
  }
};

struct LoadRequest {
  enum class Kind : std::uint8_t {
    probe,  ///< Read the format and the stated length.
    chunk,  ///< Decode frames.
    close,  ///< Let go of the file. This has no reply.
  };

  Kind kind = Kind::probe;
  std::uint64_t ticket = 0;  ///< Comes back in the reply.
  std::uint64_t file_id = 0;
  std::shared_ptr<const SoundSource> source{};
  Urgency urgency{};

  // For a chunk.
  SoundFormat format{};  ///< As probed.
  int channels = 0;
  std::int64_t first_frame = 0;
  std::int64_t frames = 0;
  bool trusts_jumps = false;  ///< As an earlier reply said.
};

enum class LoadFault : std::uint8_t { none, not_found, cannot_decode, changed };

struct LoadReply {
  std::uint64_t ticket = 0;
  LoadFault fault = LoadFault::none;
  std::string message{};  ///< The fault's cause, or a warning.

  // For a probe: one or the other.
  SoundFormat format{};
  std::shared_ptr<const Graph> live_graph{};

  // For a chunk. If it is short, `end_frame` is the true length of the sound.
  std::unique_ptr<Chunk> chunk{};
  std::int64_t end_frame = 0;
  bool trusts_jumps = false;
};

/// Does all of the engine's disk access and decoding. Called by one thread at a time.
class Loader {
 public:
  virtual ~Loader() = default;

  virtual void submit(LoadRequest request) = 0;
  /// The replies so far, in any order.
  [[nodiscard]] virtual std::vector<LoadReply> collect() = 0;
  [[nodiscard]] virtual std::size_t openFiles() const = 0;

  // A loader that keeps no queue of its own can ignore these.

  /// For a request that may still be waiting.
  virtual void hasten(std::uint64_t /*ticket*/, const Urgency& /*urgency*/) {}
  /// Returns true if the request had not begun, and now gets no reply.
  virtual bool cancel(std::uint64_t /*ticket*/) { return false; }
  /// How long the oldest request has been waiting to begin.
  [[nodiscard]] virtual double longestWaitSeconds() const { return 0; }

  /// Any thread. From now on requests may go unanswered.
  virtual void shutDown() {}
};

}  // namespace earshot
