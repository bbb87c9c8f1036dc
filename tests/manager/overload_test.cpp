#include "earshot/pull_sound_manager.hpp"
#include "manager/patience.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

// No processor mixes 1,000 motors at the highest pitch in time, so this does not depend on speed.
TEST_CASE("overload sheds the weakest voices, spares the others, and takes them back",
          "[threads]") {
  std::atomic<int> messages = 0;
  PullSoundManager sound(
      {.limiter = false, .cluster = false, .log = [&](std::string_view) { ++messages; }});
  sound.loadSoundData("speech", asFile(tone(500, 1)));
  sound.loadSoundData("drip", asFile(tone(900, 1)));
  const SoundHandle speech = sound.playSound({.name = "speech", .loop = true, .priority = 1});
  const SoundHandle drip =
      sound.playSoundAt({.name = "drip", .gain = 0.2F, .loop = true, .priority = -1}, {0, 0, 1});
  std::vector<SoundHandle> motors;
  motors.reserve(1000);
  for (int i = 0; i < 1000; ++i) {
    motors.push_back(sound.playSoundAt(
        {.name = "motor", .gain = 0.0003F, .pitch = 16, .loop = true}, {0, 0, 3 + 0.03 * i}));
  }
  REQUIRE(awaitState(sound, speech, SoundState::playing));
  REQUIRE(awaitState(sound, drip, SoundState::playing));
  REQUIRE(awaitState(sound, motors.front(), SoundState::playing));

  CHECK(eventually([&] {
    const Stats stats = sound.stats();
    return stats.shed > 0 && stats.shed == stats.virtualized;
  }));
  CHECK(sound.soundInfo(motors.back()).silence == Silence::over_budget);
  std::vector<float> stereo(2 * framesIn(0.1));
  for (int i = 0; i < 2; ++i) sound.render(stereo);
  const std::vector<float> left = channelsOf(stereo, 2)[0];
  CHECK(levelAt(left, 500) == Approx(kToneLevel).epsilon(0.01));
  CHECK(levelAt(left, 900) == Approx(0.2 * kToneLevel).epsilon(0.1));

  for (std::size_t i = 0; i + 1 < motors.size(); ++i) sound.stopSound(motors[i]);
  CHECK(eventually([&] {
    sound.render(stereo);
    return sound.soundInfo(motors.back()).state == SoundState::playing;
  }));
  CHECK(eventually([&] { return sound.stats().shed == 0; }));
  CHECK(messages == 1);
}

TEST_CASE("offline, nothing is shed", "[budget]") {
  Rig rig(Route::mixer, {.cluster = false});
  for (int i = 0; i < 1000; ++i) rig.sound.playSoundAt({.name = "motor", .pitch = 16}, {0, 0, 9});
  CHECK(peak(rig.render(0.01).left) > 0);
  CHECK(rig.sound.stats().crowd == 1000);
}

}  // namespace
}  // namespace earshot::test
