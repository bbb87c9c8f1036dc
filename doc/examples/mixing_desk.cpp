#include <chrono>
#include <cstdio>
#include <thread>

#include <earshot/earshot.hpp>

namespace {

void setUpBuses(earshot::SoundManager& sound, float slider) {
  sound.addBus("speech", "sfx");
  sound.duckBus("music", "speech", {.depth_db = 9});
  sound.setBusGain("music", earshot::sliderToGain(slider), 0.1F);
  sound.setGroupLimit("footstep", {.max_instances = 8, .min_interval_seconds = 0.03});
}

void playRhythm(earshot::SoundManager& sound) {
  sound.preload("drip");
  const double first_beat = sound.audioTime() + 0.2;
  for (int beat = 0; beat < 4; ++beat) {
    sound.playSound({.name = "drip", .start_at = first_beat + 0.25 * beat});
  }
}

void reportEnds(earshot::SoundManager& sound) {
  for (const earshot::Event& event : sound.pollEvents()) {
    if (event.kind == earshot::Event::Kind::sound_ended) {
      std::puts(std::string(earshot::toString(event.reason)).c_str());
    }
  }
}

}  // namespace

int main() {
  earshot::OpenALSoundManager sound;
  sound.addSoundPack("sounds");
  setUpBuses(sound, 0.8F);
  playRhythm(sound);
  earshot::Walker walker(sound);
  earshot::Motor motor(sound);
  for (int frame = 0; frame < 120; ++frame) {
    const earshot::Vec3 feet{0, 0, frame * 0.07};
    walker.update(feet, true, "grass");
    motor.update(frame < 90, {5, 0, 0}, {0, 0, frame * 0.1});
    sound.step();
    reportEnds(sound);
    std::this_thread::sleep_for(std::chrono::milliseconds(16));
  }
}
