// A tiny game, built outside the checkout. It succeeds if a sound on its right is heard there.
#include <vector>

#include <earshot/earshot.hpp>

#if defined(EARSHOT_BUILDING) || defined(EARSHOT_WITH_ZIP) || __has_include("base/error.hpp")
#error "The library's own settings have leaked into the game"
#endif

int main() {
  earshot::OfflineSoundManager sound(earshot::RendererKind::openal);
  sound.playSoundAt("impact_wood", {3, 0, 0});
  std::vector<float> stereo(24000);
  sound.render(stereo);

  float energy[2] = {};
  for (std::size_t i = 0; i < stereo.size(); ++i) energy[i % 2] += stereo[i] * stereo[i];
  return energy[1] > 4 * energy[0] ? 0 : 1;
}
