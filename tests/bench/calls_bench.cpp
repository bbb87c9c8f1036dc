#include <semaphore.h>

#include <deque>
#include <mutex>
#include <thread>

#include "bench/report.hpp"
#include "bench/workload.hpp"

namespace earshot::bench {
namespace {

constexpr int kCallsPerFrame = 8;

/// The baseline: the usual way to reach a sound thread.
class MutexQueue {
 public:
  struct Message {
    std::string name;
    Vec3 position;
  };

  MutexQueue() {
    sem_init(&waiting_, 0, 0);
    reader_ = std::thread([this] {
      while (sem_wait(&waiting_) == 0) {
        const std::lock_guard lock(mutex_);
        if (messages_.empty()) return;
        messages_.pop_front();
      }
    });
  }
  ~MutexQueue() {
    sem_post(&waiting_);
    reader_.join();
  }

  void post(Message message) {
    const std::lock_guard lock(mutex_);
    messages_.push_back(std::move(message));
    sem_post(&waiting_);
  }

 private:
  std::mutex mutex_;
  std::deque<Message> messages_;
  sem_t waiting_{};
  std::thread reader_;
};

/// The game's frame: some work, which leaves the sound thread asleep, and then the calls.
template <class Call>
double secondsPerCall(Call&& call) {
  for (const double end = wallSeconds() + 0.004; wallSeconds() < end;) continue;
  const double start = wallSeconds();
  for (int i = 0; i < kCallsPerFrame; ++i) call();
  return (wallSeconds() - start) / kCallsPerFrame;
}

Case calls(bool plays, bool has_blocks = false) {
  return [=] {
    OpenALSoundManager sound;
    if (has_blocks) sound.setBlockLookup(cave);
    MutexQueue queue;
    const std::string name = "default_grass_footstep";
    sound.addSoundPack(gameFolder());
    const SoundHandle loop = sound.playSoundAt({.name = name, .loop = true}, {});
    std::vector<double> ours;
    std::vector<double> steps;
    std::vector<double> baseline;
    for (int frame = 0; frame < 300; ++frame) {
      ours.push_back(secondsPerCall([&] {
        if (plays) {
          sound.playSoundAt(name, {1, 2, 3});
        } else {
          sound.updateSoundPosVel(loop, {1, 2, 3});
        }
      }));
      const double start = wallSeconds();
      sound.step();
      steps.push_back(wallSeconds() - start);
      baseline.push_back(secondsPerCall([&] { queue.post({plays ? name : "", {1, 2, 3}}); }));
    }
    const double our_ns = 1e9 * percentile(ours, 0.5);
    const double baseline_ns = 1e9 * percentile(baseline, 0.5);
    return figure(baseline_ns / our_ns) + "x as cheap as a mutex queue (" + figure(our_ns) +
           " ns against " + figure(baseline_ns) + "; the frame's step() takes " +
           figure(1e9 * percentile(steps, 0.5)) + " ns)";
  };
}

const bool kAdded[] = {
    add("calls/playSoundAt", calls(true)),
    add("calls/playSoundAt_with_blocks", calls(true, true)),
    add("calls/updateSoundPosVel", calls(false)),
};

}  // namespace
}  // namespace earshot::bench
