#include "library/thread_loader.hpp"

#include <condition_variable>
#include <list>
#include <utility>

#include "base/platform.hpp"
#include "base/wall_clock.hpp"
#include "library/load_queue.hpp"
#include "library/load_service.hpp"

namespace earshot {
namespace {

constexpr std::size_t kUsualThreads = 2;
constexpr std::size_t kMaxThreads = 32;
constexpr auto kStall = std::chrono::milliseconds(50);

}  // namespace

/// All that a thread touches, which it keeps alive if it is abandoned.
struct ThreadLoader::Shared {
  LoadService service;
  std::mutex mutex;
  std::condition_variable changed;
  LoadQueue queue;
  std::vector<LoadReply> replies;
  std::function<void()> on_reply;
  std::list<WallClock::time_point> busy_since;  ///< One for each request in hand, the latest last.
  bool closing = false;

  /// Whether every request in hand is overdue.
  [[nodiscard]] bool isStalled() const {
    return !busy_since.empty() && WallClock::now() >= busy_since.back() + kStall;
  }
};

ThreadLoader::ThreadLoader(std::function<void()> on_reply) : shared_(std::make_shared<Shared>()) {
  shared_->on_reply = std::move(on_reply);
}

ThreadLoader::~ThreadLoader() {
  shutDown();
  std::unique_lock lock(shared_->mutex);
  while (!shared_->busy_since.empty() && !shared_->isStalled()) {
    const WallClock::time_point overdue_at = shared_->busy_since.back() + kStall;
    shared_->changed.wait_until(lock, overdue_at);
  }
  const bool all_idle = shared_->busy_since.empty();
  lock.unlock();
  for (std::thread& thread : threads_) all_idle ? thread.join() : thread.detach();
}

void ThreadLoader::shutDown() {
  const std::lock_guard lock(shared_->mutex);
  shared_->closing = true;
  shared_->changed.notify_all();
}

void ThreadLoader::submit(LoadRequest request) {
  const std::lock_guard lock(shared_->mutex);
  shared_->queue.push(std::move(request));
  addThreadIfNeeded();
  shared_->changed.notify_one();
}

std::vector<LoadReply> ThreadLoader::collect() {
  const std::lock_guard lock(shared_->mutex);
  addThreadIfNeeded();
  return std::exchange(shared_->replies, {});
}

std::size_t ThreadLoader::openFiles() const { return shared_->service.openFiles(); }

void ThreadLoader::hasten(std::uint64_t ticket, const Urgency& urgency) {
  const std::lock_guard lock(shared_->mutex);
  shared_->queue.hasten(ticket, urgency);
}

bool ThreadLoader::cancel(std::uint64_t ticket) {
  const std::lock_guard lock(shared_->mutex);
  return shared_->queue.remove(ticket).has_value();
}

double ThreadLoader::longestWaitSeconds() const {
  const std::lock_guard lock(shared_->mutex);
  return std::chrono::duration<double>(shared_->queue.longestWait()).count();
}

void ThreadLoader::addThreadIfNeeded() {
  const std::size_t idle_threads = threads_.size() - shared_->busy_since.size();
  if (shared_->closing || shared_->queue.size() <= idle_threads) return;
  const bool is_stalled = idle_threads == 0 && shared_->isStalled();
  if (threads_.size() < (is_stalled ? kMaxThreads : kUsualThreads)) {
    threads_.emplace_back([shared = shared_] { work(*shared); });
  }
}

void ThreadLoader::work(Shared& shared) {
  nameThread("earshot-load");
  std::unique_lock lock(shared.mutex);
  while (true) {
    shared.changed.wait(lock, [&] { return shared.closing || shared.queue.size() > 0; });
    if (shared.closing) break;
    const LoadRequest request = shared.queue.pop();
    const auto entry = shared.busy_since.insert(shared.busy_since.end(), WallClock::now());
    lock.unlock();
    std::optional<LoadReply> reply = shared.service.serve(request);
    lock.lock();
    shared.busy_since.erase(entry);
    if (!reply || shared.closing) continue;
    shared.replies.push_back(std::move(*reply));
    shared.on_reply();
  }
  shared.changed.notify_all();
}

}  // namespace earshot
