#pragma once

#include <functional>
#include <mutex>
#include <thread>

#include "engine/engine.hpp"
#include "library/packs/pack_set.hpp"
#include "manager/alarm.hpp"
#include "manager/block_tracer.hpp"
#include "manager/command_queue.hpp"

namespace earshot {

/// What every manager has: the engine, and the ways to it from other threads. A manager adds a
/// renderer, and whatever calls `tick`.
class Core {
 public:
  /// Makes the loader, which calls `on_reply` if it works on other threads.
  using MakeLoader = std::function<std::unique_ptr<Loader>(std::function<void()> on_reply)>;
  /// Turns the mixer's frame into the audio clock's seconds.
  using TimeOf = std::function<double(std::int64_t frame)>;

  Core(const Config& config, const MakeLoader& make_loader);

  // Any thread.

  /// Enqueues `command(engine, texts...)`.
  template <class Command>
  void post(std::string_view first, std::string_view second, Command command) {
    commands_.post(first, second, std::move(command));
    alarm_.stir();
  }
  template <class Command>
  void post(std::string_view text, Command command) {
    post(text, {},
         [command = std::move(command)](Engine& engine, std::string_view first,
                                        std::string_view) mutable { command(engine, first); });
  }
  template <class Command>
  void post(Command command) {
    post({}, {}, withoutTexts(std::move(command)));
  }

  /// The same for a call that means nothing while there is no sound, and so need not end a doze.
  template <class Command>
  void postQuietly(Command command) {
    commands_.post({}, {}, withoutTexts(std::move(command)));
  }

  /// Returns `question(engine)`, once the engine has had all earlier calls.
  template <class Question>
  auto ask(Question&& question) {
    alarm_.stir();
    const std::lock_guard lock(engine_mutex_);
    while (!commands_.drain(&engine_)) std::this_thread::yield();
    return question(engine_);
  }

  /// The same, unless it would have to wait. Returns whether it asked.
  template <class Question>
  bool tryAsk(Question&& question) {
    alarm_.stir();
    const std::unique_lock lock(engine_mutex_, std::try_to_lock);
    if (!lock) return false;
    commands_.drain(&engine_);
    question(engine_);
    return true;
  }

  [[nodiscard]] std::uint64_t newSoundId() {
    return last_id_.fetch_add(1, std::memory_order_relaxed) + 1;
  }
  /// Has the next `step` wake the manager, for a call that should not wait for the next tick.
  void hurry() { is_hurried_.store(true, std::memory_order_release); }
  void step();
  /// Leaves the processor to the last ticks, once the manager is being destroyed.
  void stopLoading() { loader_->shutDown(); }
  [[nodiscard]] Stats stats();
  /// Counts a gap in the output.
  void noteUnderrun() { ++output_underruns_; }

  /// Valid, and with a seed.
  [[nodiscard]] const Config& config() const { return config_; }
  [[nodiscard]] MessageLog& log() { return log_; }
  [[nodiscard]] EventQueue& events() { return events_; }
  [[nodiscard]] PackSet& packs() { return packs_; }
  [[nodiscard]] BlockTracer& tracer() { return tracer_; }
  [[nodiscard]] Alarm& alarm() { return alarm_; }

  // The manager's thread.

  /// Runs the waiting calls and one tick. The mixer may be null. Returns whether no sound is left.
  bool tick(MixerControl* mixer, const TimeOf& time_of);
  /// If there is no sound, dozes as `Alarm::doze` does, and then sets the clock to `now()`.
  void dozeIfIdle(double after_seconds, double seconds, const std::function<double()>& now);

 private:
  template <class Command>
  static auto withoutTexts(Command command) {
    return [command = std::move(command)](Engine& engine, std::string_view,
                                          std::string_view) mutable { command(engine); };
  }

  MessageLog log_;
  const Config config_;
  Alarm alarm_;
  EventQueue events_;
  std::unique_ptr<Loader> loader_;

  std::mutex engine_mutex_;
  Engine engine_;
  std::atomic<double> tick_seconds_ = 0;
  std::atomic<std::uint64_t> output_underruns_ = 0;

  CommandQueue commands_;
  std::atomic<std::uint64_t> last_id_ = 0;
  std::atomic<bool> is_hurried_ = false;
  BlockTracer tracer_;
  PackSet packs_;
};

}  // namespace earshot
