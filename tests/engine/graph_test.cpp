#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "earshot/graph_builder.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

// A sine whose level is a parameter.
std::string drone() {
  return GraphBuilder()
      .parameter("level", 0.5, 0, 1, 0.005)
      .node("out", "sine", {{"hz", 200}, {"gain", "level"}})
      .text();
}

// Its parameter is only there to keep it live.
GraphBuilder liveHiss() {
  GraphBuilder graph;
  graph.parameter("level", 0.5, 0, 1).node("out", "noise", {{"gain", "level"}});
  return graph;
}

// Silent until it is sent "ring".
std::string bell() {
  return GraphBuilder()
      .event("ring")
      .node("strike", "ad", {{"trigger", "ring"}, {"decay", 1}})
      .node("out", "sine", {{"hz", 1000}, {"gain", "strike"}})
      .text();
}

TEST_CASE("A graph of fixed length is computed once, and plays like a recording", "[graph]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.loadSoundGraph(
      "beep", GraphBuilder().seconds(0.5).node("out", "sine", {{"hz", 200}, {"gain", 0.5}}).text());
  for (int play = 0; play < 2; ++play) {
    const SoundHandle beep = rig.sound.playSound({.name = "beep", .pitch = 2});
    CHECK(levelAt(between(rig.render(0.3).left, 0.05, 0.2), 400) ==
          Approx(kToneLevel).epsilon(0.01));
    CHECK(rig.fateOf(beep) == "finished");
  }
  CHECK(rig.sound.stats().decoded_frames == framesIn(0.5));
}

TEST_CASE("A live graph follows its parameters and events", "[graph]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.loadSoundGraph("drone", drone());
  rig.sound.loadSoundGraph("bell", bell());
  const SoundHandle hum = rig.sound.playSound("drone");
  rig.sound.setSoundParameter(hum, "level", 0.25F);  // While it is still loading.
  const SoundHandle ringer = rig.sound.playSound("bell");
  CHECK(rig.settledLevel(200) == Approx(kToneLevel / 2).epsilon(0.01));
  CHECK(rig.settledLevel(1000) < 1e-4);
  rig.sound.setSoundParameter(hum, "LEVEL", 0.5F);
  rig.sound.sendSoundEvent(ringer, "ring");
  CHECK(rig.settledLevel(1000) > 0.1);
  CHECK(rig.settledLevel(200) == Approx(kToneLevel).epsilon(0.01));
  rig.sound.setSoundParameter(hum, "volume", 1);
  rig.render(0.05);
  CHECK(rig.messagesWith("volume") == 1);
}

TEST_CASE("A virtual graph is suspended, and resumes exactly where it froze", "[graph]") {
  FOR_EACH_ROUTE();
  const auto start = [](Rig& rig) {
    rig.sound.loadSoundGraph("wind", liveHiss().text());
    return rig.sound.playSoundAt({.name = "wind", .loop = true}, {-2, 0, 0});
  };
  Rig twin(route);
  start(twin);
  const std::vector<float> unbroken = twin.render(1.5).left;
  REQUIRE(rms(unbroken) > 0.05);

  Rig rig(route);
  const SoundHandle wind = start(rig);
  rig.render(0.5);
  rig.listenAt({0, 0, 500});
  rig.render(0.2);
  const double frozen_at = rig.sound.soundInfo(wind).position_seconds;
  CHECK(peak(rig.render(3).left) == 0);
  CHECK(rig.sound.soundInfo(wind).state == SoundState::virtualized);
  CHECK(rig.sound.soundInfo(wind).position_seconds == frozen_at);
  rig.listenAt({});
  rig.render(0.2);
  const double reported = rig.sound.soundInfo(wind).position_seconds;
  const std::vector<float> resumed = rig.render(0.3).left;

  // A graph that had only been muted would by now be far past the end of the twin's render.
  const auto found = std::search(unbroken.begin(), unbroken.end(), resumed.begin(), resumed.end());
  REQUIRE(found != unbroken.end());
  const double really = static_cast<double>(found - unbroken.begin()) / kRateHz;
  CHECK(really == Approx(frozen_at + 0.2).margin(2 * kTickSeconds));
  CHECK(reported == Approx(really).margin(kTickSeconds));
}

