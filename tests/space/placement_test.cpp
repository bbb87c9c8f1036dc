#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

struct Ears {
  double left_db;
  double right_db;
};

Ears earsOf(Rig& rig) {
  rig.render(0.1);
  const Stereo out = rig.render(0.1);
  // The floor keeps a silent ear comparable.
  return {decibels(rms(out.left) + 1e-3), decibels(rms(out.right) + 1e-3)};
}

void checkAlike(const Ears& a, const Ears& b, double margin_db) {
  CHECK(a.left_db == Approx(b.left_db).margin(margin_db));
  CHECK(a.right_db == Approx(b.right_db).margin(margin_db));
}

Ears earsAt(Route route, const Vec3& position, const Config& config = {.limiter = false}) {
  Rig rig(route, config);
  rig.sound.playSoundAt(rig.loopOf(500), position);
  return earsOf(rig);
}

TEST_CASE("A stereo file at a position sounds like its mono twin", "[space]") {
  FOR_EACH_ROUTE();
  const Signal mono = tone(500, GENERATE(1.0, 4.0));
  Rig rig(route);
  rig.load("wide", stereoOf(mono, mono));
  rig.sound.playSoundAt("wide", {4, 0, 6});
  checkAlike(earsOf(rig), earsAt(route, {4, 0, 6}), 0.5);
}

TEST_CASE("Walking away never gets louder, and ends in exact silence", "[space]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  SoundSpec hum = rig.loopOf(200);
  hum.attenuation.model = GENERATE(Attenuation::Model::inverse, Attenuation::Model::linear,
                                   Attenuation::Model::inverse_square);
  rig.sound.playSoundAt(hum, {});
  const Stereo out = rig.run(3.6, [&](double seconds) { rig.listenAt({0, 0, -20 * seconds}); });
  double last = kToneLevel;
  for (int tenth = 0; tenth < 36; ++tenth) {
    const double now = peak(between(out.left, tenth / 10.0, (tenth + 1) / 10.0));
    CHECK(now <= last * 1.02);
    last = now;
  }
  CHECK(peak(between(out.left, 2.4, 2.5)) > 0);
  CHECK(peak(after(out.left, 3.3)) == 0);
  CHECK(largestStep(out.left) < clickLimit(200, kToneLevel));
}

TEST_CASE("The same place sounds the same, however the sound got there", "[space]") {
  FOR_EACH_ROUTE();
  const Ears expected = earsAt(route, {4, 1, 6});
  Rig rig(route);
  SoundSpec hum = rig.loopOf(500);

  SECTION("moved, from in or out of earshot") {
    const SoundHandle moved = rig.sound.playSoundAt(hum, {GENERATE(-2.0, 900.0), 0, 0});
    rig.render(0.1);
    rig.sound.updateSoundPosVel(moved, {4, 1, 6});
    checkAlike(earsOf(rig), expected, 0.05);
  }
  SECTION("ten million nodes from the origin") {
    rig.listenAt({1e7 + 0.25, -1e7, 1e7});
    rig.sound.playSoundAt(hum, {1e7 + 4.25, -1e7 + 1, 1e7 + 6});
    checkAlike(earsOf(rig), expected, 0.05);
  }
  SECTION("with the listener turned, by vectors that are neither unit nor square") {
    rig.sound.updateListener({}, {}, {7, 0, 0}, {1, 3, 0});
    rig.sound.playSoundAt(hum, {6, 1, -4});
    checkAlike(earsOf(rig), expected, 0.05);
  }
  SECTION("relative to a listener who is anywhere") {
    hum.relative = true;
    rig.sound.playSoundAt(hum, {4, 1, 6});
    rig.render(0.1);
    rig.sound.updateListener({900, 0, 0}, {}, {0, 0, -1}, {0, 1, 0});
    checkAlike(earsOf(rig), expected, 0.05);
  }
}

TEST_CASE("Left is left in both handednesses", "[space]") {
  FOR_EACH_ROUTE();
  const bool right_handed = GENERATE(false, true);
  const Config config{.hrtf = GENERATE(Hrtf::off, Hrtf::on), .right_handed = right_handed};
  const double right_x = right_handed ? -3 : 3;
  const auto lean_db = [&](const Vec3& position) {
    const Ears ears = earsAt(route, position, config);
    return ears.right_db - ears.left_db;
  };
  CHECK(lean_db({right_x, 0, 0}) > 2);
  CHECK(lean_db({-right_x, 0, 0}) < -2);
  for (const Vec3& centred : {Vec3{0, 0, 3}, Vec3{0, 0, -3}, Vec3{0, 3, 0}, Vec3{0, -3, 0}}) {
    CHECK(lean_db(centred) == Approx(0).margin(1));
  }
}

TEST_CASE("A sound within one node blends to the centre", "[space]") {
  FOR_EACH_ROUTE();
  const Ears underfoot = earsAt(route, {0.01, 0, 0});
  CHECK(underfoot.right_db == Approx(underfoot.left_db).margin(0.5));
  const Ears near = earsAt(route, {0.25, 0, 0});
  CHECK(near.right_db > near.left_db + 1);
  CHECK(near.left_db > earsAt(route, {2, 0, 0}).left_db + 1);
  const Ears scaled = earsAt(route, {1.25, 0, 0}, {.limiter = false, .units_per_node = 5});
  checkAlike(scaled, near, 0.05);
}

