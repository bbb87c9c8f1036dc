#include "cli/command_runner.hpp"

#include <nlohmann/json.hpp>

using namespace earshot;
using namespace earshot::test;
using nlohmann::json;

TEST_CASE("Wrong usage gives status 2 and a message", "[cli]") {
  const std::vector<std::vector<std::string>> mistakes{
      {},
      {"sing"},
      {"render", "scene.toml"},
      {"render", "scene.toml", "-o", "a.wav", "--renderer", "tape"},
      {"bake", "beep.graph.toml", "-o", "beep.OGG"},
      {"play", "fire", "--at", "1,2"},
      {"play", "fire", "--gain", "nan"},
      {"play", "fire", "--pitch", "0"}};
  for (const auto& arguments : mistakes) {
    const CommandResult result = runEarshot(arguments);
    CAPTURE(arguments);
    CHECK(result.status == 2);
    CHECK(result.out.empty());
    CHECK(!result.messages.empty());
  }
  CHECK(runEarshot({"render", "--help"}).status == 0);
}

TEST_CASE("A render is exactly as long as its scene, and repeats byte for byte", "[cli]") {
  Studio studio(GENERATE("mixer", "openal"));
  const auto* events = "{at = 0.1, do = 'play', sound = 'footstep_stone', pos = [3, 0, 2]}";
  const Stereo heard = studio.record(0.5001, events);
  CHECK(heard.left.size() == 24005);
  CHECK(peak(between(heard.right, 0, 0.1)) == 0);
  CHECK(rms(heard.right) > 2 * rms(heard.left));

  const std::string first = bytesOf(studio.wav);
  studio.record(0.5001, events);
  const bool same = bytesOf(studio.wav) == first;
  CHECK(same);
}

TEST_CASE("A render says when events lie after its end", "[cli]") {
  Studio studio("mixer");
  CHECK(studio.render(0.1, "{at = 2, do = 'play', sound = 'mid'}").says("do not happen"));
}

TEST_CASE("A render reports each play event, and goes on past a bad one", "[cli]") {
  Studio studio(GENERATE("mixer", "openal"));
  const CommandResult result = studio.render(1.5, R"(
    {at = 0.25, do = 'play', sound = 'mid', id = 'once'},
    {do = 'play', sound = "no\u001b[2Jsuch"},
    {do = 'play', sound = 'low', loop = true},
    {do = 'play', sound = 'high', gain = nan},)");
  CHECK(result.status == 1);
  CHECK(result.says("no?[2"));
  CHECK(levelAt(after(readStereo(studio.wav).left, 1), 200) == Approx(kToneLevel).epsilon(0.2));

  const json sounds = json::parse(result.out)["sounds"];
  REQUIRE(sounds.size() == 4);
  CHECK(sounds[0]["id"] == "once");
  CHECK(sounds[0]["file"].get<std::string>().ends_with("mid.ogg"));
  CHECK(sounds[0]["started"].get<double>() == Approx(0.25).margin(kTickSeconds));
  CHECK(sounds[0]["ended"].get<double>() == Approx(1.25).margin(0.05));
  CHECK(sounds[0]["reason"] == "finished");
  CHECK(sounds[1]["reason"] == "not_found");
  CHECK(sounds[1]["started"].is_null());
  CHECK(sounds[2]["started"].is_number());
  CHECK(sounds[2]["ended"].is_null());
  CHECK(sounds[3]["reason"] == "bad_argument");
}

TEST_CASE("A mistake in a scene names its line, and leaves the old output", "[cli]") {
  Studio studio;
  studio.folder.write("out put.wav", "old");
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"do = 'play', sound = 'low', gian = 1", "\"gian\" is not a known key"},
      {"do = 'play'", "\"sound\" is missing"},
      {"do = 'dance'", "\"do\" cannot be"},
      {"do = 'stop', at = -1", "\"at\" must be from 0"},
      {"do = 'stop', id = 'ghost'", "\"id\" names no earlier play event"},
      {"do = 'pause', bus = 'ghost'", "\"bus\" names no bus"},
      {"do = 'listener', pos = [1, 2]", "\"pos\" must be three numbers"},
      {"do = 'blocks', from = [0.5, 0, 0], to = [1, 1, 1]", "\"from\" must be a whole number"}};
  for (const auto& [event, complaint] : mistakes) {
    const CommandResult result = studio.render(1, "\n\n{" + event + "}");
    INFO(result.messages);
    CHECK(result.status == 1);
    CHECK(result.says("scene.toml: line 3: " + complaint));
  }
  CHECK(bytesOf(studio.wav) == "old");
}

