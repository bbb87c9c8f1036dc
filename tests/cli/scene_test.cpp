#include "cli/command_runner.hpp"
#include "manager/recording.hpp"

using namespace earshot::test;

namespace {

/// One frequency in the left ear for a tenth of a second, where an untouched tone is 1.
double share(const Stereo& heard, double hz, double from_seconds) {
  return levelAt(between(heard.left, from_seconds, from_seconds + 0.1), hz) / kToneLevel;
}

Approx about(double value) { return Approx(value).margin(0.05); }

}  // namespace

TEST_CASE("A scene controls one sound by its id", "[cli]") {
  const Stereo heard = Studio().record(2, R"(
    {do = 'play', sound = 'mid', id = 'a', loop = true},
    {at = 0.2, do = 'set', id = 'a', gain = 0.5, pitch = 2},
    {at = 0.4, do = 'pause', id = 'a'},
    {at = 0.6, do = 'resume', id = 'a'},
    {at = 0.8, do = 'fade', id = 'a', step = 10, gain = 0.25},
    {at = 1.1, do = 'set', id = 'a', loop = false},)");
  CHECK(share(heard, 1000, 0.1) == about(1));
  CHECK(share(heard, 2000, 0.3) == about(0.5));
  CHECK(share(heard, 2000, 0.5) == about(0));
  CHECK(share(heard, 2000, 0.7) == about(0.5));
  CHECK(share(heard, 2000, 0.9) == about(0.25));
  CHECK(peak(after(heard.left, 1.7)) == 0);
}

TEST_CASE("A scene seeks and crossfades, whatever the order of its events", "[cli]") {
  const Stereo heard = Studio().record(1, R"(
    {at = 0.4, do = 'crossfade', from = 'a', sound = 'low', seconds = 0.1, id = 'b'},
    {at = 0.8, do = 'stop', id = 'b'},
    {at = 0.1, do = 'seek', id = 'a', time = 1},
    {do = 'play', sound = 'chirp', id = 'a'},)");
  CHECK(chirpPosition(between(heard.left, 0.25, 0.35)) == about(1.2));
  CHECK(share(heard, 200, 0.6) == about(1));
  CHECK(peak(after(heard.left, 0.9)) == 0);
}

TEST_CASE("Exact events keep their distance to the frame", "[cli]") {
  const Stereo heard = Studio(GENERATE("mixer", "openal")).record(2.5, R"(
    {at = 0.05, do = 'play', sound = 'mid', exact = true},
    {at = 1.300125, do = 'play', sound = 'mid', exact = true},)");
  const std::size_t first = firstFrameAbove(heard.left, 0.1);
  CHECK(static_cast<double>(first) == Approx(2400).margin(8));
  CHECK(framesIn(1.25) + firstFrameAbove(after(heard.left, 1.25), 0.1) == first + 60006);
}

TEST_CASE("A scene adds, mutes, ducks and stops buses", "[cli]") {
  const Stereo heard = Studio().record(1.2, R"(
    {do = 'bus', bus = 'voice', parent = 'sfx', gain = 0.5},
    {do = 'duck', bus = 'music', trigger = 'voice', depth_db = 20, release_seconds = 0.01},
    {do = 'play', sound = 'low', bus = 'music', loop = true},
    {at = 0.2, do = 'play', sound = 'mid', bus = 'voice'},
    {at = 0.6, do = 'stop', bus = 'sfx'},
    {at = 1.0, do = 'bus', bus = 'music', muted = true},)");
  CHECK(share(heard, 1000, 0.5) == about(0.5));
  CHECK(share(heard, 200, 0.5) == about(0.1));
  CHECK(share(heard, 1000, 0.9) == about(0));
  CHECK(share(heard, 200, 0.9) == about(1));
  CHECK(share(heard, 200, 1.1) == about(0));
}

TEST_CASE("A scene limits a group", "[cli]") {
  const Stereo heard = Studio().record(0.3, R"(
    {do = 'limit', sound = 'mid', max_instances = 1, when_full = 'refuse'},
    {do = 'play', sound = 'mid', gain = 0.25},
    {do = 'play', sound = 'mid'},)");
  CHECK(share(heard, 1000, 0.1) == about(0.25));
}

TEST_CASE("A scene moves the listener, and a relative sound moves along", "[cli]") {
  const Stereo heard = Studio().record(0.7, R"(
    {do = 'play', sound = 'low', pos = [0, 0, 2]},
    {do = 'play', sound = 'mid', pos = [0, 0, 2], relative = true},
    {at = 0.2, do = 'listener', pos = [0, 0, -4]},
    {at = 0.4, do = 'listener', forward = [-1, 0, 0], gain = 0.5},)");
  CHECK(share(heard, 200, 0.3) == about(0.5));
  CHECK(share(heard, 200, 0.6) == about(0.25 * kFarEar / kCentreGain));
  CHECK(share(heard, 1000, 0.6) == about(0.5));
}

