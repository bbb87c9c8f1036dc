// What follows a sound's last frame. These need exact samples, and so WAV files.

#include "support/rig.hpp"

#if EARSHOT_WITH_SNDFILE
namespace earshot::test {
namespace {

Signal excerpt(const Signal& signal, std::size_t from, std::size_t to) {
  const Samples samples = Samples(signal.samples).subspan(from, to - from);
  return {{samples.begin(), samples.end()}, 1, signal.rate_hz};
}

TEST_CASE("The two halves of a tone, back to back, are one tone", "[ending]") {
  FOR_EACH_ROUTE();
  const int rate_hz = GENERATE(48000, 44100, 22050);
  const Signal whole = tone(200, 0.5, 0.5, rate_hz);
  for (std::size_t cut = framesIn(0.2, rate_hz); cut < framesIn(0.205, rate_hz); cut += 13) {
    CAPTURE(rate_hz, cut);
    Rig rig(route);
    rig.load("a", excerpt(whole, 0, cut));
    rig.load("b", excerpt(whole, cut, whole.samples.size()));
    rig.sound.playSoundAt({.name = "a", .start_at = 0.1}, {-2, 0, 0});
    rig.sound.playSoundAt({.name = "b", .start_at = 0.1 + static_cast<double>(cut) / rate_hz},
                          {-2, 0, 0});
    const Stereo out = rig.render(0.5);
    CHECK(peak(out.left) == Approx(0.5).epsilon(0.02));
    // Each half starts on a whole frame of the output, which can skip up to one.
    CHECK(largestStep(out.left) < (rate_hz == kRateHz ? 0.51 : 1) * clickLimit(200, 0.5));
  }
}

TEST_CASE("Nothing is added to a high beep that ends off zero", "[ending]") {
  FOR_EACH_ROUTE();
  const int hz = GENERATE(4000, 6000, 12000);
  const std::size_t frames = framesIn(0.1 + 0.25 / hz) + 1;
  Rig rig(route);
  rig.load("beep", excerpt(tone(hz, 0.2), 0, frames));
  rig.sound.playSound("beep");
  const Stereo out = rig.render(0.2);
  REQUIRE(out.left[frames - 1] > 0.99 * kToneLevel);
  CHECK(peak(Samples(out.left).subspan(frames)) == 0);
}

TEST_CASE("A tone that ends on a peak falls no more steeply than it moved, and soon", "[ending]") {
  FOR_EACH_ROUTE();
  const int hz = GENERATE(50, 200, 1000);
  const bool is_followed = GENERATE(false, true);
  CAPTURE(hz, is_followed);
  const std::size_t frames = framesIn(0.1 + 0.25 / hz);
  Rig rig(route);
  rig.load("cut", excerpt(tone(hz, 0.2), 0, frames));
  rig.sound.playSound({.name = "cut", .start_at = 0});
  rig.load("rest", tone(hz, 0.1, 0));
  if (is_followed)
    rig.sound.playSound({.name = "rest", .start_at = static_cast<double>(frames) / kRateHz});
  const Stereo out = rig.render(0.2);
  CHECK(largestStep(out.left) < 0.51 * clickLimit(hz, kToneLevel));
  CHECK(secondsUntilSilent(out.left) < 0.1 + 0.55 / hz);
}

TEST_CASE("A muffled beep does not end in a thump", "[ending]") {
  Rig rig(Route::mixer);
  rig.load("beep", excerpt(tone(12000, 0.2), 0, framesIn(0.1) + 2));
  rig.sound.setSoundOcclusion(rig.sound.playSoundAt("beep", {0, 0, 2}), Occlusion{1, 0.05F});
  const Stereo out = rig.render(0.2);
  CHECK(peak(after(out.left, 0.09)) < 1.1 * peak(between(out.left, 0, 0.01)));
  CHECK(secondsUntilSilent(out.left) < 0.102);
}

}  // namespace
}  // namespace earshot::test
#endif
