#include <set>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

TEST_CASE("every group of a real game plays, from its folder as it is") {
  const std::filesystem::path game = "/usr/share/games/minetest";
  if (!std::filesystem::exists(game)) {
    WARN("Debian's minetest-data is not installed");
    return;
  }
  std::set<std::string> groups;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(game)) {
    const std::string name = entry.path().filename().string();
    if (name.ends_with(".ogg")) groups.insert(name.substr(0, name.find('.')));
  }
  REQUIRE(groups.size() > 40);

  FOR_EACH_ROUTE();
  Rig rig(route, {});
  REQUIRE(rig.sound.addSoundPack(game));
  for (const std::string& group : groups) {
    CAPTURE(group);
    const SoundHandle sound = rig.sound.playSoundAt(group, {2, 0, 0});
    const Stereo out = rig.render(0.6);
    CHECK(peak(out.right) > 0.002);
    CHECK(rms(out.left) < 0.1 * rms(out.right));
    rig.sound.stopSound(sound);
    rig.render(0.05);
  }
  CHECK(rig.messagesWith(".ogg") == 0);
}

}  // namespace
}  // namespace earshot::test
