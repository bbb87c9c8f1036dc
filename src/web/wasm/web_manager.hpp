#pragma once

#include "earshot/sound_manager.hpp"
#include "render/renderer.hpp"
#include "web/wasm/worker_loader.hpp"

namespace earshot::web {

/// What a record in a message to the page is.
enum class Record : std::uint8_t { answer, event, log };

/// The manager inside the AudioWorklet. `render` belongs to `process()` and never allocates; all
/// else belongs to the message handler, which is the same thread.
class WebManager final : public SoundManager {
 public:
  static constexpr std::size_t kMaxRenderFrames = 1024;

  /// Logs to `to_page`, which must outlive it.
  [[nodiscard]] static std::unique_ptr<WebManager> make(Config config, Writer& to_page);

  /// Runs one tick, and sends the page its events and answers.
  void tick();
  /// Returns interleaved frames, at most kMaxRenderFrames, which last until the next call.
  const float* render(std::size_t frames);
  /// Moves time on while the browser asks for no audio.
  void coast(double seconds);

  /// While silenced, all sounds are virtual and keep time. Ending it drops stale one-shots.
  void setSilenced(bool is_silenced);
  /// These stand in for the listener's gain calls, since silencing uses that gain too.
  void setOwnGain(float gain);
  [[nodiscard]] float ownGain() const { return own_gain_; }

  void loadRemoteSound(std::string_view name, std::uint64_t key);
  /// Like `soundLength`, but it may answer later, when the Worker has read the headers.
  void measureLength(std::string_view group, std::function<void(std::optional<double>)> answer);
  [[nodiscard]] WorkerLoader& loader() { return loader_; }

  /// Starts the answer to a question.
  [[nodiscard]] Writer& answer(double question) { return to_page_.put(Record::answer, question); }
  [[nodiscard]] std::int64_t playedFrames() const { return played_frames_; }
  /// The largest sample since the last call.
  [[nodiscard]] float takePeak();

 private:
  WebManager(std::unique_ptr<Core> core, WorkerLoader& loader, Writer& to_page);

  void tickEngine();
  void dropOneShots();

  const int rate_hz_;
  WorkerLoader& loader_;
  Writer& to_page_;
  Renderer renderer_;
  std::array<float, 2 * kMaxRenderFrames> block_{};
  float own_gain_ = 1;
  bool is_silenced_ = false;
  float fader_ = 1;  ///< Over the whole output, so that silence also cuts the reverb's tail.
  float peak_ = 0;
  std::int64_t played_frames_ = 0;
};

/// Runs a batch of the page's calls: each a name and its arguments.
void runCalls(WebManager& manager, Reader calls);

}  // namespace earshot::web
