#include "library/packs/pack_fixture.hpp"
#include "library/packs/pack_names.hpp"
#include "support/catch.hpp"
#include "support/measures.hpp"
#include "synth/cue_bank.hpp"

namespace earshot::test {
namespace {

constexpr const char* kHiss = "seconds = 0.5\nnodes.out = { type = \"noise\" }";

std::string playerOf(const std::string& recording) {
  return "seconds = 0.5\nnodes.out = { type = \"player\", recording = \"" + recording + "\" }";
}

TEST_CASE("a graph of fixed length reads and seeks like a recording", "[packs]") {
  const TempFolder folder;
  const OpenedSound sound = openSound(fileSource(folder.write("Hiss.GRAPH.toml", kHiss)));
  REQUIRE(sound.decoder);
  CHECK(sound.decoder->format().frames == 24000);
  const std::vector<float> straight = readToEnd(*sound.decoder);
  REQUIRE(straight.size() == 24000);
  sound.decoder->seek(12345);
  CHECK(largestDifference(readToEnd(*sound.decoder), Samples(straight).subspan(12345)) == 0);
}

TEST_CASE("a live graph has no decoder", "[packs]") {
  const OpenedSound sound = openSound(memorySource("x", "nodes.out.type = \"noise\"", true));
  CHECK(sound.live_graph);
  CHECK_FALSE(sound.decoder);
}

TEST_CASE("a graph that blows up gives an Error", "[packs]") {
  const auto source =
      memorySource("x", "seconds = 1\nnodes.out = { type = \"noise\", gain = 1e4 }", true);
  CHECK(mentions(errorFrom([&] { return readToEnd(*openSound(source).decoder); }), "blew up"));
}

TEST_CASE("a graph plays recordings of its own pack, and nothing else", "[packs]") {
  const TempFolder folder;
  folder.write("a/step.0.ogg", bytesOf(oddFile("step.0.ogg")));
  folder.write("b/Step.1.ogg", bytesOf(oddFile("step.1.ogg")));
  folder.write("long.ogg", asVorbis(tone(100, 31)));
  const auto play_recording = [&](const std::string& name) {
    folder.write("echo.graph.toml", playerOf(name));
    return play(*loadPack(folder.path()), "echo");
  };
  CHECK(frequencyOf(play_recording("step")) == Approx(550).margin(2));
  CHECK(frequencyOf(play_recording("STEP.1")) == Approx(660).margin(2));
  CHECK(frequencyOf(play_recording("step.1.ogg")) == Approx(660).margin(2));
  for (const char* name : {"echo", "echo.graph.toml", "step.2", "../other.ogg", ""}) {
    CHECK(mentions(errorFrom([&] { return play_recording(name); }), "has no recording"));
  }
  CHECK(mentions(errorFrom([&] { return play_recording("long"); }), "limit of 30 s"));
  CHECK(mentions(errorFrom([] { return openSound(memorySource("x", playerOf("step"), true)); }),
                 "in a pack"));
}

TEST_CASE("every cue is found by its group and opens", "[packs]") {
  const auto pack = cuePack();
  for (const Cue& cue : cueBank()) {
    const std::string group = foldCase(parseSoundName(cue.file_name).value_or(SoundName{}).group);
    CAPTURE(group);
    CHECK_NOTHROW(openSound(groupOf(*pack, group).members.at(0).source));
  }
  CHECK_FALSE(pack->find("no_such_cue"));
}

}  // namespace
}  // namespace earshot::test
