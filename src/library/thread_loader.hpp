#pragma once

#include <functional>
#include <thread>

#include "library/loader.hpp"

namespace earshot {

/// Loads on a small pool of threads, the most urgent first. The pool grows past a read that stalls,
/// and such a read is abandoned at destruction.
class ThreadLoader final : public Loader {
 public:
  /// `on_reply` runs on a loader thread, and never after the destructor.
  explicit ThreadLoader(std::function<void()> on_reply);
  ~ThreadLoader() override;

  void submit(LoadRequest request) override;
  [[nodiscard]] std::vector<LoadReply> collect() override;
  [[nodiscard]] std::size_t openFiles() const override;
  void hasten(std::uint64_t ticket, const Urgency& urgency) override;
  bool cancel(std::uint64_t ticket) override;
  [[nodiscard]] double longestWaitSeconds() const override;
  void shutDown() override;

 private:
  struct Shared;
  static void work(Shared& shared);
  void addThreadIfNeeded();

  std::shared_ptr<Shared> shared_;
  std::vector<std::thread> threads_;
};

}  // namespace earshot
