#include <algorithm>
#include <cmath>
#include <limits>

#include "base/random.hpp"
#include "support/catch.hpp"
#include "synth/cue_bank.hpp"
#include "synth/run_graph.hpp"

namespace earshot::test::graphs {
namespace {

constexpr std::string_view kLevel = R"(
  parameters.Level = { default = 2, min = 1, max = 5, smooth = 0.01 }
  nodes.out = { type = "add", in = ["level"] })";

constexpr std::string_view kCounter = R"(
  events = ["reset", "Tick"]
  nodes.out = { type = "count", trigger = "TICK", reset = "reset" })";

Frames pullInRandomBlocks(GraphPlayer& player, std::size_t frames, Random& random) {
  Frames all;
  while (all.size() < frames) {
    const auto wanted =
        std::min(static_cast<std::size_t>(random.between(0, 200)), frames - all.size());
    const Frames block = pull(player, wanted);
    all.insert(all.end(), block.begin(), block.end());
    if (block.size() < wanted) break;
  }
  return all;
}

}  // namespace

TEST_CASE("A graph is live unless its length is fixed and nothing can steer it", "[synth]") {
  const std::string out = "\nnodes.out = {type = 'noise'}";
  const auto fixed = parse("version = 1\nseconds = 0.5\nseed = 7" + out);
  CHECK(fixed->frames() == 24000);
  CHECK(fixed->seed() == 7);
  CHECK_FALSE(fixed->isLive());
  CHECK(parse(out)->isLive());
  CHECK(parse("seconds = 1\nevents = ['go']" + out)->isLive());
  CHECK(parse("seconds = 1\nparameters.x = {}" + out)->isLive());
  CHECK_FALSE(parse("seconds = 1\nuntil = " + at(9) + out)->frames());
}

TEST_CASE("A graph ends at its length or its trigger, whichever is first", "[synth]") {
  const std::string out = "\nnodes.out = {type = 'noise'}";
  CHECK(run("until = " + at(100) + out, 999).size() == 100);
  CHECK(run("seconds = 0.001\nuntil = " + at(100) + out, 999).size() == 48);
  GraphPlayer player(parse("seconds = 0.01" + out), 1);
  CHECK(pull(player, 999).size() == 480);
  CHECK(pull(player, 999).empty());
  CHECK_FALSE(player.blewUp());
}

TEST_CASE("Every cue is bit-identical for any split into blocks", "[synth]") {
  Random random(11);
  for (const Cue& cue : cueBank()) {
    INFO(cue.file_name);
    const auto graph = parse(std::string(cue.text));
    GraphPlayer whole(graph, 3);
    GraphPlayer split(graph, 3);
    CHECK((pull(whole, kSecond / 2) == pullInRandomBlocks(split, kSecond / 2, random)));
  }
}

TEST_CASE("Parameters and events land on the same frames for any split into blocks", "[synth]") {
  const auto graph = parse(R"(
    events = ["pluck"]
    parameters.hz = { min = 100, max = 900 }
    [nodes]
    tone = { type = "saw", hz = "hz", gain = { type = "ad", decay = 0.1, trigger = "pluck" } }
    tape = { type = "player", recording = "ramp", trigger = "pluck" }
    out = { type = "delay", in = ["tone", "tape"], seconds = 0.003, feedback = 0.5 })");
  GraphPlayer whole(graph, 1);
  GraphPlayer split(graph, 1);
  Random random(5);
  for (int round = 0; round < 20; ++round) {
    const auto hz = static_cast<float>(random.between(100, 900));
    for (GraphPlayer* player : {&whole, &split}) {
      player->setParameter(0, hz);
      player->sendEvent(0);
    }
    CHECK((pull(whole, 1001) == pullInRandomBlocks(split, 1001, random)));
  }
}

TEST_CASE("Parameters and events are found in any letter case", "[synth]") {
  CHECK(parse(kLevel)->findParameter("LEVEL") == 0U);
  CHECK_FALSE(parse(kLevel)->findParameter("lev"));
  CHECK_FALSE(parse(kLevel)->findEvent("level"));
  CHECK(parse(kCounter)->findEvent("tiCK") == 1U);
}

TEST_CASE("A parameter glides to its newest value, within its range", "[synth]") {
  GraphPlayer player(parse(kLevel), 1);
  CHECK(pull(player, 64) == Frames(64, 2));
  player.setParameter(0, 1);
  player.setParameter(0, 99);
  player.setParameter(0, std::numeric_limits<float>::quiet_NaN());
  player.setParameter(7, 1);
  CHECK(errorFrom(pull(player, 600),
                  [](double n) { return std::min(5.0, 2 + 3 * (n + 1) / 480); }) < 1e-6);
}

TEST_CASE("A parameter set before the first render applies at once", "[synth]") {
  GraphPlayer player(parse(kLevel), 1);
  player.setParameter(0, 4);
  CHECK(pull(player, 10) == Frames(10, 4));
}

TEST_CASE("An event fires once, in its own player only", "[synth]") {
  const auto graph = parse(kCounter);
  GraphPlayer player(graph, 1);
  GraphPlayer other(graph, 1);
  player.sendEvent(1);
  player.sendEvent(9);
  CHECK(pull(player, 200) == Frames(200, 1));
  CHECK(pull(other, 200) == Frames(200, 0));
  player.sendEvent(1);
  CHECK(pull(player, 64).back() == 2);
}

TEST_CASE("A graph that blows up ends, and says so", "[synth]") {
  const std::string node =
      GENERATE("type = 'delay', in = 0.1, seconds = 0.001, feedback = 2",
               "type = 'multiply', in = [1e9, 1e9, 1e9, 1e9, 1e9, 0]",
               "type = 'sine', hz = {type = 'note', in = 9999}",
               "type = 'player', recording = 'broken'", "type = 'noise', gain = 1000");
  GraphPlayer player(parse("nodes.out = {" + node + "}"), 1);
  const Frames out = pull(player, kSecond);
  CHECK(out.size() < 1000);
  CHECK(std::all_of(out.begin(), out.end(), [](float x) { return std::abs(x) <= 100; }));
  CHECK(player.blewUp());
  CHECK(pull(player, 10).empty());
}

TEST_CASE("A node that nothing uses is not run", "[synth]") {
  CHECK(run("[nodes]\nbomb = {type = 'note', in = 9999}\nout = {type = 'noise'}", 99).size() == 99);
}

}  // namespace earshot::test::graphs
