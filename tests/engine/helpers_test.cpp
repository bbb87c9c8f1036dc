#include "earshot/helpers.hpp"

#include <cmath>
#include <limits>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

template <class FeetAt>
int stepsIn(Walker& walker, int updates, bool on_ground, FeetAt feet_at) {
  int steps = 0;
  for (int update = 0; update <= updates; ++update) {
    if (walker.update(feet_at(update), on_ground, "gravel")) ++steps;
  }
  return steps;
}

TEST_CASE("Footsteps follow the distance covered, at any frame rate", "[helpers]") {
  const int updates = GENERATE(40, 300, 5000);
  CAPTURE(updates);
  Rig rig(Route::mixer);
  rig.load("footstep_gravel", tone(500, 0.2));
  Walker walker(rig.sound, {.stride = 2});
  const int steps = stepsIn(walker, updates, true, [&](int i) {
    return Vec3{41.0 * i / updates, 0, 0};
  });
  CHECK(steps == Approx(20).margin(1));
  const Stereo out = rig.render(0.1);
  CHECK(levelAt(out.right, 500) > 0.1);
  CHECK(peak(out.right) > 2 * peak(out.left));
}

TEST_CASE("Flying, teleporting and pushing at a wall make no footsteps", "[helpers]") {
  Rig rig(Route::mixer);
  Walker walker(rig.sound);
  CHECK(stepsIn(walker, 500, true, [](int i) { return Vec3{i % 2 * 0.02, 0, 0}; }) == 0);
  CHECK(stepsIn(walker, 100, false, [](int i) { return Vec3{i * 0.5, 0, 0}; }) == 0);
  CHECK(stepsIn(walker, 10, true, [](int i) { return Vec3{0, 0, i * 100.0}; }) == 0);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  CHECK(stepsIn(walker, 10, true, [&](int) { return Vec3{nan, 0, 0}; }) == 0);
  CHECK(stepsIn(walker, 100, true, [](int i) { return Vec3{i * 0.1, 0, 0}; }) >= 5);
}

TEST_CASE("A motor's pitch and gain follow its speed, and it is released when off", "[helpers]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const Motor::Settings settings{.spec = {.name = rig.loopOf(200).name}};
  Motor motor(rig.sound, settings);
  const auto drive = [&](bool on, double speed) {
    return rig.run(0.6, [&](double) { motor.update(on, {-2, 0, 0}, {0, 0, speed}); }).left;
  };
  CHECK(peak(drive(false, 5)) == 0);
  const std::vector<float> idle = drive(true, 0);
  const SoundHandle running = motor.handle();
  const std::vector<float> flat_out = drive(true, 3 * settings.top_speed);
  CHECK(motor.handle() == running);
  CHECK(frequencyOf(after(idle, 0.4)) == Approx(200 * settings.idle_pitch).epsilon(0.01));
  CHECK(frequencyOf(after(flat_out, 0.4)) == Approx(200 * settings.top_pitch).epsilon(0.01));
  CHECK(peak(after(idle, 0.4)) / peak(after(flat_out, 0.4)) ==
        Approx(settings.idle_gain / settings.top_gain).epsilon(0.02));

  CHECK(secondsUntilSilent(drive(false, 0)) == Approx(settings.release_seconds).margin(0.04));
  CHECK_FALSE(motor.handle());
  CHECK(rig.fateOf(running) == "faded");
  CHECK(peak(drive(true, 0)) > 0.1);
}

TEST_CASE("A motor falls silent when it is destroyed", "[helpers]") {
  Rig rig(Route::mixer);
  {
    Motor motor(rig.sound);
    motor.update(true, {0, 0, 2}, {5, 0, 0});
    CHECK(peak(rig.render(0.3).left) > 0.02);
  }
  CHECK(secondsUntilSilent(rig.render(0.6).left) < 0.35);
  CHECK(rig.sound.listSounds().empty());
}

}  // namespace
}  // namespace earshot::test