TEST_CASE("A gain above 1 carries farther at a position, but is no louder", "[space]") {
  FOR_EACH_ROUTE();
  const auto level = [&](float gain, double distance) {
    Rig rig(route);
    SoundSpec hum = rig.loopOf(500);
    hum.gain = gain;
    rig.sound.playSoundAt(hum, {0, 0, distance});
    return rig.settledLevel(500);
  };
  CHECK(level(4, 2) == Approx(level(1, 2)).epsilon(0.01));
  CHECK(level(4, 24) == Approx(level(1, 2) / 2).epsilon(0.01));
}

TEST_CASE("Music on the left stays on the left under HRTF, with its spectrum", "[space]") {
  FOR_EACH_ROUTE();
  const int hz = GENERATE(100, 1000, 9000);
  Rig rig(route, {.hrtf = Hrtf::on, .limiter = false});
  rig.load("song", stereoOf(tone(hz, 1), tone(hz, 1, 0)));
  rig.sound.playSound("song");
  const Stereo out = rig.render(0.3);
  CHECK(peak(out.right) < 1e-4);
  CHECK(levelAt(out.left, hz) == Approx(0.5).epsilon(0.02));
}

TEST_CASE("The crowd matches a source in side and level", "[space]") {
  const Hrtf hrtf = GENERATE(Hrtf::off, Hrtf::on);
  // Noise that falls off above 300 Hz or 1.5 kHz, as rumbles and footsteps do, or white noise.
  const float smoothing = GENERATE(0.04F, 0.2F, 1.0F);
  Signal signal = noise(0.3);
  float level = 0;
  for (float& sample : signal.samples) sample = level += smoothing * (sample - level);
  const std::string hiss = asFile(signal);
  for (int degrees = 0; degrees < 360; degrees += 15) {
    CAPTURE(hrtf, smoothing, degrees);
    const double angle = degrees * std::numbers::pi / 180;
    const auto heard = [&](Route route) {
      Rig rig(route, {.hrtf = hrtf, .limiter = false});
      rig.sound.loadSoundData("hiss", hiss);
      rig.sound.playSoundAt("hiss", {3 * std::sin(angle), 0, 3 * std::cos(angle)});
      const Stereo out = rig.render(0.25);
      return std::pair{rms(out.left), rms(out.right)};
    };
    const auto [source_left, source_right] = heard(Route::sources);
    const auto [crowd_left, crowd_right] = heard(Route::crowd);
    const double source = std::hypot(source_left, source_right);
    const double crowd = std::hypot(crowd_left, crowd_right);
    const double margin_db = hrtf == Hrtf::on ? 2 : 1;
    CHECK(decibels(crowd / source) == Approx(0).margin(margin_db));
    // The side is judged by the near ear's share.
    const double near_ratio = degrees < 180 ? crowd_right / source_right : crowd_left / source_left;
    CHECK(decibels(near_ratio * source / crowd) == Approx(0).margin(margin_db));
  }
}

TEST_CASE("A cone is full inside, its outer gain outside, and between them between", "[space]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  SoundSpec horn = rig.loopOf(500);
  horn.cone = {{0, 0, -1}, 60, 120, 0.25F};
  const SoundHandle handle = rig.sound.playSoundAt(horn, {0, 0, 3});
  const double facing = rig.settledLevel(500);
  const auto turned = [&](const Vec3& direction) {
    horn.cone.direction = direction;
    rig.sound.setSoundCone(handle, horn.cone);
    return rig.settledLevel(500) / facing;
  };
  CHECK(facing > 0.25);
  CHECK(turned({1, 0, -2}) == Approx(1).epsilon(0.01));
  CHECK(turned({1, 0, -1}) == Approx(0.625).epsilon(0.1));
  CHECK(turned({0, 0, 5}) == Approx(0.25).epsilon(0.01));
}

TEST_CASE("The Doppler effect is off until it is asked for", "[space]") {
  FOR_EACH_ROUTE();
  const auto heard_hz = [&](const Config& config, double sound_speed, double listener_speed) {
    Rig rig(route, config);
    rig.listenAt({}, {0, 0, listener_speed});
    rig.sound.playSoundAt(rig.loopOf(1000), {0, 0, 10}, {0, 0, -sound_speed});
    return frequencyOf(after(rig.render(0.2).left, 0.05));
  };
  CHECK(heard_hz({}, 34.3, 0) == Approx(1000).epsilon(0.001));
  CHECK(heard_hz({.doppler = 1}, 34.3, 0) == Approx(1000 / 0.9).epsilon(0.001));
  CHECK(heard_hz({.doppler = 1}, 0, -34.3) == Approx(900).epsilon(0.001));
  CHECK(heard_hz({.doppler = 1, .speed_of_sound = 100}, 20, 0) == Approx(1250).epsilon(0.001));
  CHECK(heard_hz({.units_per_node = 10, .doppler = 1}, 343, 0) ==
        Approx(1000 / 0.9).epsilon(0.001));
  const double supersonic_hz = heard_hz({.doppler = 1}, 5000, 0);
  CHECK((supersonic_hz > 1000 && supersonic_hz < 16'100));
}

}  // namespace
}  // namespace earshot::test
