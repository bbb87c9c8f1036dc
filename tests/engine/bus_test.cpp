#include "earshot/volume.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

SoundSpec onBus(SoundSpec spec, const char* bus) {
  spec.bus = bus;
  return spec;
}

TEST_CASE("Gain is the sound's own times its buses times the listener's", "[bus]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.addBus("weather", "ambient");
  SoundSpec rain = onBus(rig.loopOf(200), "weather");
  rain.gain = 1.5F;
  rig.sound.playSound(rain);
  rig.sound.playSound(rig.loopOf(1000));
  rig.sound.setBusGain("weather", 0.5F);
  rig.sound.setBusGain("ambient", 0.8F);
  rig.sound.setBusGain("master", 0.9F);
  rig.sound.setListenerGain(0.7F);
  CHECK(rig.settledLevel(200) == Approx(kToneLevel * 1.5 * 0.5 * 0.8 * 0.9 * 0.7).epsilon(0.01));
  CHECK(rig.settledLevel(1000) == Approx(kToneLevel * 0.9 * 0.7).epsilon(0.01));
}

TEST_CASE("Getters return what was set, at once", "[bus]") {
  Rig rig(Route::mixer);
  rig.sound.addBus("menu", "ui");
  rig.sound.setBusGain("menu", 0.25F, 10);
  rig.sound.setBusMuted("menu", true);
  rig.sound.pauseBus("menu");
  rig.sound.setListenerGain(0.5F);
  const BusInfo menu = rig.sound.busInfo("menu").value();
  CHECK(menu.parent == "ui");
  CHECK(menu.gain == 0.25F);
  CHECK(menu.muted);
  CHECK(menu.paused);
  CHECK_FALSE(menu.acoustics);
  CHECK(rig.sound.busInfo("sfx").value().acoustics);
  CHECK_FALSE(rig.sound.busInfo("ui").value().paused);
  CHECK_FALSE(rig.sound.busInfo("nowhere").has_value());
  CHECK(rig.sound.listenerGain() == 0.5F);
}

TEST_CASE("A bus's gain ramps over the time given", "[bus]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.playSound(rig.loopOf(200));
  rig.render(0.1);
  rig.sound.setBusGain("sfx", 0.2F, 1);
  const Stereo out = rig.render(1.2);
  CHECK(levelAt(between(out.left, 0.45, 0.55), 200) / kToneLevel == Approx(0.6).margin(0.03));
  CHECK(levelAt(after(out.left, 1.05), 200) / kToneLevel == Approx(0.2).margin(0.005));
}

TEST_CASE("A bus's changes reach virtual sounds and those still loading", "[bus]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const SoundHandle far = rig.sound.playSoundAt(rig.loopOf(200), {-500, 0, 0});
  rig.render(0.1);
  const SoundHandle loading = rig.sound.playSound(rig.loopOf(1000));

  SECTION("gain") {
    rig.sound.setBusGain("sfx", 0.5F);
    CHECK(peak(rig.render(0.1).left) == Approx(kToneLevel / 2).epsilon(0.02));
    rig.listenAt({-498, 0, 0});
    CHECK(rig.settledLevel(200) == Approx(0.25).epsilon(0.1));
  }
  SECTION("stop") {
    const SoundHandle music = rig.sound.playSound(onBus(rig.loopOf(3000), "music"));
    rig.sound.stopBus("sfx");
    const SoundHandle later = rig.sound.playSound({.name = "tone200", .loop = true});
    CHECK(rig.settledLevel(1000) < 1e-4);
    CHECK(rig.fateOf(far) == "stopped");
    CHECK(rig.fateOf(loading) == "stopped");
    CHECK(rig.fateOf(music) == "live");
    CHECK(rig.fateOf(later) == "live");
  }
  SECTION("pause") {
    rig.sound.pauseBus("master");
    CHECK(peak(rig.render(0.5).left) == 0);
    CHECK(rig.sound.soundInfo(far).position_seconds == Approx(0.1).margin(2 * kTickSeconds));
    CHECK(rig.sound.soundInfo(loading).position_seconds == 0);
    CHECK(rig.sound.audioTime() == Approx(0.6).margin(kTickSeconds));
  }
}

