#include <future>

#include "manager/threaded_core.hpp"
#include "support/catch.hpp"

namespace earshot::test {
namespace {

using namespace std::chrono_literals;

/// Longer than any test may take, so only a call can end such a doze.
constexpr double kDaySeconds = 86400;
constexpr double kWakingTime = 42;

/// A core that is dozing on another thread.
struct Dozing {
  Dozing() {
    woken = std::async(std::launch::async,
                       [this] { core->dozeIfIdle(0, kDaySeconds, [] { return kWakingTime; }); });
    while (!core->alarm().isDozing()) std::this_thread::yield();
  }
  Dozing(const Dozing&) = delete;
  Dozing& operator=(const Dozing&) = delete;
  ~Dozing() { core->alarm().ring(); }

  [[nodiscard]] bool wakesWithin(std::chrono::milliseconds time) const {
    return woken.wait_for(time) == std::future_status::ready;
  }

  std::unique_ptr<Core> core = makeThreadedCore({});
  std::future<void> woken;
};

TEST_CASE("A question ends a doze, and sees the time of waking", "[doze]") {
  const Dozing dozing;
  CHECK(dozing.core->ask([](const Engine& engine) { return engine.now(); }) == kWakingTime);
}

TEST_CASE("A call ends a doze, unless it is a quiet one", "[doze]") {
  const Dozing dozing;
  dozing.core->postQuietly([](Engine&) {});
  dozing.core->step();
  CHECK_FALSE(dozing.wakesWithin(50ms));
  dozing.core->post([](Engine&) {});
  CHECK(dozing.wakesWithin(20s));
}

TEST_CASE("A manager that has a sound does not doze", "[doze]") {
  const std::unique_ptr<Core> core = makeThreadedCore({});
  int dozes = 0;
  core->dozeIfIdle(0, 0, [&] { return ++dozes; });
  CHECK(dozes == 1);
  core->ask([](Engine& engine) { engine.play({.id = 1, .loops = true}, "motor", ""); });
  core->dozeIfIdle(0, 0, [&] { return ++dozes; });
  CHECK(dozes == 1);
}

}  // namespace
}  // namespace earshot::test
