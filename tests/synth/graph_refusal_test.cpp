#include "base/error.hpp"
#include "support/catch.hpp"
#include "synth/run_graph.hpp"

namespace earshot::test::graphs {
namespace {

std::string refusalOf(const std::string& toml) {
  try {
    (void)parse(toml);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

void checkRefusal(const std::string& toml, const std::string& beginning) {
  CHECK(refusalOf(toml).substr(0, beginning.size()) == beginning);
}

/// The node stands on line 3.
void checkNode(const std::string& node, const std::string& problem) {
  checkRefusal("events = ['go']\n[nodes]\nout = {" + node + "}", "line 3: " + problem);
}

/// The header starts on line 2.
void checkHeader(const std::string& header, const std::string& problem) {
  checkRefusal("nodes.out = {type = 'noise'}\n" + header, "line 2: " + problem);
}

/// Repeats a pattern, with the numbers from 1 in place of # and those from 0 in place of @.
std::string numbered(std::string_view pattern, int count) {
  std::string text;
  for (int i = 1; i <= count; ++i) {
    for (const char c : pattern) {
      text += c == '#' || c == '@' ? std::to_string(c == '#' ? i : i - 1) : std::string(1, c);
    }
  }
  return text;
}

}  // namespace

TEST_CASE("A graph with a bad header is refused with its line", "[synth]") {
  checkHeader("version = 2\nnovelty = 1", "\"version\" is newer than this Earshot");
  checkHeader("length = 1", "\"length\" is not a known key here");
  checkHeader("seconds = = 1", "");
  checkHeader("seconds = '1'", "\"seconds\" must be a number");
  checkHeader("seconds = 61", "\"seconds\" must be from 0.001 to 60");
  checkHeader("until = 'out'", "\"until\" needs a trigger, but \"out\" is a signal");
  checkHeader("events = ['a', 'A']", "\"events\" uses the name \"a\", which is already taken");
  checkHeader("events = ['start']", "\"events\" uses the name \"start\"");
  checkHeader("parameters.x = {min = 2}", "\"x\" must have a min below its max");
  checkHeader("parameters.x = {default = 2}", "\"default\" must be from 0 to 1");
  checkHeader("parameters.x = {top = 2}", "\"top\" is not a known key here");
  checkRefusal("", "line 1: \"nodes\" is missing");
  checkRefusal("\n[nodes]\na = {type = 'noise'}",
               "line 2: \"nodes\" must have a node named \"out\"");
}

TEST_CASE("A bad node is refused with its line", "[synth]") {
  checkNode("hz = 1", "\"type\" is missing");
  checkNode("type = 'kazoo'", "\"type\" cannot be \"kazoo\"; use one of: sine, saw");
  checkNode("type = 'sine'", "\"hz\" is missing");
  checkNode("type = 'sine', hz = 1, volume = 1",
            "\"volume\" is not a known key here; the keys are: type, hz, phase, gain");
  checkNode("type = 'sine', hz = 'lfo'", "\"hz\" names \"lfo\", which is not a node");
  checkNode("type = 'sine', hz = nan", "\"hz\" must be from");
  checkNode("type = 'sine', hz = true", "\"hz\" must be a number, a name");
  checkNode("type = 'sine', hz = []", "\"hz\" must have from 1 to 32 items");
  checkNode("type = 'sine', hz = 'go'", "\"hz\" needs a signal, but \"go\" is a trigger");
  checkNode("type = 'count', trigger = 1", "\"trigger\" needs a trigger");
  checkNode("type = 'wait', seconds = 1", "\"out\" must be a signal");
  checkNode("type = 'noise', color = 'blue'", "\"color\" cannot be \"blue\"");
  checkNode("type = 'map', in = 1, to = [1]", "\"to\" must be two numbers");
  checkNode("type = 'map', in = 1, from = [1, 1], to = [1, 2]", "\"from\" must have two different");
  checkNode("type = 'map', in = 1, to = [0, 1], curve = 'exponential'",
            "\"to\" must be above zero");
  checkNode("type = 'modes', in = 1, modes = [1, 2, 3]", "\"modes\" must be a list of [hz,");
  checkNode("type = 'delay', in = 1, seconds = [1]", "\"seconds\" varies");
  checkNode("type = 'delay', in = 1, seconds = 2, max_seconds = 1", "\"seconds\" is more than");
  checkNode("type = 'player', recording = 'x'", "\"recording\" cannot be played: there is no x");
  checkNode("type = 'player', recording = 'empty'",
            "\"recording\" names \"empty\", which has no audio");
  checkHeader("nodes.unused = 3", "\"unused\" must be a node");
}

TEST_CASE("A cycle is refused with its line and its nodes", "[synth]") {
  checkNode("type = 'sine', hz = 'out'", R"("hz" makes a cycle: "out" <- "out")");
  checkRefusal(R"([nodes]
                  out = { type = "sine", hz = "a" }
                  a = { type = "sine", hz = [1, "b"] }
                  b = { type = "sine", hz = { type = "note", in = "a" } })",
               R"(line 4: "in" makes a cycle: "a" <- "b" <- "a")");
}

TEST_CASE("A graph may reach each limit, but not pass it", "[synth]") {
  const std::string out = "[nodes]\nout = {type = 'noise'}\n";
  const std::string past = " takes the graph past the limit of ";

  const std::string_view node = "n# = {type = 'noise'}\n";
  checkRefusal(out + numbered(node, 255), "accepted");
  checkRefusal(out + numbered(node, 256), "line 258: \"n256\"" + past + "256 nodes");

  const std::string_view forwards = "n# = {type = 'clamp', in = 'n@'}\n";
  const std::string_view backwards = "n@ = {type = 'clamp', in = 'n#'}\n";
  checkRefusal(out + "n0 = {type = 'noise'}\n" + numbered(forwards, 47), "accepted");
  checkRefusal(out + "n0 = {type = 'noise'}\n" + numbered(forwards, 48),
               "line 51: \"n48\"" + past + "48 nodes in a chain");
  checkRefusal(out + numbered(backwards, 200), "line 51: \"n48\"" + past + "48 nodes in a chain");

  const std::string_view delay = "d# = {type = 'delay', in = 0, seconds = 2.5}\n";
  checkRefusal(out + numbered(delay, 4), "accepted");
  checkRefusal(out + numbered(delay, 5), "line 7: \"seconds\"" + past + "10 seconds of delay");

  checkRefusal(out + "[parameters]\n" + numbered("p# = {}\n", 32), "accepted");
  checkRefusal(out + "[parameters]\n" + numbered("p# = {}\n", 33),
               "line 36: \"p33\"" + past + "32");
  checkHeader("events = [" + numbered("'e#',", 33) + "]", "\"events\"" + past + "32 events");
  checkNode("type = 'player', recording = 'long'", "\"recording\"" + past + "120 seconds");
  checkNode("type = 'pick', values = [" + numbered("#,", 1025) + "]",
            "\"values\" must have from 1");
  checkRefusal(out + std::string(kMaxGraphBytes, '\n'), "is larger than the limit of 64 kB");
}

}  // namespace earshot::test::graphs
