#include "support/rig.hpp"

namespace earshot::test {
namespace {

namespace fs = std::filesystem;

/// A long file that is streaming beside a tone, which nothing may disturb.
struct Streaming {
  explicit Streaming(Route route) : rig(route) {
    static const std::string bytes = asVorbis(noise(12, 0.05));
    path = pack.write("song.ogg", bytes);
    rig.sound.addSoundPack(pack.path());
    song = rig.sound.playSound("song");
    rig.sound.playSound(rig.loopOf(500));
    rig.render(0.5);
  }

  void playOn() {
    const Stereo out = rig.render(12);
    CHECK(lowestPeak(out.left, 0.01) > 0.8 * kToneLevel);
  }

  TempFolder pack;
  fs::path path;
  Rig rig;
  SoundHandle song;
};

// Windows refuses to delete or replace a file that is open.
#ifndef _WIN32
TEST_CASE("A stream plays to its end when its file is deleted or replaced", "[faults]") {
  FOR_EACH_ROUTE();
  Streaming streaming(route);
  if (GENERATE(true, false)) {
    fs::remove(streaming.path);
  } else {
    fs::rename(streaming.pack.write("new", asVorbis(tone(900, 1))), streaming.path);
  }
  streaming.playOn();
  CHECK(streaming.rig.fateOf(streaming.song) == "finished");
  CHECK(streaming.rig.endOf(streaming.song).value_or(Event{}).seconds == Approx(12));
  CHECK(streaming.rig.log().empty());
}
#endif

TEST_CASE("A stream whose file is overwritten ends with a message, and the new file plays",
          "[faults]") {
  FOR_EACH_ROUTE();
  Streaming streaming(route);
  streaming.pack.write("song.ogg", asVorbis(tone(900, 1)));
  streaming.playOn();
  CHECK(streaming.rig.fateOf(streaming.song) == "cannot_decode");
  CHECK(streaming.rig.messagesWith("song.ogg") == 1);
  CHECK(streaming.rig.messagesWith("changed") == 1);

  streaming.rig.sound.playSound("song");
  CHECK(streaming.rig.settledLevel(900) == Approx(kToneLevel).epsilon(0.05));
}

TEST_CASE("A file that was missing plays once it is there", "[faults]") {
  const TempFolder folder;
  Rig rig(Route::mixer);
  rig.sound.loadSoundFile("late", folder.path() / "late.ogg");
  const SoundHandle early = rig.sound.playSound("late");
  rig.render(2.1);
  CHECK(rig.fateOf(early) == "not_found");
  folder.write("late.ogg", asVorbis(tone(900, 1)));
  rig.sound.playSound("late");
  CHECK(rig.settledLevel(900) == Approx(kToneLevel).epsilon(0.05));
}

}  // namespace
}  // namespace earshot::test
