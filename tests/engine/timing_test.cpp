#include <cmath>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

Signal inverted(Signal signal) {
  for (float& sample : signal.samples) sample = -sample;
  return signal;
}

TEST_CASE("A scheduled rhythm is exact to the frame", "[timing]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.load("hit", {std::vector<float>(200, 0.5F)});
  rig.sound.preload("hit");
  rig.render(0.25);
  REQUIRE(rig.sound.audioTime() == Approx(0.25).margin(kTickSeconds));

  constexpr std::size_t kBeatFrames = 5003;
  for (std::size_t beat = 1; beat <= 8; ++beat) {
    const double at = 0.25 + static_cast<double>(beat * kBeatFrames) / kRateHz;
    rig.sound.playSound({.name = "hit", .start_at = at});
  }
  const std::vector<float> out = rig.render(1).left;
  for (std::size_t beat = 1; beat <= 8; ++beat) {
    CHECK(firstFrameAbove(Samples(out).subspan(beat * kBeatFrames - 1000), 0.2) == 1000);
  }
}

TEST_CASE("A scheduled sound that is late joins in where it would have been", "[timing]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.load("chirp", chirp(2));
  rig.render(1);
  rig.sound.playSound({.name = "chirp", .start_at = 0.5});
  CHECK(chirpPosition(after(rig.render(0.3).left, 0.1)) == Approx(0.7).margin(0.002));
}

// One layer is the other upside down, so they cancel only while they are in step.
TEST_CASE("Two layers stay in step when one is silenced ten times", "[timing]") {
  FOR_EACH_ROUTE();
  SKIP_IF(EARSHOT_WITH_SNDFILE == 0, "it needs libsndfile");
  const double seconds = GENERATE(0.7, 4.0);
  const bool scheduled = GENERATE(false, true);
  const bool by_bus = GENERATE(false, true);
  CAPTURE(seconds, scheduled, by_bus);
  Rig rig(route);
  rig.load("drums", noise(seconds));
  rig.load("bass", inverted(noise(seconds)));
  const std::optional<double> start_at = scheduled ? std::optional(0.1) : std::nullopt;
  rig.sound.playSound({.name = "drums", .loop = true, .start_at = start_at});
  const SoundHandle bass =
      rig.sound.playSound({.name = "bass", .loop = true, .bus = "music", .start_at = start_at});
  CHECK(peak(rig.render(0.3).left) < 1e-5);

  const auto silence = [&](bool silent) {
    if (by_bus) return rig.sound.setBusMuted("music", silent);
    rig.sound.setSoundGain(bass, silent ? 0 : 1);
  };
  for (int round = 0; round < 10; ++round) {
    silence(true);
    CHECK(rms(after(rig.render(0.31).left, 0.1)) > 0.1);
    silence(false);
    CHECK(peak(after(rig.render(0.2).left, 0.1)) < 1e-5);
  }
}

TEST_CASE("A crossfade trades one track for another without a hole", "[timing]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.load("next", tone(1000, 5));
  const SoundHandle old = rig.sound.playSound(rig.loopOf(200));
  rig.render(0.2);
  const SoundHandle next = rig.sound.crossfade(old, {.name = "next"}, 1);
  const Stereo out = rig.render(1.3);
  const auto share = [&](double hz, double at) {
    return levelAt(between(out.left, at - 0.05, at + 0.05), hz) / kToneLevel;
  };
  CHECK(share(200, 0.1) > 0.85);
  CHECK(share(1000, 0.1) < 0.2);
  CHECK(share(200, 0.5) == Approx(share(1000, 0.5)).margin(0.06));
  CHECK(share(200, 0.5) > 0.45);
  CHECK(share(200, 1.2) < 1e-3);
  CHECK(share(1000, 1.2) == Approx(1).epsilon(0.01));
  CHECK(rig.fateOf(old) == "faded");
  CHECK(rig.fateOf(next) == "live");
}

TEST_CASE("A crossfade from no sound is a fade-in", "[timing]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.crossfade({}, rig.loopOf(200), 0.5F);
  const Stereo out = rig.render(0.7);
  CHECK(peak(between(out.left, 0, 0.05)) < 0.2 * kToneLevel);
  CHECK(levelAt(after(out.left, 0.55), 200) == Approx(kToneLevel).epsilon(0.01));
}

TEST_CASE("A crossfade ends the old sound even if the new one never starts", "[timing]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const SoundHandle old = rig.sound.playSound(rig.loopOf(200));
  rig.render(0.1);
  if (GENERATE(true, false)) {
    rig.sound.crossfade(old, {.name = "misspelt"}, 0.2F);
  } else {
    rig.sound.stopSound(rig.sound.crossfade(old, rig.loopOf(300), 0.2F));
  }
  CHECK(secondsUntilSilent(rig.render(0.5).left) == Approx(0.21).margin(0.04));
  CHECK(rig.fateOf(old) == "faded");
}

TEST_CASE("A crossfade stays on the old sound's bus unless it names another", "[timing]") {
  Rig rig(Route::mixer);
  rig.sound.setBusGain("music", 0.25F);
  SoundSpec first = rig.loopOf(200);
  first.bus = "music";
  const SoundHandle second = rig.sound.crossfade(rig.sound.playSound(first), rig.loopOf(300), 0);
  CHECK(rig.settledLevel(300) == Approx(kToneLevel / 4).epsilon(0.02));
  SoundSpec third = rig.loopOf(400);
  third.bus = "ui";
  rig.sound.crossfade(second, third, 0);
  CHECK(rig.settledLevel(400) == Approx(kToneLevel).epsilon(0.02));
  rig.sound.crossfade(second, rig.loopOf(500), 0);  // That one has ended.
  CHECK(rig.settledLevel(500) == Approx(kToneLevel / 4).epsilon(0.02));
}

}  // namespace
}  // namespace earshot::test
