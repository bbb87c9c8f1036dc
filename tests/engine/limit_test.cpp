#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

TEST_CASE("A full group refuses the new sound, or replaces its oldest or quietest", "[limits]") {
  FOR_EACH_ROUTE();
  using WhenFull = GroupLimit::WhenFull;
  const WhenFull when_full =
      GENERATE(WhenFull::refuse, WhenFull::replace_oldest, WhenFull::replace_quietest);
  CAPTURE(when_full);
  Rig rig(route);
  const SoundSpec hum = rig.loopOf(200);
  rig.sound.setGroupLimit(hum.name, {.max_instances = 2, .when_full = when_full});
  const SoundHandle oldest = rig.sound.playSoundAt(hum, {0, 0, 5});
  const SoundHandle quietest = rig.sound.playSoundAt(hum, {0, 0, 30});
  rig.render(0.1);
  const SoundHandle newest = rig.sound.playSoundAt(hum, {0, 0, 10});
  rig.render(0.1);
  CHECK(rig.fateOf(oldest) == (when_full == WhenFull::replace_oldest ? "stolen" : "live"));
  CHECK(rig.fateOf(quietest) == (when_full == WhenFull::replace_quietest ? "stolen" : "live"));
  CHECK(rig.fateOf(newest) == (when_full == WhenFull::refuse ? "refused" : "live"));

  rig.sound.stopAll();
  const SoundHandle after_room_was_made = rig.sound.playSound(hum);
  CHECK(rig.settledLevel(200) == Approx(kToneLevel).epsilon(0.01));
  CHECK(rig.fateOf(after_room_was_made) == "live");
}

TEST_CASE("A group's starts keep their minimum interval", "[limits]") {
  Rig rig(Route::mixer);
  const SoundSpec hum = rig.loopOf(200);
  rig.sound.setGroupLimit(hum.name, {.min_interval_seconds = 0.25});
  for (int tenth = 0; tenth < 9; ++tenth) {
    const SoundHandle handle = rig.sound.playSound(hum);
    rig.render(0.1);
    CHECK(rig.fateOf(handle) == (tenth % 3 == 0 ? "live" : "refused"));
  }
}

TEST_CASE("At max_sounds, only a higher priority gets in, over the oldest of the lowest",
          "[limits]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.max_sounds = 3});
  SoundSpec hum = rig.loopOf(200);
  const auto play = [&](int priority) {
    hum.priority = priority;
    const SoundHandle handle = rig.sound.playSound(hum);
    rig.render(0.05);
    return handle;
  };
  const SoundHandle important = play(5);
  const SoundHandle older = play(0);
  const SoundHandle newer = play(0);
  CHECK(rig.fateOf(play(0)) == "refused");
  CHECK_FALSE(rig.events().back().started_seconds.has_value());
  CHECK(rig.fateOf(play(1)) == "live");
  CHECK(rig.fateOf(older) == "stolen");
  CHECK(rig.fateOf(newer) == "live");
  CHECK(rig.fateOf(important) == "live");
}

TEST_CASE("A game that never polls loses the oldest events, and they are counted", "[limits]") {
  const auto capacity = static_cast<std::size_t>(Config{}.max_sounds);
  Rig rig(Route::mixer);
  SoundHandle last;
  for (std::size_t i = 0; i < capacity + 6; ++i) {
    last = rig.sound.playSound("unknown");
    if (i % 10'000 == 0) rig.render(kTickSeconds);
  }
  rig.render(0.1);
  REQUIRE(rig.events().size() == capacity);
  CHECK(rig.events().back().handle == last);
  CHECK(rig.sound.stats().dropped_events == 6);
}

TEST_CASE("The stats count the sounds at each level of detail", "[insight]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.sources = 8, .crowd = 12, .cluster = false});
  const SoundSpec hum = rig.loopOf(200);
  for (int i = 0; i < 30; ++i) rig.sound.playSoundAt(hum, {0, 0, 3.0 + i});
  rig.render(0.2);
  const Stats stats = rig.sound.stats();
  CHECK(stats.sources <= 8);
  CHECK((stats.sources > 0) == (route == Route::sources));
  CHECK(stats.sources + stats.crowd == 20);
  CHECK(stats.virtualized == 10);
  CHECK(stats.decoded_frames == framesIn(1));
  CHECK(stats.audio_bytes >= 2 * framesIn(1));
  CHECK_FALSE(stats.vector_target.empty());
}

TEST_CASE("The listing says what each sound is, and why it is silent", "[insight]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.sources = 1, .crowd = 0});
  rig.load("torch_b", tone(200, 2));
  rig.sound.addSoundToGroup("torch_b", "Torch");
  const SoundSpec torch{.name = "TORCH", .gain = 0.5F, .pitch = 2, .loop = true};
  const SoundHandle heard = rig.sound.playSoundAt(torch, {1, 2, 3});
  CHECK(rig.sound.soundInfo(heard).state != SoundState::ended);
  rig.sound.playSoundAt(torch, {0, 0, 30});
  rig.sound.playSoundAt(torch, {0, 0, 300});
  rig.sound.pauseSound(rig.sound.playSound(torch));
  rig.sound.setBusMuted("ui", true);
  rig.sound.playSound({.name = "torch", .bus = "ui"});
  rig.render(0.4);

  const std::vector<SoundInfo> sounds = rig.sound.listSounds();
  REQUIRE(sounds.size() == 5);
  CHECK(sounds[0].handle == heard);
  CHECK(sounds[0].name == "torch");
  CHECK(sounds[0].file == "torch_b");
  CHECK(sounds[0].bus == "sfx");
  CHECK(sounds[0].state == SoundState::playing);
  CHECK(sounds[0].level == (route == Route::sources ? Level::source : Level::crowd));
  CHECK(sounds[0].age_seconds == Approx(0.4).margin(kTickSeconds));
  CHECK(sounds[0].position_seconds == Approx(0.8).margin(2 * kTickSeconds));
  CHECK(sounds[0].position == Vec3{1, 2, 3});
  CHECK(sounds[0].gain == 0.5F);
  CHECK(sounds[0].pitch == 2);
  CHECK(sounds[0].loop);
  CHECK(sounds[0].silence == Silence::none);
  CHECK(sounds[1].silence == Silence::over_budget);
  CHECK(sounds[1].state == SoundState::virtualized);
  CHECK(sounds[2].silence == Silence::out_of_range);
  CHECK(sounds[3].silence == Silence::paused);
  CHECK(sounds[4].silence == Silence::muted);
}

TEST_CASE("At max_sounds, the oldest of the lowest priority goes, whatever its bus", "[limits]") {
  Rig rig(Route::mixer, {.max_sounds = 3, .limiter = false});
  const auto play = [&](int hz, const char* bus, int priority) {
    SoundSpec spec = rig.loopOf(hz);
    spec.bus = bus;
    spec.priority = priority;
    rig.sound.playSound(spec);
  };
  play(200, "sfx", 1);
  play(300, "ui", -1);
  play(400, "ambient", -1);
  play(500, "music", 1);
  CHECK(rig.settledLevel(300) < 0.001);
  for (const int hz : {200, 400, 500})
    CHECK(rig.settledLevel(hz) == Approx(kToneLevel).epsilon(0.02));
}

}  // namespace
}  // namespace earshot::test
