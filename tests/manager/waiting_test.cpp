// A game never waits for the manager, and the loaders serve what matters first.

#include <future>

#include "base/random.hpp"
#include "earshot/openal_sound_manager.hpp"
#include "earshot/pull_sound_manager.hpp"
#include "library/load_queue.hpp"
#include "manager/allocations.hpp"
#include "manager/core.hpp"
#include "manager/patience.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

struct Insider : SoundManager {
  /// Runs `calls` on another thread while the engine is held, as it is during a long tick.
  static bool returnsDuringTick(SoundManager& sound, const std::function<void()>& calls) {
    std::future<void> done;
    return (sound.*&Insider::core)().ask([&](Engine&) {
      done = std::async(std::launch::async, calls);
      return done.wait_for(std::chrono::seconds(20)) == std::future_status::ready;
    });
  }
};

TEST_CASE("the calls of a frame return while a tick is in progress", "[threads]") {
  OpenALSoundManager sound;
  std::atomic<int> lookups = 0;
  sound.setBlockLookup([&](std::int64_t, std::int64_t, std::int64_t) {
    ++lookups;
    return materials::kAir;
  });
  const SoundHandle motor = sound.playSoundAt({.name = "motor", .loop = true}, {0, 0, 9});
  REQUIRE(eventually([&] {
    sound.step();
    return sound.stats().sources == 1;
  }));

  double seconds = 0;
  std::size_t sources = 0;
  std::vector<AudibleSound> heard;
  CHECK(Insider::returnsDuringTick(sound, [&] {
    sound.playSoundAt("motor", {9, 0, 0});
    sound.step();
    seconds = sound.audioTime();
    sources = sound.stats().sources;
    heard = sound.audibleSounds();
  }));
  CHECK(lookups > 0);
  CHECK(seconds > 0);
  CHECK(sources == 1);
  REQUIRE(heard.size() == 1);
  CHECK(heard[0].handle == motor);
}

// 700,000 moves are more than the queue holds, so this returns only if the needless ones go.
TEST_CASE("a flood of calls during a tick keeps the last of each, and the others", "[threads]") {
  PullSoundManager sound({.limiter = false});
  sound.loadSoundData("low", asFile(tone(500, 1)));
  sound.loadSoundData("high", asFile(tone(900, 1)));
  SoundHandle low;
  SoundHandle high;
  REQUIRE(Insider::returnsDuringTick(sound, [&] {
    low = sound.playSoundAt({.name = "low", .loop = true}, {});
    for (int left = 700000; left >= 0; --left) {
      sound.updateSoundPosVel(low, {0, 0, 6.0 + left});
      if (left % 1000 == 0) sound.setSoundGain(low, 0.5F + static_cast<float>(left));
      if (left == 350000) high = sound.playSound({.name = "high", .gain = 0.1F, .loop = true});
    }
  }));
  REQUIRE(awaitState(sound, low, SoundState::playing));
  REQUIRE(awaitState(sound, high, SoundState::playing));
  std::vector<float> stereo(2 * framesIn(0.1));
  CHECK(eventually([&] {
    sound.render(stereo);
    const std::vector<float> left = channelsOf(stereo, 2)[0];
    return levelAt(left, 500) == Approx(kToneLevel / 4).epsilon(0.01) &&
           levelAt(left, 900) == Approx(kToneLevel / 10).epsilon(0.01);
  }));
}

TEST_CASE("with block acoustics on, playing allocates nothing", "[threads]") {
  OpenALSoundManager sound;
  sound.setBlockLookup([](std::int64_t, std::int64_t, std::int64_t) { return materials::kAir; });
  sound.loadSoundData("a name too long for a short string", asFile(tone(500, 0.05)));
  sound.step();
  const std::size_t before = heapCallsOfThisThread();
  for (int i = 0; i < 50; ++i) sound.playSoundAt("a name too long for a short string", {0, 0, 9});
  CHECK(heapCallsOfThisThread() == before);
  CHECK(awaitEvent(sound, Event::Kind::sound_ended).reason == EndReason::finished);
}

TEST_CASE("loads are served by priority, and then by deadline", "[cache]") {
  Random random(3);
  LoadQueue queue;
  for (std::uint64_t ticket = 1; ticket <= 500; ++ticket) {
    LoadRequest request;
    request.ticket = ticket;
    request.urgency = {static_cast<int>(random.between(0, 4)), random.between(0, 10)};
    queue.push(std::move(request));
  }
  queue.hasten(250, {9, 5});
  CHECK(queue.pop().ticket == 250);
  for (Urgency last = queue.pop().urgency; queue.size() > 0;) {
    const auto [priority, seconds] = last;
    last = queue.pop().urgency;
    const auto [next_priority, next_seconds] = last;
    CHECK(std::pair(-priority, seconds) <= std::pair(-next_priority, next_seconds));
  }
}

}  // namespace
}  // namespace earshot::test
