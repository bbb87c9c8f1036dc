#include <cmath>
#include <cstdlib>
#include <vector>

#include "earshot/offline_sound_manager.hpp"
#include "fuzz/input.hpp"

// The whole way of a stranger's file: its format, its loop tags, seeking, and the mixer.
void fuzz(std::string_view input) {
  earshot::OfflineSoundManager sound(
      earshot::RendererKind::mixer,
      {.sources = 0, .crowd = 2, .rate_hz = 8000, .log = [](std::string_view) {}});
  sound.loadSoundData("file", std::string(input));
  sound.playSound({.name = "file", .pitch = 4, .loop = true});
  sound.playSoundAt({.name = "file", .start_time = -0.05}, {1, 0, 0});
  std::vector<float> stereo(4000);
  sound.render(stereo);
  for (const float sample : stereo) {
    if (!(std::abs(sample) <= 1)) std::abort();
  }
}
