#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

// A sound is decoded whole up to 3 s, and streamed beyond.
constexpr double kBufferedSeconds = 2;
constexpr double kStreamedSeconds = 6;

TEST_CASE("A sound plays once, at its level, and reports its end", "[playback]") {
  FOR_EACH_ROUTE();
  const double seconds = GENERATE(0.25, 3.5);
  Rig rig(route);
  rig.load("Beep", tone(440, seconds));
  const SoundHandle beep = rig.sound.playSound("bEEP");
  Stereo out = rig.render(seconds - 0.02);
  CHECK(rig.fateOf(beep) == "live");
  out += rig.render(0.07);

  CHECK(firstFrameAbove(out.left, 0.005) <= 1);
  CHECK(levelAt(between(out.left, 0, 0.2), 440) == Approx(kToneLevel).epsilon(0.01));
  CHECK(largestDifference(out.left, out.right) < 1e-4);
  CHECK(secondsUntilSilent(out.left) == Approx(seconds).margin(0.006));
  REQUIRE(rig.fateOf(beep) == "finished");
  CHECK(rig.endOf(beep)->started_seconds == 0.0);
  CHECK(rig.endOf(beep)->seconds == Approx(seconds).margin(kTickSeconds));
  CHECK(rig.log().empty());
}

TEST_CASE("Stereo without a position passes through unchanged", "[playback]") {
  FOR_EACH_ROUTE();
  SKIP_IF(EARSHOT_WITH_SNDFILE == 0, "it needs libsndfile");
  const double seconds = GENERATE(kBufferedSeconds, kStreamedSeconds);
  const Signal left = noise(seconds, 0.5, 1);
  const Signal right = noise(seconds, 0.5, 2);
  Rig rig(route);
  rig.load("hiss", stereoOf(left, right));
  rig.sound.playSound("hiss");
  const Stereo out = rig.render(seconds);
  CHECK(largestDifference(out.left, left.samples) < 1e-6);
  CHECK(largestDifference(out.right, right.samples) < 1e-6);
}

TEST_CASE("Buffered and streamed, from a path and from memory, give the same samples",
          "[playback]") {
  FOR_EACH_ROUTE();
  const float pitch = GENERATE(1.0F, 1.37F);
  const TempFolder folder;
  const auto heard = [&](double seconds, bool from_path) {
    Rig rig(route);
    const std::string bytes = asFile(chirp(seconds));
    if (from_path) {
      rig.sound.loadSoundFile("chirp", folder.write("chirp.ogg", bytes));
    } else {
      rig.sound.loadSoundData("chirp", bytes);
    }
    rig.sound.playSound({.name = "chirp", .pitch = pitch});
    return rig.render(2.5 / pitch).left;
  };
  const std::vector<float> reference = heard(3, false);
  CHECK(peak(reference) > 0.3);
  CHECK(largestDifference(heard(3, true), reference) == 0);
  CHECK(largestDifference(heard(3.1, false), reference) < 1e-5);
  CHECK(largestDifference(heard(3.1, true), reference) < 1e-5);
}

TEST_CASE("A file keeps its pitch and length at any output rate", "[playback]") {
  FOR_EACH_ROUTE();
  const int rate_hz = GENERATE(8000, 44100, 192000);
  CAPTURE(rate_hz);
  Rig rig(route, {.rate_hz = rate_hz});
  rig.load("beep", tone(440, 0.5, 0.5, 22050));
  const SoundHandle beep = rig.sound.playSound({.name = "beep", .pitch = 2});
  CHECK(frequencyOf(rig.render(0.2).left, rate_hz) == Approx(880).epsilon(0.002));
  rig.render(0.1);
  REQUIRE(rig.fateOf(beep) == "finished");
  CHECK(rig.endOf(beep)->seconds == Approx(0.25).margin(kTickSeconds));
}

