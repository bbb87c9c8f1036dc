#include "support/rig.hpp"

#ifndef _WIN32
#include <unistd.h>
#endif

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

/// Permissions do not hold for root.
struct OrdinaryUser {
  OrdinaryUser() { REQUIRE((!is_root || seteuid(65534) == 0)); }
  OrdinaryUser(const OrdinaryUser&) = delete;
  OrdinaryUser& operator=(const OrdinaryUser&) = delete;
  ~OrdinaryUser() { CHECK((!is_root || seteuid(0) == 0)); }

  const bool is_root = geteuid() == 0;
};

TEST_CASE("An unreadable folder or file is named, and the rest of the pack plays", "[faults]") {
  const OrdinaryUser user;
  const TempFolder pack;
  const std::string bytes = asVorbis(tone(500, 1));
  pack.write("open/hum.ogg", bytes);
  const fs::path folder = pack.write("locked/hidden.ogg", bytes).parent_path();
  fs::permissions(pack.write("secret.ogg", bytes), fs::perms::none);
  fs::permissions(folder, fs::perms::none);

  Rig rig(Route::mixer);
  CHECK(rig.sound.addSoundPack(pack.path()));
  CHECK(rig.messagesWith("locked: cannot be read: Permission denied") == 1);
  CHECK_FALSE(rig.sound.addSoundPack(folder));
  const SoundHandle secret = rig.sound.playSound("secret");
  rig.sound.playSound("hum");
  CHECK(rig.settledLevel(500) == Approx(kToneLevel).epsilon(0.05));
  CHECK(rig.fateOf(secret) == "cannot_decode");
  CHECK(rig.messagesWith("secret.ogg: cannot be opened: Permission denied") == 1);
  fs::permissions(folder, fs::perms::owner_all);
}
#endif

TEST_CASE("A stream whose file is cut short ends with a message", "[faults]") {
  FOR_EACH_ROUTE();
  Streaming streaming(route);
  fs::resize_file(streaming.path, fs::file_size(streaming.path) / 2);
  streaming.playOn();
  CHECK(streaming.rig.fateOf(streaming.song) == "cannot_decode");
  CHECK(streaming.rig.messagesWith("song.ogg: the file changed") == 1);
}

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