TEST_CASE("While a graph is virtual, parameters apply and events are dropped", "[graph]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.loadSoundGraph("drone", drone());
  rig.sound.loadSoundGraph("bell", bell());
  const SoundHandle hum = rig.sound.playSound({.name = "drone", .loop = true});
  const SoundHandle ringer = rig.sound.playSound({.name = "bell", .loop = true});
  rig.render(0.1);
  rig.sound.setBusMuted("sfx", true);
  rig.render(0.1);
  rig.sound.setSoundParameter(hum, "level", 0.25F);
  rig.sound.sendSoundEvent(ringer, "ring");
  rig.render(0.1);
  rig.sound.setBusMuted("sfx", false);
  CHECK(rig.settledLevel(1000) < 1e-4);
  CHECK(rig.settledLevel(200) == Approx(kToneLevel / 2).epsilon(0.01));
}

TEST_CASE("A graph that starts over budget is neither heard nor computed", "[graph]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.sources = 1, .crowd = 0, .limiter = false});
  rig.load("right", stereoOf(tone(200, 1, 0), tone(200, 1)));
  rig.sound.playSound({.name = "right", .loop = true, .priority = 1});
  rig.sound.loadSoundGraph("wind", liveHiss().text());
  rig.sound.loadSoundGraph("gust", liveHiss().seconds(3).text());
  const SoundHandle wind = rig.sound.playSound({.name = "wind", .loop = true});
  const SoundHandle gust = rig.sound.playSound("gust");
  CHECK(peak(rig.render(0.9).left) < 1e-6);
  CHECK(rig.sound.soundInfo(wind).silence == Silence::over_budget);
  CHECK(rig.sound.soundInfo(wind).position_seconds == 0);

  // A one-shot gives up after a second, so that it never sounds late.
  CHECK(rig.fateOf(gust) == "live");
  CHECK(peak(rig.render(0.2).left) < 1e-6);
  CHECK(rig.fateOf(gust) == "finished");
  CHECK(rig.fateOf(wind) == "live");
}

TEST_CASE("A live graph that has finished plays again from its start", "[graph]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.loadSoundGraph("pluck", GraphBuilder()
                                        .seconds(0.3)
                                        .parameter("hz", 1000, 100, 2000)
                                        .node("fall", "ad", {{"decay", 1}})
                                        .node("out", "sine", {{"hz", "hz"}, {"gain", "fall"}})
                                        .text());
  for (int play = 0; play < 3; ++play) {
    const SoundHandle pluck = rig.sound.playSound("pluck");
    const Stereo out = rig.render(0.4);
    CHECK(peak(between(out.left, 0, 0.03)) == Approx(kCentreGain).epsilon(0.03));
    CHECK(secondsUntilSilent(out.left) == Approx(0.31).margin(kTickSeconds));
    CHECK(rig.fateOf(pluck) == "finished");
  }
}

TEST_CASE("A graph that blows up silences only itself", "[graph]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.sound.loadSoundGraph("bomb", GraphBuilder()
                                       .parameter("level", 0, 0, 1e6, 0)
                                       .node("out", "add", {{"in", {"level", "level"}}})
                                       .text());
  rig.sound.playSound(rig.loopOf(200));
  const SoundHandle bomb = rig.sound.playSound("bomb");
  rig.render(0.1);
  rig.sound.setSoundParameter(bomb, "level", 1e6F);
  CHECK(rig.settledLevel(200) == Approx(kToneLevel).epsilon(0.01));
  CHECK(rig.fateOf(bomb) != "live");
  CHECK(rig.messagesWith("bomb") == 1);
}

TEST_CASE("The cue bank plays with no pack at all, unless the spec forbids it", "[graph]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const SoundHandle forbidden = rig.sound.playSound({.name = "click", .use_local_fallback = false});
  CHECK(peak(rig.render(0.1).left) == 0);
  CHECK(rig.fateOf(forbidden) == "not_found");
  for (const char* cue : {"click", "footstep_stone", "impact_metal", "motor"}) {
    CAPTURE(cue);
    rig.sound.playSoundAt(cue, {0, 0, 2});
    CHECK(peak(rig.render(0.3).left) > 0.02);
    rig.sound.stopAll();
    rig.render(0.05);
  }
}

}  // namespace
}  // namespace earshot::test
