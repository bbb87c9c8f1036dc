// Gives Earshot a world of blocks, a chunk at a time, and asks what it has found.

#include <array>
#include <cstdio>
#include <vector>

#include <earshot/earshot.hpp>

int main() {
  earshot::OfflineSoundManager sound(earshot::RendererKind::mixer);
  sound.addSoundPack("sounds");
  std::vector<earshot::BlockId> chunk(std::size_t{16} * 16 * 16, 1);

  using namespace earshot::materials;
  enum : earshot::BlockId { kAirId, kStoneId, kDoorId };
  sound.setMaterials(std::array{kAir, kStone, thin(kWood, earshot::faces::kPlusZ)});
  sound.resetBlocks(kAirId);  // This game sends no empty chunks.

  sound.setBlocks({-8, -8, 4}, {16, 16, 16}, chunk);  // As a chunk loads.
  sound.setBlock({3, 0, 4}, kDoorId);                 // As the player digs or builds.

  for (int z = 5; z < 12; ++z) sound.setBlock({3, 0, z}, kAirId);
  const earshot::SoundHandle fire = sound.playSoundAt({.name = "fire", .loop = true}, {3, 0, 11});
  std::vector<float> stereo(48000);
  sound.render(stereo);

  const earshot::SoundInfo info = sound.soundInfo(fire);
  std::printf("gain %.2f, by a way of %.0f\n", info.occlusion.gain, info.path_length);
  std::printf("%.0f%% of the sky is in reach\n", 100 * sound.surroundings().sky);
}