TEST_CASE("A stream has no gap at any pitch, nor when the pitch jumps", "[playback]") {
  FOR_EACH_ROUTE();
  const auto [first, second] =
      GENERATE(std::pair{0.25F, 0.25F}, std::pair{5.0F, 5.0F}, std::pair{8.0F, 8.0F},
               std::pair{1.0F, 8.0F}, std::pair{1.0F, 16.0F});
  CAPTURE(first, second);
  Rig rig(route);
  rig.load("hum", tone(400, kStreamedSeconds));
  const SoundHandle hum = rig.sound.playSound({.name = "hum", .pitch = first, .loop = true});
  Stereo out = rig.render(0.9);
  rig.sound.setSoundPitch(hum, second);
  out += rig.render(4);
  CHECK(lowestPeak(out.left, 0.01) > (second > 10 ? 0.1 : 0.9) * kToneLevel);
  CHECK(largestStep(out.left) < clickLimit(400 * second, kToneLevel));
  CHECK(frequencyOf(after(out.left, 1)) == Approx(400 * second).epsilon(0.001));
  CHECK(rig.sound.stats().underruns == 0);
}

TEST_CASE("Starting or seeking anywhere gives the samples of a straight decode", "[playback]") {
  FOR_EACH_ROUTE();
  const double seconds = GENERATE(kBufferedSeconds, kStreamedSeconds);
  // Noise fills an Ogg page in a tenth of a second, so these excerpts cross many page edges.
  const std::string bytes = asVorbis(noise(seconds, 0.3));
  Rig straight(Route::mixer);
  straight.sound.loadSoundData("hiss", bytes);
  straight.sound.playSound("hiss");
  const std::vector<float> whole = straight.render(seconds).left;

  std::vector<std::size_t> offsets{1, 1023, 1024, 1025, 47'999, 48'000, 48'001};
  for (std::size_t frame = 3001; frame < whole.size() - 15'000; frame += 20'011) {
    offsets.push_back(frame);
  }
  for (const std::size_t offset : offsets) {
    CAPTURE(seconds, offset);
    const double start_time = static_cast<double>(offset) / kRateHz;
    const Samples expected = between(Samples(whole).subspan(offset), 0.06, 0.15);
    Rig rig(route);
    rig.sound.loadSoundData("hiss", bytes);
    const SoundHandle hiss = rig.sound.playSound({.name = "hiss", .start_time = start_time});
    CHECK(largestDifference(after(rig.render(0.15).left, 0.06), expected) < 1e-5);

    rig.sound.seekSound(hiss, start_time);
    const std::vector<float> sought = rig.render(0.2).left;
    const auto found = std::search(sought.begin(), sought.end(), expected.begin(), expected.end(),
                                   [](float a, float b) { return std::abs(a - b) < 1e-5; });
    CHECK(static_cast<double>(found - sought.begin()) / kRateHz == Approx(0.075).margin(0.02));
  }
}

TEST_CASE("A start time counts from either end, and wraps only in a loop", "[playback]") {
  FOR_EACH_ROUTE();
  const double seconds = GENERATE(kBufferedSeconds, kStreamedSeconds);
  CAPTURE(seconds);
  Rig rig(route);
  rig.load("chirp", chirp(seconds));

  SECTION("at the end or past it, a one-shot ends silently") {
    const SoundHandle at = rig.sound.playSound({.name = "chirp", .start_time = seconds});
    const SoundHandle past = rig.sound.playSound({.name = "chirp", .start_time = 1e9});
    CHECK(peak(rig.render(0.1).left) == 0);
    CHECK(rig.fateOf(at) == "finished");
    CHECK(rig.fateOf(past) == "finished");
  }
  SECTION("a loop wraps") {
    rig.sound.playSound({.name = "chirp", .start_time = 3 * seconds + 1, .loop = true});
    CHECK(chirpPosition(after(rig.render(0.3).left, 0.1)) == Approx(1.2).margin(0.002));
  }
  SECTION("a negative time counts from the end") {
    rig.sound.playSound({.name = "chirp", .start_time = -0.5});
    const Stereo out = rig.render(0.6);
    CHECK(chirpPosition(between(out.left, 0.1, 0.3)) == Approx(seconds - 0.3).margin(0.002));
    CHECK(secondsUntilSilent(out.left) == Approx(0.5).margin(0.006));
  }
}

TEST_CASE("The position of a pitched loop after a seek is what is heard", "[playback]") {
  FOR_EACH_ROUTE();
  const double seconds = GENERATE(kBufferedSeconds, kStreamedSeconds);
  Rig rig(route);
  rig.load("chirp", chirp(seconds));
  const SoundHandle loop = rig.sound.playSound({.name = "chirp", .pitch = 1.5F, .loop = true});
  rig.render(0.3);
  rig.sound.seekSound(loop, -0.5);
  rig.render(1);
  Stereo around = rig.render(0.05);
  const double reported = rig.sound.soundInfo(loop).position_seconds;
  around += rig.render(0.05);
  CHECK(reported == Approx(chirpPosition(around.left, 1.5)).margin(1.5 * kTickSeconds));
  CHECK(reported == Approx(1.075).margin(0.05));
}

TEST_CASE("A paused sound goes on from where it was", "[playback]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.load("chirp", chirp(GENERATE(kBufferedSeconds, kStreamedSeconds)));
  const SoundHandle sound = rig.sound.playSound("chirp");
  rig.render(0.5);
  rig.sound.pauseSound(sound);
  CHECK(peak(after(rig.render(7).left, 0.04)) == 0);
  CHECK(rig.sound.soundInfo(sound).state == SoundState::paused);
  rig.sound.resumeSound(sound);
  CHECK(chirpPosition(after(rig.render(0.3).left, 0.1)) == Approx(0.7).margin(2 * kTickSeconds));
}

TEST_CASE("The samples do not depend on how the render is cut up", "[playback]") {
  FOR_EACH_ROUTE();
  const auto heard_in_blocks_of = [&](std::size_t frames) {
    Rig rig(route, {});
    rig.load("hiss", noise(0.3));
    rig.sound.playSoundAt({.name = "hiss", .pitch = 0.8F, .fade = 5}, {3, 0, 1});
    Stereo out;
    while (out.left.size() < 21'000) out += rig.renderFrames(frames);
    return out.right;
  };
  const std::vector<float> whole = heard_in_blocks_of(21'000);
  CHECK(peak(whole) > 0.1);
  CHECK(largestDifference(heard_in_blocks_of(7), whole) == 0);
  CHECK(largestDifference(heard_in_blocks_of(1000), whole) == 0);
}

TEST_CASE("16-bit output saturates and never wraps", "[playback]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  SoundSpec loud = rig.loopOf(100);
  loud.gain = 8;
  rig.sound.playSound(loud);
  std::vector<std::int16_t> out(2 * framesIn(0.005));  // The positive half of one cycle.
  rig.sound.render(out);
  CHECK(*std::max_element(out.begin(), out.end()) == 32767);
  CHECK(*std::min_element(out.begin(), out.end()) > -500);
}

TEST_CASE("An old handle changes nothing, even 100,000 sounds later", "[playback]") {
  const Route route = GENERATE(Route::sources, Route::mixer);
  Rig rig(route);
  rig.load("tick", tone(1000, 0.005));
  const SoundHandle old = rig.sound.playSoundAt("tick", {});
  for (int batch = 0; batch < 10; ++batch) {
    for (int i = 0; i < 10'000; ++i) rig.sound.playSoundAt("tick", {0, 0, 1000});
    rig.render(0.05);
  }
  const SoundHandle hum = rig.sound.playSoundAt(rig.loopOf(200), {});
  const double before = rig.settledLevel(200);
  for (const SoundHandle stale : {old, SoundHandle{}, SoundHandle{~std::uint64_t{0}}}) {
    rig.sound.setSoundGain(stale, 0.1F);
    rig.sound.updateSoundPosVel(stale, {50, 0, 0});
    rig.sound.pauseSound(stale);
    rig.sound.stopSound(stale);
    CHECK(rig.sound.soundInfo(stale).state == SoundState::ended);
  }
  rig.render(0.8);  // To the same part of the loop.
  CHECK(before > 0.2);
  CHECK(rig.settledLevel(200) == Approx(before).epsilon(1e-4));
  CHECK(rig.fateOf(hum) == "live");
  CHECK(rig.fateOf(old) == "finished");
  CHECK(rig.events().size() == 100'001);
}

}  // namespace
}  // namespace earshot::test
