#include "earshot/graph_builder.hpp"

#include <limits>

#include "base/error.hpp"
#include "support/catch.hpp"
#include "synth/run_graph.hpp"

namespace earshot::test::graphs {

TEST_CASE("A built graph sounds the same as the written one", "[synth]") {
  GraphBuilder builder;
  builder.node("out", "add", {{"in", {"bell", "tape"}}, {"gain", "level"}})
      .node("hit", "strike", {{"trigger", {"start", "again"}}})
      .node("bell", "modes", {{"in", "hit"}, {"modes", {{440, 0.3, 1}, {1210.5F, 0.1, 1e-2}}}})
      .node("tape", "player", {{"recording", std::string("ramp")}, {"loop", true}})
      .node("end", "wait", {{"seconds", 0.05}})
      .parameter("level", 0.5, 0, 2)
      .event("again")
      .until("end")
      .seconds(1)
      .seed(9);
  const std::string written = R"(
    until = { type = "wait", seconds = 0.05 }
    [nodes]
    bell = { type = "modes", in = { type = "strike" }, modes = [[440, 0.3, 1], [1210.5, 0.1, 0.01]] }
    tape = { type = "player", recording = "ramp", loop = true }
    out = { type = "add", in = ["bell", "tape"], gain = 0.5 })";
  CHECK((run(builder.text(), kSecond) == run(written, kSecond)));
  CHECK(parse(builder.text())->seed() == 9);
  CHECK(parse(builder.text())->findEvent("again"));
}

TEST_CASE("Any name survives the graph builder", "[synth]") {
  const std::string name = "a\"b\\c\n[nodes] # \x7F\t.\xC3\xA9";
  GraphBuilder builder;
  builder.parameter(name, 0.25, 0, 1).node("out", "clamp", {{"in", name}});
  CHECK(parse(builder.text())->findParameter(name) == 0U);
  CHECK(run(builder.text(), 1) == Frames{0.25});
}

TEST_CASE("A built graph with a bad number is refused when it is read", "[synth]") {
  GraphBuilder builder;
  builder.node("out", "sine", {{"hz", std::numeric_limits<double>::infinity()}});
  CHECK_THROWS_AS(parse(builder.text()), Error);
}

}  // namespace earshot::test::graphs
