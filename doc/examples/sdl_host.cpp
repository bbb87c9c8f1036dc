// A game that owns its audio callback: SDL asks for samples, and Earshot mixes them.
#include <cmath>
#include <cstdio>

#include <earshot/earshot.hpp>

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace {

constexpr int kRateHz = 48000;

void fillBuffer(void* sound, Uint8* buffer, int bytes) {
  const std::size_t samples = static_cast<std::size_t>(bytes) / sizeof(float);
  const std::span stereo(reinterpret_cast<float*>(buffer), samples);
  static_cast<earshot::PullSoundManager*>(sound)->render(stereo);
}

SDL_AudioDeviceID openDevice(earshot::PullSoundManager& sound) {
  SDL_AudioSpec format{};
  format.freq = kRateHz;
  format.format = AUDIO_F32SYS;
  format.channels = 2;
  format.samples = 512;
  format.callback = fillBuffer;
  format.userdata = &sound;
  return SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
}

}  // namespace

int main() {
  earshot::PullSoundManager sound({.rate_hz = kRateHz});
  const SDL_AudioDeviceID device = SDL_Init(SDL_INIT_AUDIO) == 0 ? openDevice(sound) : 0;
  if (device == 0) {
    std::fprintf(stderr, "No audio: %s\n", SDL_GetError());
    return 1;
  }
  SDL_PauseAudioDevice(device, 0);

  // The built-in motor drives once round the listener.
  const earshot::SoundHandle motor = sound.playSoundAt("motor", {0, 0, 5});
  while (sound.audioTime() < 3) {
    const double angle = 2.1 * sound.audioTime();
    sound.updateSoundPosVel(motor, {5 * std::sin(angle), 0, 5 * std::cos(angle)});
    sound.step();
    SDL_Delay(16);
  }
  sound.stopAll();
  SDL_Delay(100);

  SDL_CloseAudioDevice(device);  // The callback must stop before the manager goes.
  SDL_Quit();
}
