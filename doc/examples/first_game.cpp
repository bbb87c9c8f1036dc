#include <thread>

#include <earshot/earshot.hpp>

int main() {
  earshot::OpenALSoundManager sound;  // Runs silently if there is no device.
  sound.addSoundPack("sounds");
  sound.playSoundAt({.name = "fire", .loop = true}, {4, 0, 10});

  for (int frame = 0; frame < 360; ++frame) {
    const earshot::Vec3 player{0, 0, frame * 0.05};
    sound.updateListener(player, {0, 0, 3}, {0, 0, 1}, {0, 1, 0});  // Velocity, forward, up.
    if (frame % 30 == 0) sound.playSoundAt("footstep", player);
    sound.step();
    std::this_thread::sleep_for(std::chrono::milliseconds(16));
  }
}
