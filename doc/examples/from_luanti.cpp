// The settings that give Luanti's levels at every distance. Checks them against its formula.
#include <algorithm>
#include <cmath>
#include <vector>

#include <earshot/earshot.hpp>

namespace {

earshot::SoundHandle playLikeLuanti(earshot::SoundManager& sound, earshot::SoundSpec spec,
                                    const earshot::Vec3& position) {
  spec.gain *= 3;
  spec.attenuation = {.reference = 1, .max = 100000, .cutoff = false};
  return sound.playSoundAt(spec, position);
}

float peakAt(float gain, float distance) {
  earshot::OfflineSoundManager sound(earshot::RendererKind::openal, {.limiter = false});
  sound.loadSoundGraph("hum", "seconds = 1\nnodes.out = { type = 'sine', hz = 100, gain = 0.5 }");
  playLikeLuanti(sound, {.name = "hum", .gain = gain}, {0, 0, distance});
  std::vector<float> stereo(48000);
  sound.render(stereo);
  return *std::max_element(stereo.begin() + 24000, stereo.end());
}

}  // namespace

int main() {
  const float full = peakAt(1, 1);
  for (const float gain : {0.1F, 1.0F, 4.0F}) {
    for (const float distance : {1.0F, 2.0F, 10.0F, 200.0F}) {
      const float wanted = std::min(1.0F, 3 * gain / distance);
      if (!(std::abs(peakAt(gain, distance) / full / wanted - 1) < 0.01F)) return 1;
    }
  }
}