TEST_CASE("A scene is rendered for surround speakers or for headphones", "[cli]") {
  const auto* behind = "{do = 'play', sound = 'mid', pos = [-2, 0, -2]},";
  Studio studio(GENERATE("mixer", "openal"));
  const auto checkIs51 = [&] {
    CHECK(bytesOf(studio.wav).substr(20, 4) == std::string("\xFE\xFF\x06\x00", 4));
    const Channels heard = readChannels(studio.wav, 6);
    CHECK(heard[4].size() == framesIn(0.2));
    CHECK(rms(heard[4]) > 2 * std::max({rms(heard[0]), rms(heard[1]), rms(heard[2])}));
  };
  for (const char* config : {"speakers = '5.1'", "Speakers = 5.1"}) {
    REQUIRE(studio.render(0.2, behind, config).status == 0);
    checkIs51();
  }
  CHECK(studio.render(0.2, behind, "speakers = 6.1").says("use one of: auto, stereo, quad"));

  const Stereo on_headphones = studio.record(0.2, behind, "hrtf = true");
  CHECK(largestDifference(on_headphones.left, studio.record(0.2, behind).left) > 0.1);
  const auto renderWith = [&](const std::string& option) {
    return runEarshot({"render", (studio.folder.path() / "scene.toml").string(), "-o",
                       studio.wav.string(), option});
  };
  REQUIRE(renderWith("--hrtf").status == 0);
  CHECK(largestDifference(readStereo(studio.wav).left, on_headphones.left) == 0);
  REQUIRE(renderWith("--speakers=5.1").status == 0);
  checkIs51();
  CHECK(renderWith("--speakers=9").status == 2);
}

TEST_CASE("A scene has cones, attenuation and the Doppler effect", "[cli]") {
  const auto* events = R"(
    {do = 'play', sound = 'low', pos = [0, 0, 2], cone = {inner_degrees = 30, outer_degrees = 90, outer_gain = 0.25}},
    {do = 'play', sound = 'high', pos = [0, 0, 6], attenuation = {model = 'linear', reference = 1, max = 21}},
    {do = 'play', sound = 'mid', pos = [0, 0, 2], vel = [0, 0, 25]},)";
  const Stereo heard = Studio().record(0.3, events, "doppler = 1\nspeed_of_sound = 100");
  CHECK(share(heard, 200, 0.2) == about(0.25));
  CHECK(share(heard, 4000, 0.2) == about(0.75));
  CHECK(share(heard, 800, 0.2) == about(1));
}

TEST_CASE("A scene has clusters, and can turn them off or raise their ceiling", "[cli]") {
  std::string events;
  for (int i = 0; i < 10; ++i)
    events += "{do = 'play', sound = 'low', gain = 0.1, pos = [0, 0, 2]},";
  const auto level = [&](const std::string& first, const char* config) {
    return share(Studio().record(0.3, first + events, config), 200, 0.2);
  };
  CHECK(level("", "") == about(0.173));
  CHECK(level("", "cluster_gain_db = 0") == about(0.1));
  CHECK(level("", "cluster = false") == about(1));
  CHECK(level("{do = 'cluster', sound = 'low', cluster = false},", "") == about(1));
}

TEST_CASE("A scene sets a graph's parameters and sends it events", "[cli]") {
  Studio studio;
  studio.folder.write("pack/siren.graph.toml", R"(
    events = ['hit']
    parameters.hz = { default = 300, min = 100, max = 1000, smooth = 0 }
    nodes.ring = { type = 'ad', trigger = 'hit', attack = 0.01, decay = 10 }
    nodes.out = { type = 'sine', hz = 'hz', gain = 'ring' })");
  const Stereo heard = studio.record(0.8, R"(
    {do = 'play', sound = 'siren', id = 'a'},
    {at = 0.2, do = 'send', id = 'a', event = 'hit'},
    {at = 0.5, do = 'set', id = 'a', parameters = {hz = 600}},)");
  CHECK(peak(between(heard.left, 0, 0.2)) == 0);
  CHECK(frequencyOf(between(heard.left, 0.4, 0.5)) == Approx(300).epsilon(0.01));
  CHECK(frequencyOf(after(heard.left, 0.7)) == Approx(600).epsilon(0.01));
}

TEST_CASE("A scene muffles a sound by blocks, by hand and by water", "[cli]") {
  const std::string change =
      GENERATE("do = 'blocks', from = [-9999, -9999, 1], to = [9999, 9999, 1], material = 'stone'",
               "do = 'set', id = 'a', occlusion = {gain = 0.5, treble = 0.1}",
               "do = 'listener', underwater = true");
  CAPTURE(change);
  const Stereo heard = Studio().record(
      1, "{do = 'play', sound = 'high', id = 'a', pos = [0, 0, 3]}, {at = 0.3, " + change + "}");
  CHECK(share(heard, 4000, 0.2) == about(1));
  CHECK(share(heard, 4000, 0.85) < 0.35);
}

TEST_CASE("A scene has thin blocks and a dial for walls, wherever its listener goes", "[cli]") {
  const Stereo heard = Studio().record(2, R"(
    {do = 'blocks', from = [-9999, -9999, 1], to = [9999, 9999, 1], material = 'stone', faces = ['+Z', '-y']},
    {do = 'reverb', preset = 'none'},
    {do = 'play', sound = 'low', id = 'a', pos = [0, 0, 3], loop = true},
    {at = 0.5, do = 'walls', strength = 2},
    {at = 1, do = 'listener', pos = [500, 0, 1.2]},
    {at = 1, do = 'set', id = 'a', pos = [500, 0, 3]},
    {at = 1.5, do = 'listener', pos = [500, 0, 1.7]},)");
  CHECK(share(heard, 200, 0.2) == about(0.5));
  CHECK(share(heard, 200, 0.85) == about(0.25));
  CHECK(share(heard, 200, 1.35) == about(0.25));
  CHECK(share(heard, 200, 1.89) > 0.4);
}

TEST_CASE("A scene's reverb rings after the sound", "[cli]") {
  const std::string play = "{do = 'play', sound = 'mid', pos = [0, 0, 2]},";
  const auto tail = [&](const std::string& reverb) {
    return rms(after(Studio().record(1.5, reverb + play).left, 1.2));
  };
  CHECK(tail("") == 0);
  CHECK(tail("{do = 'reverb', preset = 'cave'},") > 1e-3);
}
