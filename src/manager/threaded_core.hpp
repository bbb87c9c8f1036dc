#pragma once

#include "library/thread_loader.hpp"
#include "manager/core.hpp"

namespace earshot {

/// The core of a manager that plays in real time, and so loads on other threads.
[[nodiscard]] inline std::unique_ptr<Core> makeThreadedCore(const Config& config) {
  return std::make_unique<Core>(config, Core::Ticker::own_thread,
                                [](std::function<void()> on_reply) {
                                  return std::make_unique<ThreadLoader>(std::move(on_reply));
                                });
}

}  // namespace earshot
