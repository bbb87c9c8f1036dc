#include <cmath>

#include "support/catch.hpp"
#include "synth/run_graph.hpp"

namespace earshot::test::graphs {
namespace {

float valueOf(const std::string& node) { return runNode(node, 1)[0]; }

}  // namespace

TEST_CASE("Arithmetic nodes follow their formulas", "[synth]") {
  CHECK(valueOf("type = 'add', in = [1, 2, -0.5]") == 2.5);
  CHECK(valueOf("type = 'multiply', in = [2, [1, 2], -0.5], gain = 3") == -9);
  CHECK(valueOf("type = 'clamp', in = 3") == 1);
  CHECK(valueOf("type = 'clamp', in = -3, min = -2") == -2);
  CHECK(valueOf("type = 'clamp', in = 3, max = 4") == 3);
  CHECK(valueOf("type = 'saturate', in = -0.75") == Approx(-0.6));
}

TEST_CASE("A map node moves a value between ranges, and stays within the second", "[synth]") {
  CHECK(valueOf("type = 'map', in = 0.25, to = [10, 20]") == 12.5);
  CHECK(valueOf("type = 'map', in = 0.5, from = [-1, 1], to = [20, 0]") == 5);
  CHECK(valueOf("type = 'map', in = 7, to = [20, 10]") == 10);
  CHECK(valueOf("type = 'map', in = 0.5, to = [2, 32], curve = 'exponential'") == Approx(8));
}

TEST_CASE("Note and tempo nodes give hertz and seconds", "[synth]") {
  const Frames scale = runNode(
      "type = 'note', gain = 0.01, in = [59, {type = 'count', trigger = " + every(10) + "}]", 130);
  CHECK(errorFrom(scale, [](double n) { return 2.616256 * std::exp2(std::floor(n / 10) / 12); }) <
        1e-5);
  CHECK(valueOf("type = 'tempo', bpm = 120") == 0.5);
  CHECK(valueOf("type = 'tempo', bpm = 90, beats = 3") == 2);
}

TEST_CASE("A repeat node fires at intervals until it is done or stopped", "[synth]") {
  const std::string repeat = "type = 'repeat', seconds = " + secondsOf(50);
  CHECK(firings(repeat, 160) == Moments{0, 50, 100, 150});
  CHECK(firings(repeat + ", stop = " + at(70), 300) == Moments{0, 50});
  CHECK(firings(repeat + ", times = 2, trigger = " + every(130), 260) == Moments{0, 50, 130, 180});
}

TEST_CASE("A repeat node does not drift when its interval is not whole frames", "[synth]") {
  CHECK(firings("type = 'repeat', seconds = " + secondsOf(10.2), 10205).at(1000) == 10200);
}

TEST_CASE("A wait node delays every trigger, and drops those it has no room for", "[synth]") {
  const std::string wait = "type = 'wait', seconds = " + secondsOf(100) + ", trigger = ";
  CHECK(firings(wait + every(30), 170) == Moments{100, 130, 160});
  CHECK(firings(wait + every(1), 200).size() == 32);
  CHECK(firings("type = 'wait', seconds = 0", 10) == Moments{0});
}

TEST_CASE("A count node counts, wraps and resets", "[synth]") {
  const std::string count = "type = 'count', trigger = " + every(2);
  CHECK(runNode(count + ", wrap = 3", 8) == Frames{1, 1, 2, 2, 0, 0, 1, 1});
  CHECK(runNode(count + ", reset = " + at(3), 6) == Frames{1, 1, 2, 0, 1, 1});
}

TEST_CASE("A gate node passes triggers only while it is open", "[synth]") {
  const std::string odd = "{type = 'count', wrap = 2, trigger = " + every(10) + "}";
  CHECK(firings("type = 'gate', trigger = " + every(5) + ", open = " + odd, 40) ==
        Moments{0, 5, 20, 25});
}

TEST_CASE("A silence node fires once, after a sound and not before", "[synth]") {
  CHECK(firings(
            "type = 'silence', seconds = 0.001, in = {type = 'strike', trigger = " + at(200) + "}",
            1000) == Moments{248});
}

}  // namespace earshot::test::graphs