TEST_CASE("A scene of a later version, or one that is its own output, is refused", "[cli]") {
  const TempFolder folder;
  const std::string newer = toUtf8(folder.write("newer.toml", "novelty = 1\nversion = 2"));
  CHECK(runEarshot({"render", newer, "-o", newer + ".wav"}).says("too new"));
  const std::string scene = toUtf8(folder.write("scene.toml", "seconds = 1"));
  CHECK(runEarshot({"render", scene, "-o", scene}).status == 1);
  CHECK(bytesOf(scene) == "seconds = 1");
}

TEST_CASE("Baking writes a graph's bare samples", "[cli]") {
  const TempFolder folder;
  const std::string nodes = "[nodes]\nout = { type = 'noise' }";
  const std::string graph = toUtf8(folder.write("hiss.toml", "seconds = 0.5\n" + nodes));
  const auto bake = [&](const char* seed) {
    REQUIRE(runEarshot({"bake", graph, "-o", graph + ".wav", "--seed", seed}).status == 0);
    return readStereo(graph + ".wav").left;
  };
  CHECK(bake("1").size() == 12000);  // Every other sample of the mono file.
  CHECK(largestDifference(bake("1"), bake("1")) == 0);
  CHECK(largestDifference(bake("1"), bake("2")) > 0.1);

  folder.write("hiss.toml", nodes);
  CHECK(runEarshot({"bake", graph, "-o", graph + ".wav"}).says("fixed length"));
}

TEST_CASE("The demo sounds all the way through, and never clips", "[cli]") {
  const TempFolder folder;
  const auto wav = folder.path() / "demo.wav";
  const CommandResult result =
      runEarshot({"demo", "-o", toUtf8(wav), "--renderer", GENERATE("mixer", "openal")});
  INFO(result.messages);
  CHECK(result.status == 0);
  CHECK(result.messages.empty());
  const Stereo heard = readStereo(wav);
  CHECK(peak(heard.left) <= 1);
  CHECK(lowestPeak(between(heard.left, 1, 31), 1) > 0.005);
  CHECK(peak(after(heard.left, 33.9)) < 0.01);
  // The hut is on the right, and the cart on the left.
  CHECK(rms(between(heard.right, 12.8, 13.6)) > rms(between(heard.left, 12.8, 13.6)));
  CHECK(rms(between(heard.left, 17.5, 18.5)) > rms(between(heard.right, 17.5, 18.5)));
}

TEST_CASE("Play takes a file or a name, and fails on neither", "[cli][threads]") {
  const TempFolder folder;
  const std::string file = toUtf8(folder.write("beep.ogg", asVorbis(tone(440, 0.1))));
  CHECK(runEarshot({"play", file, "--at", "-1,0,2"}).out.ends_with("beep.ogg: finished\n"));

  const CommandResult named =
      runEarshot({"play", "--pack", toUtf8(folder.path()), "beep", "--json"});
  CHECK(json::parse(named.out)["sounds"][0]["reason"] == "finished");

  const CommandResult unknown = runEarshot({"play", "no_such_sound"});
  CHECK(unknown.status == 1);
  CHECK(unknown.says("no_such_sound"));
}

TEST_CASE("Devices are listed", "[cli]") {
  CHECK(json::parse(runEarshot({"devices", "--json"}).out)["devices"].size() == 1);
}

TEST_CASE("A plot is a PNG, and one that cannot be written says why", "[cli]") {
  const TempFolder folder;
  const std::string scene = toUtf8(folder.write("scene.toml", "seconds = 0.1"));
  const auto plotTo = [&](const std::string& png) {
    return runEarshot({"render", scene, "-o", scene + ".wav", "--plot", png});
  };
  CHECK(plotTo(scene + ".png").status == 0);
  CHECK(bytesOf(scene + ".png").substr(1, 3) == "PNG");
  CHECK(plotTo(scene + ".absent/a.png").says(std::generic_category().message(ENOENT)));
}

TEST_CASE("A plot in the place of the WAV is refused before either is written", "[cli]") {
  const TempFolder folder;
  const std::string scene = toUtf8(folder.write("scene.toml", "seconds = 0.1"));
  const std::string wav = toUtf8(folder.path() / "a.wav");
  const std::string plot = toUtf8(folder.path() / "." / "a.wav");
  CHECK(runEarshot({"render", scene, "-o", wav, "--plot", plot}).says("will not write over"));
  CHECK(!std::filesystem::exists(pathFromUtf8(wav)));
}