TEST_CASE("While the world is paused the UI plays, and the world and its fades wait", "[bus]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.load("click", tone(3000, 0.1));
  rig.load("thud", tone(1000, 0.2));
  const SoundHandle fading = rig.sound.playSound(rig.loopOf(200));
  rig.sound.fadeSound(fading, 1, 0);
  rig.render(0.5);
  rig.sound.pauseBus("sfx");
  rig.render(0.1);

  rig.sound.playSound({.name = "click", .bus = "ui"});
  const SoundHandle thud = rig.sound.playSound("thud");
  const Stereo paused = rig.render(2);
  CHECK(firstFrameAbove(paused.left, 0.01) <= framesIn(kTickSeconds));
  CHECK(levelAt(between(paused.left, 0.02, 0.1), 3000) == Approx(kToneLevel).epsilon(0.02));
  CHECK(secondsUntilSilent(paused.left) < 0.125);
  CHECK(rig.fateOf(thud) == "live");

  rig.sound.resumeBus("sfx");
  const Stereo resumed = rig.render(0.7);
  const Samples early = between(resumed.left, 0.05, 0.15);
  CHECK(levelAt(early, 1000) == Approx(kToneLevel).epsilon(0.02));
  CHECK(levelAt(early, 200) / kToneLevel == Approx(0.4).margin(0.04));
  CHECK(rig.fateOf(thud) == "finished");
  CHECK(rig.fateOf(fading) == "faded");
}

TEST_CASE("Resuming a bus leaves alone what was paused by itself", "[bus]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.pauseSound(rig.sound.playSound(rig.loopOf(200)));
  rig.sound.playSound(onBus(rig.loopOf(1000), "music"));
  rig.sound.playSound(rig.loopOf(3000));
  rig.sound.pauseBus("music");
  rig.sound.pauseAll();
  rig.render(0.1);
  rig.sound.resumeAll();
  CHECK(rig.settledLevel(3000) == Approx(kToneLevel).epsilon(0.01));
  CHECK(rig.settledLevel(200) < 1e-3);
  CHECK(rig.settledLevel(1000) < 1e-3);
}

TEST_CASE("One bus ducks another while it is heard", "[bus]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.load("speech", tone(1000, 1));
  rig.sound.addBus("voice", "ui");
  rig.sound.duckBus("music", "ui",
                    {.depth_db = 12, .attack_seconds = 0.05F, .release_seconds = 0.5F});
  rig.sound.playSound(onBus(rig.loopOf(200), "music"));
  CHECK(rig.settledLevel(200) == Approx(kToneLevel).epsilon(0.01));

  SECTION("down quickly, and up slowly") {
    rig.sound.playSound({.name = "speech", .bus = "voice"});
    const Stereo out = rig.render(3);
    const auto music_db = [&](double at) {
      return decibels(levelAt(between(out.left, at, at + 0.1), 200) / kToneLevel);
    };
    CHECK(music_db(0.2) == Approx(-12).margin(0.3));
    CHECK(music_db(1.1) < -3);
    CHECK(music_db(1.1) > -11.5);
    CHECK(music_db(2.8) == Approx(0).margin(0.3));
  }
  SECTION("but not for a sound out of earshot") {
    rig.sound.playSoundAt({.name = "speech", .bus = "voice"}, {0, 0, 500});
    CHECK(rig.settledLevel(200) == Approx(kToneLevel).epsilon(0.01));
  }
  SECTION("and not once the rule is removed") {
    rig.sound.duckBus("music", "ui", {.depth_db = 0});
    rig.sound.playSound({.name = "speech", .bus = "voice"});
    CHECK(rig.settledLevel(200) == Approx(kToneLevel).epsilon(0.01));
  }
}

TEST_CASE("The volume helpers undo each other", "[bus]") {
  CHECK(decibelsToGain(-20) == Approx(0.1));
  CHECK(gainToDecibels(0.1F) == Approx(-20));
  CHECK(sliderToGain(0) == 0);
  CHECK(sliderToGain(2) == 1);
  CHECK(gainToSlider(sliderToGain(0.3F)) == Approx(0.3));
}

TEST_CASE("64 copies of a sound stay within full scale, without flat tops", "[bus]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {});
  const SoundSpec hum = rig.loopOf(200, 1);
  for (int copy = 0; copy < 64; ++copy) rig.sound.playSound(hum);
  const Stereo out = rig.render(0.5);
  CHECK(peak(out.left) <= 1);
  const Samples steady = after(out.left, 0.2);
  CHECK(levelAt(steady, 200) > 0.5);
  CHECK(levelAt(steady, 600) < 0.03 * levelAt(steady, 200));
}

}  // namespace
}  // namespace earshot::test
