#pragma once

#include <functional>
#include <future>
#include <thread>

#include "manager/core.hpp"

namespace earshot {

/// The thread of a manager that plays in real time. It is also stopped if the program exits while
/// the manager lives, before OpenAL takes its devices away.
class ManagerThread {
 public:
  /// All three run on the thread, unless `finish` is needed because that very thread calls `exit`.
  struct Work {
    std::function<void()> begin;
    std::function<void()> tick;
    std::function<void()> finish;
  };

  /// Returns once `begin` has.
  ManagerThread(Core& core, Work work);
  ManagerThread(const ManagerThread&) = delete;
  ManagerThread& operator=(const ManagerThread&) = delete;
  ~ManagerThread();

 private:
  static void stopAllAtExit();
  void run(std::promise<void> has_begun, std::promise<void> has_finished);
  void stop(bool is_exiting);

  Core& core_;
  const Work work_;
  std::atomic<bool> is_stopping_ = false;
  std::mutex start_mutex_;
  std::future<void> finished_;
  std::thread thread_;
};

}  // namespace earshot
