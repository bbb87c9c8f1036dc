#include <cmath>

#include "base/random.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

#if EARSHOT_WITH_SNDFILE
/// Renders a tone of a file at a pitch, well inside its length.
std::vector<float> heard(Route route, int file_hz, int output_hz, float pitch, double hz) {
  Rig rig(route, {.rate_hz = output_hz, .limiter = false});
  rig.sound.loadSoundData("tone", asWav(tone(hz, 0.25 * pitch, 0.5, file_hz)));
  rig.sound.playSoundAt({.name = "tone", .pitch = pitch}, {0, 0, 2});
  rig.render(0.03);
  return rig.render(0.2).left;
}

TEST_CASE("The strongest voices are resampled band-limited, at any rate and pitch",
          "[resampling]") {
  const Route route = GENERATE(Route::sources, Route::mixer);
  constexpr std::array kFileRates{8000, 11025, 22050, 32000, 44100, 48000, 96000, 384000};
  constexpr std::array kOutputRates{8000, 22050, 44100, 48000, 48000, 96000};
  Random random(1);
  for (int round = 0; round < 150; ++round) {
    const int file_hz = kFileRates[random.bits() % kFileRates.size()];
    const int output_hz = kOutputRates[random.bits() % kOutputRates.size()];
    const auto pitch = static_cast<float>(round % 5 == 0   ? 4
                                          : round % 5 == 1 ? 1
                                                           : std::exp2(random.between(-2, 2)));
    const double lower_nyquist = 0.5 * std::min<double>(file_hz, output_hz / double{pitch});
    const double hz = lower_nyquist * (round % 2 == 0 ? 0.8 : random.between(0.05, 0.8));
    CAPTURE(route, file_hz, output_hz, pitch, hz);
    const std::vector<float> out = heard(route, file_hz, output_hz, pitch, hz);
    REQUIRE(decibels(levelAt(out, hz * pitch, output_hz) / kToneLevel) == Approx(0).margin(0.5));
    // The pitch reaches the mixer as a float, so the tone is fitted in short stretches.
    REQUIRE(decibels(levelBesides(Samples(out).first(1000), hz * pitch, output_hz) / kToneLevel) <
            -60);

    const double too_high_hz =
        0.6 * output_hz / pitch * (round % 2 == 0 ? 1 : random.between(1, 3));
    if (too_high_hz >= 0.5 * file_hz) continue;
    CAPTURE(too_high_hz);
    REQUIRE(decibels(peak(heard(route, file_hz, output_hz, pitch, too_high_hz)) / kToneLevel) <
            -60);
  }
}

TEST_CASE("A loop is as clean at its seam, and a stream between its chunks", "[resampling]") {
  const double seconds = GENERATE(0.001, 0.1, 3.5);
  const float pitch = GENERATE(0.5F, 2.0F);
  CAPTURE(seconds, pitch);
  Rig rig(Route::mixer);
  rig.load("tone", tone(7000, seconds));
  rig.sound.playSound({.name = "tone", .pitch = pitch, .loop = true});
  const Stereo out = rig.render(2.5);
  CHECK(decibels(levelBesides(after(out.left, 0.01), 7000 * pitch) / kToneLevel) < -60);
}
#endif

TEST_CASE("A live graph is band-limited too", "[resampling]") {
  Rig rig(Route::mixer, {.rate_hz = 22050, .limiter = false});
  rig.sound.loadSoundGraph("whistle", "[nodes.out]\ntype = 'sine'\nhz = 7000\ngain = 0.5\n");
  const SoundHandle whistle = rig.sound.playSound("whistle");
  rig.render(0.05);
  CHECK(decibels(levelBesides(Samples(rig.render(0.3).left), 7000, 22050) / kToneLevel) < -60);
  CHECK(levelAt(rig.render(0.1).left, 7000, 22050) == Approx(kToneLevel).epsilon(0.05));
  rig.sound.setSoundPitch(whistle, 2);
  rig.render(0.05);
  CHECK(decibels(peak(rig.render(0.3).left) / kToneLevel) < -60);
}

TEST_CASE("A change of pitch glides", "[resampling]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const SoundHandle siren = rig.sound.playSound(rig.loopOf(2000));
  rig.render(0.1);
  const Stereo out = rig.run(0.5, [&](double seconds) {
    rig.sound.setSoundPitch(siren, static_cast<float>(1 + 2 * seconds));
  });
  // Each call adds 67 Hz, and two may fall into one tick.
  double last_hz = frequencyOf(Samples(out.left).first(96));
  for (std::size_t from = 96; from + 96 <= out.left.size(); from += 96) {
    const double hz = frequencyOf(Samples(out.left).subspan(from, 96));
    REQUIRE(hz - last_hz == Approx(10).margin(15));
    last_hz = hz;
  }
  CHECK(last_hz > 3850);
}

TEST_CASE("A voice stays level as it loses its source and changes pitch", "[resampling]") {
  const Route route = GENERATE(Route::sources, Route::mixer);
  const double delay_seconds = GENERATE(0.0, 0.02, 0.1);
  Rig rig(route, {.sources = 1, .limiter = false});
  rig.load("right", stereoOf(tone(1000, 0.3, 0), tone(1000, 0.3)));
  rig.load("hum", tone(1000, 1, 0.5, 44100));
  const SoundHandle hum = rig.sound.playSoundAt({.name = "hum", .loop = true}, {-2, 0, 1});
  Stereo out = rig.render(0.1);
  rig.sound.playSound("right");
  out += rig.render(delay_seconds);
  rig.sound.setSoundPitch(hum, 1.09F);
  out += rig.render(0.6);
  CHECK(decibels(lowestPeak(out.left, 0.002) / peak(out.left)) > -0.1);
  CHECK(largestStep(out.left) < 0.52 * clickLimit(1090, peak(out.left)));
}

TEST_CASE("Between resamplers, a voice crossfades", "[resampling]") {
  // The crowd plays this tone as an alias, which the foreground's filter removes.
  Rig rig(Route::mixer, {.sources = 1, .limiter = false});
  rig.load("right", stereoOf(tone(1000, 0.2, 0), tone(1000, 0.2)));
  rig.load("high", tone(15950, 1));
  rig.sound.playSound({.name = "high", .pitch = 3, .loop = true});
  rig.render(0.1);
  rig.sound.playSound({.name = "right", .priority = 1});
  const Stereo out = rig.render(0.4);
  REQUIRE(levelAt(between(out.left, 0.05, 0.15), 150) > 0.9 * kToneLevel);
  CHECK(peak(after(out.left, 0.3)) < 0.01);
  CHECK(largestStep(out.left) < clickLimit(150, kToneLevel));
}

}  // namespace
}  // namespace earshot::test
