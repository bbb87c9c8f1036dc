#include <set>

#include "earshot/openal_sound_manager.hpp"
#include "manager/patience.hpp"
#include "manager/recording.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

const std::filesystem::path kGame = "/usr/share/games/minetest";

std::set<std::string> gameGroups() {
  INFO("this needs Debian's minetest-data");
  REQUIRE(std::filesystem::exists(kGame));
  std::set<std::string> groups;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(kGame)) {
    const std::string name = entry.path().filename().string();
    if (name.ends_with(".ogg")) groups.insert(name.substr(0, name.find('.')));
  }
  REQUIRE(groups.size() > 40);
  return groups;
}

TEST_CASE("every group of a real game plays in real time", "[threads][minetest]") {
  const TempFolder folder;
  OpenALSoundManager sound;
  REQUIRE(sound.addSoundPack(kGame));
  for (const std::string& group : gameGroups()) {
    CAPTURE(group);
    const auto path = folder.path() / (group + ".wav");
    sound.startCapture(path);
    const SoundHandle handle = sound.playSoundAt({.name = group, .loop = true}, {2, 0, 0});
    sound.step();
    REQUIRE(awaitState(sound, handle, SoundState::playing));
    REQUIRE(awaitAudioSeconds(sound, 0.25));
    sound.stopSound(handle);
    REQUIRE(awaitAudioSeconds(sound, 0.06));
    sound.stopCapture();
    REQUIRE(eventually([&] { return std::filesystem::exists(path); }));
    CHECK(peak(readRecording(path).right) > 0.0005);
  }
}

TEST_CASE("every group of a real game plays, from its folder as it is", "[minetest]") {
  const std::set<std::string> groups = gameGroups();
  FOR_EACH_ROUTE();
  Rig rig(route, {});
  REQUIRE(rig.sound.addSoundPack(kGame));
  for (const std::string& group : groups) {
    CAPTURE(group);
    const SoundHandle sound = rig.sound.playSoundAt(group, {2, 0, 0});
    const Stereo out = rig.render(0.6);
    CHECK(peak(out.right) > 0.002);
    CHECK(rms(out.left) / rms(out.right) == Approx(kFarEar).epsilon(0.01));
    rig.sound.stopSound(sound);
    rig.render(0.05);
  }
  CHECK(rig.messagesWith(".ogg") == 0);
}

}  // namespace
}  // namespace earshot::test
