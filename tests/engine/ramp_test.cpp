#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

struct Change {
  std::string name;
  std::function<void(SoundManager&, SoundHandle)> apply;
  /// Empty if there is no way back.
  std::function<void(SoundManager&, SoundHandle)> undo{};
  bool silences = true;
};

std::vector<Change> changes() {
  using Sound = SoundManager&;
  using Handle = SoundHandle;
  return {
      {"stop", [](Sound s, Handle h) { s.stopSound(h); }},
      {"stop all", [](Sound s, Handle) { s.stopAll(); }},
      {"steal", [](Sound s, Handle) { s.playSound({.name = "hum", .gain = 0, .priority = 1}); }},
      {"pause", [](Sound s, Handle h) { s.pauseSound(h); },
       [](Sound s, Handle h) { s.resumeSound(h); }},
      {"pause all", [](Sound s, Handle) { s.pauseAll(); }, [](Sound s, Handle) { s.resumeAll(); }},
      {"mute", [](Sound s, Handle) { s.setBusMuted("sfx", true); },
       [](Sound s, Handle) { s.setBusMuted("sfx", false); }},
      {"gain", [](Sound s, Handle h) { s.setSoundGain(h, 0); },
       [](Sound s, Handle h) { s.setSoundGain(h, 1); }},
      {"listener gain", [](Sound s, Handle) { s.setListenerGain(0); },
       [](Sound s, Handle) { s.setListenerGain(1); }},
      {"leave",
       [](Sound s, Handle h) {
         s.updateSoundPosVel(h, {0, 0, 500});
       },
       [](Sound s, Handle h) {
         s.updateSoundPosVel(h, {-2, 0, 0});
       }},
      {"change sides",
       [](Sound s, Handle h) {
         s.updateSoundPosVel(h, {2, 0, 0});
       },
       {},
       false},
      {"seek", [](Sound s, Handle h) { s.seekSound(h, 0.505); }, {}, false},
      {"dive", [](Sound s, Handle) { s.setUnderwater(true); },
       [](Sound s, Handle) { s.setUnderwater(false); }, false},
  };
}

TEST_CASE("No change to a sound clicks, and silence comes within 40 ms", "[ramp]") {
  FOR_EACH_ROUTE();
  const double seconds = GENERATE(1.0, 4.0);
  const std::string bytes = asFile(tone(150, seconds));
  for (const Change& change : changes()) {
    for (int phase = 0; phase < 4; ++phase) {
      CAPTURE(seconds, change.name, phase);
      Rig rig(route, {.max_sounds = 1, .limiter = false});
      rig.sound.loadSoundData("hum", bytes);
      const SoundHandle hum = rig.sound.playSoundAt(
          {.name = "hum", .start_time = phase / 1200.0, .loop = true}, {-2, 0, 0});
      Stereo out = rig.render(0.1);
      const double level = peak(out.left);
      REQUIRE(level > 0.4);
      change.apply(rig.sound, hum);
      out += rig.render(0.1);
      if (change.silences) CHECK(secondsUntilSilent(out.left, 0) < 0.14);
      if (change.undo) {
        change.undo(rig.sound, hum);
        out += rig.render(0.5);
        CHECK(peak(after(out.left, 0.65)) == Approx(level).epsilon(0.02));
      }
      CHECK(largestStep(out.left) < clickLimit(150, level));
      CHECK(largestStep(out.right) < clickLimit(150, level));
    }
  }
}

TEST_CASE("A one-shot keeps its sharp attack, but does not click at its end", "[ramp]") {
  FOR_EACH_ROUTE();
  SKIP_IF(EARSHOT_WITH_SNDFILE == 0, "it needs libsndfile");
  const double seconds = GENERATE(0.1, 3.5);
  Rig rig(route);
  rig.load("step", {std::vector<float>(framesIn(seconds), 0.5F)});
  rig.sound.playSound("step");
  const Stereo out = rig.render(seconds + 0.1);
  CHECK(out.left[0] == Approx(kToneLevel).epsilon(0.01));
  CHECK(largestStep(out.left) < clickLimit(150, kToneLevel));
  CHECK(secondsUntilSilent(out.left) < seconds + 0.01);
}

TEST_CASE("A fade is a straight line that ends on time, with or without a position", "[fade]") {
  FOR_EACH_ROUTE();
  const bool positional = GENERATE(false, true);
  Rig rig(route);
  const SoundSpec spec = rig.loopOf(200);
  const SoundHandle hum =
      positional ? rig.sound.playSoundAt(spec, {0, 0, 6}) : rig.sound.playSound(spec);
  const double full = rig.settledLevel(200);
  rig.sound.fadeSound(hum, 0.4F, 0.2F);
  const Stereo out = rig.render(2.5);
  for (int tenth = 1; tenth < 24; ++tenth) {
    const double at = tenth / 10.0;
    CAPTURE(positional, at);
    CHECK(levelAt(between(out.left, at - 0.02, at + 0.02), 200) / full ==
          Approx(std::max(1 - 0.4 * at, 0.2)).margin(0.015));
  }
  CHECK(largestStep(out.left) < clickLimit(200, full));
  CHECK(rig.fateOf(hum) == "live");
}

TEST_CASE("A fade-in starts from silence", "[fade]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  SoundSpec spec = rig.loopOf(200);
  spec.fade = 2;
  rig.sound.playSound(spec);
  const Stereo out = rig.render(0.7);
  CHECK(peak(between(out.left, 0, 0.01)) < 0.04 * kToneLevel);
  CHECK(levelAt(between(out.left, 0.2, 0.3), 200) == Approx(kToneLevel / 2).epsilon(0.07));
  CHECK(levelAt(after(out.left, 0.55), 200) == Approx(kToneLevel).epsilon(0.01));
}

TEST_CASE("A sound that is fading to zero can still be controlled", "[fade]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const SoundHandle hum = rig.sound.playSound(rig.loopOf(200));
  rig.sound.fadeSound(hum, 1, 0);
  rig.render(0.5);
  CHECK(rig.sound.soundInfo(hum).gain == Approx(0.5).margin(0.02));

  SECTION("left alone, it ends as faded") {
    CHECK(secondsUntilSilent(rig.render(0.6).left) == Approx(0.5).margin(0.03));
    CHECK(rig.fateOf(hum) == "faded");
  }
  SECTION("it can be stopped") {
    rig.sound.stopSound(hum);
    CHECK(secondsUntilSilent(rig.render(0.6).left) < 0.04);
    CHECK(rig.fateOf(hum) == "stopped");
  }
  SECTION("it fades back up from where it is") {
    rig.sound.fadeSound(hum, 1, 1);
    const Stereo out = rig.render(1);
    CHECK(levelAt(between(out.left, 0.05, 0.15), 200) / kToneLevel == Approx(0.6).margin(0.05));
    CHECK(levelAt(after(out.left, 0.6), 200) == Approx(kToneLevel).epsilon(0.01));
    CHECK(rig.fateOf(hum) == "live");
  }
  SECTION("setting its gain cancels the fade, even a gain of zero") {
    rig.sound.setSoundGain(hum, 0);
    rig.render(1);
    CHECK(rig.fateOf(hum) == "live");
  }
  SECTION("a pause holds the fade") {
    rig.sound.pauseSound(hum);
    rig.render(2);
    rig.sound.resumeSound(hum);
    CHECK(secondsUntilSilent(rig.render(0.7).left) == Approx(0.5).margin(0.05));
    CHECK(rig.fateOf(hum) == "faded");
  }
}

}  // namespace
}  // namespace earshot::test
