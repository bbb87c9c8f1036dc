// The ordinary mistakes of a game's programmer, and the messages that lead to their cure.

#include "support/catch.hpp"
#include "support/measures.hpp"
#include "support/rig.hpp"
#include "support/temp_folder.hpp"

namespace earshot::test {
namespace {

TEST_CASE("A file's name in place of a group's is answered with the group", "[hints]") {
  const std::string name = GENERATE("fire.ogg", "sounds/fire.1.ogg", "fire.1");
  Rig rig(Route::mixer);
  rig.load("fire", tone(500, 1));
  const SoundHandle handle = rig.sound.playSound(name);
  CHECK(peak(rig.render(0.1).left) == 0);
  CHECK(rig.messagesWith("leave out the folder, number and ending: \"fire\"") == 1);
  CHECK(rig.endOf(handle).value_or(Event{}).name == name);
}

TEST_CASE("An unknown name says so when there is no pack, or only a fallback", "[hints]") {
  Rig rig(Route::mixer);
  rig.sound.playSound("fire");
  rig.sound.playSound({.name = "click", .use_local_fallback = false});
  rig.render(0.1);
  CHECK(rig.messagesWith("no pack has been added") == 1);
  CHECK(rig.messagesWith("use_local_fallback is off") == 1);
}

TEST_CASE("Moving a sound that has no position is reported, and changes nothing", "[hints]") {
  Rig rig(Route::mixer);
  rig.sound.updateSoundPosVel(rig.sound.playSound(rig.loopOf(500)), {50, 0, 0});
  CHECK(rig.settledLevel(500) == Approx(kToneLevel).epsilon(0.02));
  CHECK(rig.messagesWith("playSoundAt") == 1);
}

TEST_CASE("A block lookup without step() is reported", "[hints]") {
  const bool steps = GENERATE(true, false);
  Rig rig(Route::mixer);
  rig.sound.setBlockLookup([](auto...) { return materials::kAir; });
  rig.sound.playSoundAt(rig.loopOf(500), {0, 0, 5});
  steps ? rig.run(4) : rig.render(4);
  CHECK(rig.messagesWith("step()") == (steps ? 0 : 1));
}

TEST_CASE("A pack taken for a folder of packs is reported, and the other way round", "[hints]") {
  const TempFolder loose;
  const TempFolder of_zips;
  loose.write("fire.ogg", "");
  of_zips.write("mine.zip", "");
  Rig rig(Route::mixer);
  rig.sound.addSoundPackFolder(loose.path());
  rig.sound.addSoundPack(of_zips.path());
  CHECK(rig.messagesWith("put them in a folder") == 1);
  CHECK(rig.messagesWith("mine.zip: is ignored") == 1);

  loose.write("backup.zip", "");
  rig.sound.addSoundPack(loose.path());
  CHECK(rig.messagesWith("backup.zip") == 0);
}

}  // namespace
}  // namespace earshot::test
