#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "engine/engine.hpp"
#include "library/packs/pack_set.hpp"
#include "manager/block_scanner.hpp"
#include "manager/command_queue.hpp"
#include "manager/published.hpp"
#include "manager/tick_timer.hpp"

namespace earshot {

/// What every manager has: the engine, and the ways to it from other threads. A manager adds a
/// renderer, and whatever calls `tick`.
class Core {
 public:
  /// Makes the loader, which calls `on_reply` if it works on other threads.
  using MakeLoader = std::function<std::unique_ptr<Loader>(std::function<void()> on_reply)>;
  /// Turns the mixer's frame into the audio clock's seconds.
  using TimeOf = std::function<double(std::int64_t frame)>;
  /// Who calls `tick`.
  enum class Ticker : std::uint8_t { own_thread, caller };

  Core(const Config& config, Ticker ticker, const MakeLoader& make_loader);

  // Any thread.

  /// Enqueues `command(engine, texts...)`.
  template <class Command>
  void post(std::string_view first, std::string_view second, Command command) {
    commands_.post(first, second, std::move(command));
  }
  template <class Make>
  void emplace(std::string_view first, std::string_view second, const Make& make) {
    commands_.emplace(first, second, make);
  }
  template <class Command>
  void post(std::string_view text, Command command) {
    post(text, {},
         [command = std::move(command)](Engine& engine, std::string_view first,
                                        std::string_view) mutable { command(engine, first); });
  }
  template <class Command>
  void post(Command command) {
    post({}, {},
         [command = std::move(command)](Engine& engine, std::string_view,
                                        std::string_view) mutable { command(engine); });
  }

  /// Returns `question(engine)`, once the engine has had all earlier calls. It may wait for a tick.
  template <class Question>
  auto ask(Question&& question) {
    const EngineLock lock(*this);
    while (!commands_.drain(&engine_)) std::this_thread::yield();
    return question(engine_);
  }

  /// Returns `look(snapshot)`. With a thread of our own, that is the last tick's and this never
  /// waits. Otherwise it is taken now.
  template <class Look>
  auto look(Look&& look) {
    if (ticker_ == Ticker::own_thread) return snapshot_.read(look);
    return ask([&](Engine& engine) {
      engine.part<Inspector>().takeSnapshot(fresh_snapshot_);
      return look(fresh_snapshot_);
    });
  }

  [[nodiscard]] double audioTime();
  [[nodiscard]] Stats stats();
  [[nodiscard]] std::uint64_t newSoundId() {
    return last_id_.fetch_add(1, std::memory_order_relaxed) + 1;
  }
  /// Has the next `step` wake the manager, for a call that should not wait for the next tick.
  void hurry() { is_hurried_.store(true, std::memory_order_release); }
  void step();
  /// Leaves the processor to the last ticks, once the manager is being destroyed.
  void stopLoading() { loader_->shutDown(); }
  /// Counts a gap in the output.
  void noteUnderrun() { ++output_underruns_; }

  /// Valid, and with a seed.
  [[nodiscard]] const Config& config() const { return config_; }
  [[nodiscard]] MessageLog& log() { return log_; }
  [[nodiscard]] EventQueue& events() { return events_; }
  [[nodiscard]] PackSet& packs() { return packs_; }
  [[nodiscard]] BlockScanner& scanner() { return scanner_; }
  [[nodiscard]] TickTimer& timer() { return timer_; }

  // The manager's thread.

  /// Runs the waiting calls and one tick. The mixer may be null. Returns whether no sound is left.
  bool tick(MixerControl* mixer, const TimeOf& time_of);

 private:
  /// Holds the engine, and notes which thread does.
  class EngineLock {
   public:
    explicit EngineLock(Core& core) : holder_(core.engine_holder_) {
      const std::lock_guard next_in_line(core.next_in_line_mutex_);
      lock_ = std::unique_lock(core.engine_mutex_);
      holder_ = std::this_thread::get_id();
    }
    EngineLock(const EngineLock&) = delete;
    EngineLock& operator=(const EngineLock&) = delete;
    ~EngineLock() { holder_ = std::thread::id(); }

   private:
    std::unique_lock<std::mutex> lock_;
    std::atomic<std::thread::id>& holder_;
  };

  void runCallsNow();

  MessageLog log_;
  const Config config_;
  const Ticker ticker_;
  const std::string vector_target_;
  TickTimer timer_;
  EventQueue events_;
  std::unique_ptr<Loader> loader_;

  std::mutex engine_mutex_;
  /// Held while waiting for the engine, so that ticks without a pause cannot starve a question.
  std::mutex next_in_line_mutex_;
  std::atomic<std::thread::id> engine_holder_;
  Engine engine_;
  Snapshot fresh_snapshot_;
  Published<Snapshot> snapshot_;
  std::atomic<double> tick_seconds_ = 0;
  std::atomic<std::uint64_t> output_underruns_ = 0;

  CommandQueue commands_;
  std::atomic<std::uint64_t> last_id_ = 0;
  std::atomic<bool> is_hurried_ = false;
  BlockScanner scanner_;
  PackSet packs_;
};

}  // namespace earshot
