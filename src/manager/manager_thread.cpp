#include "manager/manager_thread.hpp"

#include <cstdlib>

#include "base/platform.hpp"

namespace earshot {
namespace {

struct LiveThreads {
  std::mutex mutex;
  std::vector<ManagerThread*> threads;
};

/// Never destroyed, as a manager may be a static that goes after it.
LiveThreads& liveThreads() {
  static auto* const live = new LiveThreads;
  return *live;
}

}  // namespace

ManagerThread::ManagerThread(Core& core, Work work) : core_(core), work_(std::move(work)) {
  std::promise<void> has_begun;
  std::promise<void> has_finished;
  const std::future<void> begun = has_begun.get_future();
  finished_ = has_finished.get_future();
  const std::lock_guard starting(start_mutex_);
  thread_ = std::thread(&ManagerThread::run, this, std::move(has_begun), std::move(has_finished));
  begun.wait();
  const std::lock_guard lock(liveThreads().mutex);
  liveThreads().threads.push_back(this);
  // Only now, so that it runs before whatever OpenAL has registered while opening a device.
  [[maybe_unused]] static const int registered = std::atexit(stopAllAtExit);
}

ManagerThread::~ManagerThread() {
  {
    const std::lock_guard lock(liveThreads().mutex);
    std::erase(liveThreads().threads, this);
  }
  stop(false);
}

void ManagerThread::stopAllAtExit() {
  const std::lock_guard lock(liveThreads().mutex);
  for (ManagerThread* thread : liveThreads().threads) thread->stop(true);
}

void ManagerThread::run(std::promise<void> has_begun, std::promise<void> has_finished) {
  nameThread("earshot");
  work_.begin();
  has_begun.set_value();
  // The first tick's messages may call `exit`, so it waits for the end of the constructor.
  { const std::lock_guard started(start_mutex_); }
  while (!is_stopping_) {
    work_.tick();
    core_.timer().sleep(kTickSeconds);
  }
  work_.finish();
  has_finished.set_value();
}

void ManagerThread::stop(bool is_exiting) {
  // The log callback may be waiting for a lock that the exiting thread holds.
  constexpr std::chrono::seconds kPatienceAtExit{2};
  if (!thread_.joinable()) return;
  core_.stopLoading();
  is_stopping_ = true;
  core_.timer().wake();
  // It gets here only by calling `exit` from the log callback, which never returns.
  if (thread_.get_id() == std::this_thread::get_id()) {
    thread_.detach();
    return work_.finish();
  }
  const bool is_stuck =
      is_exiting && finished_.wait_for(kPatienceAtExit) != std::future_status::ready;
  is_stuck ? thread_.detach() : thread_.join();
}

}  // namespace earshot
