#include <array>

#include "cli/scene/scene_player.hpp"
#include "earshot/offline_sound_manager.hpp"
#include "fuzz/input.hpp"
#include "support/temp_folder.hpp"

// Carries out every event too, at once, so that each number reaches the engine.
void fuzz(std::string_view input) {
  using namespace earshot;
  static const test::TempFolder folder;
  cli::Scene scene = cli::readScene(folder.write("scene.toml", input));
  // A path could name any folder of this machine; the cue bank has sounds enough.
  scene.packs.clear();
  scene.fallback_packs.clear();
  scene.config.log = [](std::string_view) {};

  OfflineSoundManager sound(RendererKind::mixer, scene.config);
  cli::ScenePlayer player(scene, sound);
  std::array<float, 2048> stereo{};
  for (const double seconds : {0.0, scene.seconds / 2, scene.seconds}) {
    player.advanceTo(seconds);
    sound.render(stereo);
    if (scene.config.limiter) requireWithin(stereo, 1);
  }
}
