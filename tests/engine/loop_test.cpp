#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

// The file as it decodes, at the level at which it is heard.
std::vector<float> heardOnce(const std::string& bytes, std::size_t frames) {
  Rig rig(Route::mixer);
  rig.sound.loadSoundData("once", bytes);
  rig.sound.playSound("once");
  return rig.renderFrames(frames).left;
}

// Frames `from` to `to` of a file that returns to `start` each time that it reaches `end`.
std::vector<float> unrolled(Samples file, std::size_t start, std::size_t end, std::size_t from,
                            std::size_t to) {
  std::vector<float> out;
  for (std::size_t frame = from; frame < to; ++frame) {
    out.push_back(file[frame < end ? frame : start + (frame - start) % (end - start)]);
  }
  return out;
}

TEST_CASE("Twenty passes of a loop neither add a frame nor lose one", "[loop]") {
  FOR_EACH_ROUTE();
  const auto [frames, block] = GENERATE(table<std::size_t, std::size_t>(
      {{100, 64}, {100, 1000}, {4801, 1}, {4801, 4096}, {143'999, 441}, {144'001, 10'000}}));
  CAPTURE(frames, block);
  const std::string bytes = asFile(noise(static_cast<double>(frames) / kRateHz));
  Rig rig(route);
  rig.sound.loadSoundData("hiss", bytes);
  rig.sound.playSound({.name = "hiss", .loop = true});
  Stereo out;
  while (out.left.size() < 20 * frames) out += rig.renderFrames(block);
  const std::vector<float> once = heardOnce(bytes, frames);
  CHECK(rms(once) > 0.1);
  CHECK(largestDifference(out.left, unrolled(once, 0, frames, 0, out.left.size())) < 1e-5);
}

TEST_CASE("Looping an empty or one-frame file leaves a tone whole", "[loop]") {
  FOR_EACH_ROUTE();
  const std::size_t frames = GENERATE(0U, 1U);
  Rig rig(route);
  rig.load("speck", {std::vector<float>(frames)});
  const SoundHandle speck = rig.sound.playSound({.name = "speck", .pitch = 9, .loop = true});
  rig.sound.playSound(rig.loopOf(200));
  const Stereo out = rig.render(0.5);
  CHECK(lowestPeak(out.left, 0.005) == Approx(kToneLevel).epsilon(0.02));
  CHECK(largestStep(out.left) < clickLimit(200, kToneLevel));
  CHECK(rig.fateOf(speck) == (frames == 0 ? "cannot_decode" : "live"));
}

TEST_CASE("Loop points give an intro and then a seamless loop", "[loop]") {
  FOR_EACH_ROUTE();
  const auto [frames, start, end] = GENERATE(table<std::size_t, std::size_t, std::size_t>(
      {{48'000, 10'001, 30'000}, {192'000, 50'001, 150'000}, {192'000, 100'000, 100'300}}));
  CAPTURE(frames, start, end);
  const std::string bytes =
      asVorbis(noise(static_cast<double>(frames) / kRateHz, 0.3),
               {"LOOPSTART=" + std::to_string(start), "LOOPEND=" + std::to_string(end)});
  const std::vector<float> once = heardOnce(bytes, frames);
  REQUIRE(rms(Samples(once).subspan(end)) > 0.05);
  Rig rig(route);
  rig.sound.loadSoundData("song", bytes);
  const SoundHandle song = rig.sound.playSound({.name = "song", .loop = true});

  SECTION("while it is heard") {
    const std::vector<float> out = rig.render(9).left;
    CHECK(largestDifference(out, unrolled(once, start, end, 0, out.size())) < 1e-5);
  }
  SECTION("after it has been virtual") {
    rig.render(0.1);
    rig.sound.setSoundGain(song, 0);
    rig.render(7.9);
    REQUIRE(rig.sound.soundInfo(song).level == Level::virtualized);
    rig.sound.setSoundGain(song, 1);
    rig.render(0.2);
    CHECK(largestDifference(rig.render(2.8).left,
                            unrolled(once, start, end, framesIn(8.2), framesIn(11))) < 1e-5);
  }
  SECTION("until the loop is turned off, when it plays on to the end of the file") {
    rig.render(5);
    rig.sound.setSoundLoop(song, false);
    const std::vector<float> out = rig.render(4).left;
    const Samples ending = Samples(once).last(1000);
    const auto found = std::search(out.begin(), out.end(), ending.begin(), ending.end(),
                                   [](float a, float b) { return std::abs(a - b) < 1e-5; });
    CHECK(found != out.end());
    REQUIRE(rig.fateOf(song) == "finished");
    CHECK(rig.endOf(song)->seconds == Approx(5 + secondsUntilSilent(out)).margin(0.03));
  }
}

TEST_CASE("A one-shot can be turned into a loop while it plays", "[loop]") {
  FOR_EACH_ROUTE();
  const double seconds = GENERATE(0.5, 4.0);
  Rig rig(route);
  rig.load("hum", tone(200, seconds));
  const SoundHandle hum = rig.sound.playSound("hum");
  Stereo out = rig.render(seconds - 0.1);
  rig.sound.setSoundLoop(hum, true);
  out += rig.render(seconds + 1);
  CHECK(lowestPeak(out.left, 0.005) > 0.9 * kToneLevel);
  CHECK(largestStep(out.left) < clickLimit(200, kToneLevel));
  CHECK(rig.fateOf(hum) == "live");
}

}  // namespace
}  // namespace earshot::test
