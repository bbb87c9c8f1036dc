#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

std::string beep(int hz) { return asVorbis(tone(hz, 0.08, 0.5, 8000)); }

// The pitch that is heard, to the nearest 100 Hz; 0 for silence.
int pitchOf(Rig& rig, const SoundSpec& spec) {
  rig.sound.playSound(spec);
  const Stereo out = rig.render(0.12);
  return 100 * static_cast<int>(std::lround(frequencyOf(between(out.left, 0.03, 0.07)) / 100));
}

std::set<int> pitchesOf(Rig& rig, const std::string& name, int plays) {
  std::set<int> pitches;
  for (int i = 0; i < plays; ++i) pitches.insert(pitchOf(rig, {.name = name}));
  return pitches;
}

TEST_CASE("A group's choice follows the seed, and is never the same twice running", "[library]") {
  const auto choices = [](std::uint64_t seed) {
    Rig rig(Route::mixer, {.seed = seed});
    for (const int hz : {300, 400, 500}) {
      rig.sound.loadSoundData(std::to_string(hz), beep(hz));
      rig.sound.addSoundToGroup(std::to_string(hz), "step");
    }
    std::vector<int> pitches(30);
    for (int& pitch : pitches) pitch = pitchOf(rig, {.name = "step"});
    return pitches;
  };
  const std::vector<int> pitches = choices(1);
  CHECK(std::set(pitches.begin(), pitches.end()) == std::set{300, 400, 500});
  CHECK(std::adjacent_find(pitches.begin(), pitches.end()) == pitches.end());
  CHECK(choices(1) == pitches);
  CHECK(choices(2) != pitches);
}

TEST_CASE("A later pack replaces a whole group, until it is removed", "[library]") {
  FOR_EACH_ROUTE();
  const TempFolder base;
  for (int n = 1; n <= 12; ++n)
    base.write("step." + std::to_string(n) + ".ogg", beep(100 * n + 200));
  const TempFolder mine;
  mine.write("step.1.ogg", beep(2000));
  mine.write("deep/STEP.2.ogg", beep(2100));
  mine.write("step.3.ogg", "not a sound");
  Rig rig(route);

  REQUIRE(rig.sound.addSoundPack(base.path()));
  CHECK(rig.sound.stats().probes == 0);
  const std::set<int> twelve = pitchesOf(rig, "step", 120);
  CHECK(twelve.size() == 12);

  REQUIRE(rig.sound.addSoundPack(mine.path()));
  CHECK(pitchesOf(rig, "step", 30) == std::set{2000, 2100});
  CHECK(rig.messagesWith("step.3.ogg") == 1);
  CHECK(rig.messagesWith() == 1);

  REQUIRE(rig.sound.removeSoundPack(mine.path()));
  CHECK(twelve.contains(pitchOf(rig, {.name = "step"})));
  CHECK_FALSE(rig.sound.removeSoundPack(mine.path()));
}

TEST_CASE("A folder and a file with non-ASCII names play", "[library]") {
  FOR_EACH_ROUTE();
  const TempFolder folder;
  const auto file = folder.write("Klänge 音/grüße_音.ogg", beep(700));
  Rig rig(route);
  REQUIRE(rig.sound.addSoundPack(file.parent_path()));
  CHECK(pitchOf(rig, {.name = "grüße_音"}) == 700);
}

TEST_CASE("A fallback pack only fills in, and only for specs that allow it", "[library]") {
  const TempFolder packs;
  packs.write("game/door.ogg", beep(300));
  packs.write("spare/door.ogg", beep(400));
  packs.write("spare/bell.ogg", beep(500));
  Rig rig(Route::mixer);
  rig.sound.addSoundPack(packs.path() / "game");
  rig.sound.addSoundPack(packs.path() / "spare", PackRole::fallback);
  CHECK(pitchOf(rig, {.name = "door"}) == 300);
  CHECK(pitchOf(rig, {.name = "bell"}) == 500);
  CHECK(pitchOf(rig, {.name = "bell", .use_local_fallback = false}) == 0);
  CHECK(rig.events().back().reason == EndReason::not_found);
}

TEST_CASE("A folder of packs is added in name order, over groups made in code", "[library]") {
  const TempFolder packs;
  packs.write("b/door.ogg", beep(400));
  packs.write("a/door.ogg", beep(300));
  Rig rig(Route::mixer);
  rig.sound.loadSoundData("creak", beep(900));
  rig.sound.addSoundToGroup("creak", "door");
  CHECK(pitchOf(rig, {.name = "door"}) == 900);
  REQUIRE(rig.sound.addSoundPackFolder(packs.path()));
  CHECK(pitchOf(rig, {.name = "door"}) == 400);
}

TEST_CASE("A reload brings the new file, and leaves a playing sound alone", "[library]") {
  FOR_EACH_ROUTE();
  const TempFolder pack;
  pack.write("hum.ogg", asVorbis(tone(200, 1)));
  Rig rig(route);
  rig.sound.addSoundPack(pack.path());
  rig.sound.playSound({.name = "hum", .loop = true});
  rig.render(0.2);
  pack.write("hum.ogg", asVorbis(tone(1000, 2)));
  rig.sound.reloadSoundPacks();
  rig.sound.playSound("hum");
  const Stereo out = rig.render(1.5);
  CHECK(levelAt(after(out.left, 1), 200) == Approx(kToneLevel).epsilon(0.03));
  CHECK(levelAt(after(out.left, 1), 1000) == Approx(kToneLevel).epsilon(0.03));
}

TEST_CASE("A pack's settings apply to its groups", "[library]") {
  FOR_EACH_ROUTE();
  const TempFolder pack;
  pack.write("hum.ogg", asVorbis(tone(200, 1)));
  pack.write("pack.toml", "[hum]\ngain = 0.5\nbus = \"ambient\"\nmax_instances = 1\n");
  Rig rig(route);
  rig.sound.addSoundPack(pack.path());
  const SoundHandle first = rig.sound.playSound("hum");
  const SoundHandle second = rig.sound.playSound({.name = "hum", .gain = 0.5F});
  CHECK(rig.settledLevel(200) == Approx(kToneLevel / 4).epsilon(0.03));
  CHECK(rig.sound.soundInfo(second).bus == "ambient");
  CHECK(rig.fateOf(first) == "stolen");
  CHECK(rig.log().empty());
}

TEST_CASE("A game's own stream is not opened until it is played, and a name can be reused",
          "[library]") {
  Rig rig(Route::mixer);
  const auto opened = std::make_shared<int>(0);
  rig.sound.loadSoundStream("bell", [opened] {
    ++*opened;
    return std::make_unique<std::istringstream>(beep(600));
  });
  rig.render(0.1);
  CHECK(*opened == 0);
  CHECK(pitchOf(rig, {.name = "bell"}) == 600);
  rig.sound.loadSoundData("bell", beep(800));
  CHECK(pitchOf(rig, {.name = "bell"}) == 800);
}

TEST_CASE("A group's length is that of its longest member", "[library]") {
  Rig rig(Route::mixer);
  rig.load("short", tone(200, 0.5));
  rig.load("long", tone(200, 4, 0.5, 8000));
  rig.sound.addSoundToGroup("short", "both");
  rig.sound.addSoundToGroup("long", "both");
  CHECK(rig.sound.soundLength("short") == 0.5);
  CHECK(rig.sound.soundLength("both") == 4.0);
  CHECK_FALSE(rig.sound.soundLength("neither").has_value());
}

}  // namespace
}  // namespace earshot::test
