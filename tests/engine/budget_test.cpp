#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

TEST_CASE("A sound nearby plays at once and in full among 1,000 distant loops", "[budget]") {
  FOR_EACH_ROUTE();
  const double distance = GENERATE(55.0, 500.0);
  const auto level = [&](int loops) {
    Rig rig(route, {.sources = 16, .crowd = 100, .limiter = false});
    const SoundSpec murmur = rig.loopOf(200, 0.01);
    for (int i = 0; i < loops; ++i) {
      rig.sound.playSoundAt(murmur, {distance * std::sin(i), 0, distance * std::cos(i)});
    }
    rig.render(0.2);
    rig.sound.playSoundAt(rig.loopOf(3000), {-2, 0, 0});
    return levelAt(after(rig.render(0.03).left, kTickSeconds), 3000);
  };
  CHECK(level(0) > 0.4);
  CHECK(decibels(level(1000) / level(0)) == Approx(0).margin(1));
}

TEST_CASE("500 one-shots a second for a minute all play, in level memory", "[budget]") {
  const Route route = GENERATE(Route::sources, Route::mixer);
  CAPTURE(route);
  Rig rig(route, {.rate_hz = 12'000});
  rig.load("step", tone(300, 0.1, 0.01, 12'000));
  std::size_t finished = 0;
  std::size_t early_bytes = 0;
  for (int frame = 0; frame < 3010; ++frame) {
    for (int i = 0; i < 10 && frame < 3000; ++i) rig.sound.playSoundAt("step", {i - 5.0, 0, 4});
    rig.render(0.02);
    for (const Event& event : rig.sound.pollEvents()) {
      if (event.reason == EndReason::finished && event.started_seconds) ++finished;
    }
    if (frame == 100) early_bytes = rig.sound.stats().audio_bytes;
  }
  CHECK(finished == 30'000);
  CHECK(rig.sound.stats().audio_bytes <= early_bytes);
  CHECK(rig.sound.listSounds().empty());
  CHECK(rig.log().empty());
}

TEST_CASE("Quiet music of high priority is untouched by 200 loud effects", "[budget]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.sources = 4, .crowd = 4, .limiter = false});
  SoundSpec music = rig.loopOf(200);
  music.gain = 0.02F;
  music.priority = 1;
  rig.sound.playSound(music);
  rig.load("blast", stereoOf(tone(3000, 0.5, 0), tone(3000, 0.5)));
  Stereo out = rig.render(0.1);
  out += rig.run(1, [&](double) {
    for (int i = 0; i < 7; ++i) rig.sound.playSound("blast");
  });
  CHECK(peak(out.right) > 0.3);
  for (int tenth = 0; tenth < 11; ++tenth) {
    CHECK(levelAt(between(out.left, tenth / 10.0, (tenth + 1) / 10.0), 200) ==
          Approx(0.02 * kToneLevel).epsilon(0.01));
  }
}

TEST_CASE("A sound without a position outranks a louder one with", "[budget]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.sources = 1, .crowd = 0});
  const SoundHandle loud = rig.sound.playSoundAt(rig.loopOf(1000), {});
  SoundSpec quiet = rig.loopOf(200);
  quiet.gain = 0.1F;
  rig.sound.playSound(quiet);
  CHECK(rig.settledLevel(200) > 0.03);
  CHECK(rig.sound.soundInfo(loud).silence == Silence::over_budget);
}

TEST_CASE("The strongest sounds are heard, as many as the budget allows", "[budget]") {
  FOR_EACH_ROUTE();
  constexpr int kBudget = 4;
  const int count = GENERATE(3, 4, 5, 40);
  Rig rig(route, {.sources = 2, .crowd = 2, .limiter = false});
  const auto hz_of = [](int voice) { return 300 + 100 * voice; };
  std::vector<SoundHandle> voices(static_cast<std::size_t>(count));
  for (int voice = 0; voice < count; ++voice) {
    voices[static_cast<std::size_t>(voice)] = rig.sound.playSound(rig.loopOf(hz_of(voice)));
  }
  for (const int shift : {0, 1, 3, 22}) {
    const auto rank_of = [&](int voice) { return (voice + shift) % count; };
    for (int voice = 0; voice < count; ++voice) {
      rig.sound.setSoundGain(voices[static_cast<std::size_t>(voice)],
                             std::max(std::pow(0.5F, static_cast<float>(rank_of(voice))), 0.03F));
    }
    const Stereo out = rig.render(0.4);
    for (int voice = 0; voice < count; ++voice) {
      CAPTURE(count, shift, voice);
      const double expected = rank_of(voice) < kBudget ? std::pow(0.5, rank_of(voice)) : 0;
      CHECK(levelAt(after(out.left, 0.3), hz_of(voice)) / kToneLevel ==
            Approx(expected).margin(0.01));
    }
  }
}

TEST_CASE("Two sounds of nearly equal strength do not trade places", "[budget]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.sources = 1, .crowd = 0, .limiter = false});
  rig.sound.playSoundAt(rig.loopOf(200), {0, 0, 10});
  rig.render(0.1);
  rig.sound.playSoundAt(rig.loopOf(1000), {0, 0, -10});
  const Stereo out = rig.run(2, [&](double t) { rig.listenAt({0, 0, 0.2 * std::sin(10 * t)}); });
  CHECK(levelAt(out.left, 1000) < 1e-4);
  CHECK(lowestPeak(out.left, 0.005) > 0.9 * peak(out.left));
}

TEST_CASE("Giving up a source to a stronger sound leaves no click or gap", "[budget]") {
  Rig rig(Route::sources, {.sources = 1, .crowd = 8, .limiter = false});
  rig.load("right", stereoOf(tone(1000, 0.3, 0), tone(1000, 0.3)));
  rig.sound.playSoundAt(rig.loopOf(150), {-6, 0, 0});
  Stereo out = rig.render(0.2);
  const double level = peak(out.left);
  for (int round = 0; round < 5; ++round) {
    rig.sound.playSound({.name = "right", .priority = 1});
    out += rig.render(0.6);
  }
  CHECK(peak(out.right) > 0.45);
  CHECK(lowestPeak(out.left, 0.007) > 0.8 * level);
  CHECK(largestStep(out.left) < clickLimit(150, level));
}

TEST_CASE("2,000 streams out of range decode nothing", "[budget]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  const std::string bytes = asVorbis(tone(200, 4, 0.5, 8000));
  for (int file = 0; file < 20; ++file) {
    const std::string name = "river" + std::to_string(file);
    rig.sound.loadSoundData(name, bytes);
    for (int i = 0; i < 100; ++i) {
      rig.sound.playSoundAt({.name = name, .loop = i % 2 == 0}, {100.0 + i, 0, 0});
    }
  }
  CHECK(peak(rig.render(3.9).left) == 0);
  CHECK(rig.sound.stats().virtualized == 2000);
  rig.render(0.15);
  CHECK(rig.events().size() == 1000);
  CHECK(rig.sound.stats().decoded_frames == 0);
  CHECK(rig.sound.stats().probes <= 20);
}

TEST_CASE("A loop that began out of range is heard from its seventh second", "[budget]") {
  FOR_EACH_ROUTE();
  const double seconds = GENERATE(2.0, 10.0);
  Rig rig(route);
  rig.load("chirp", chirp(seconds));
  rig.sound.playSoundAt({.name = "chirp", .loop = true}, {0, 0, 300});
  Stereo out = rig.render(7);
  CHECK(peak(out.left) == 0);
  rig.listenAt({0, 0, 298});
  out += rig.render(0.3);
  CHECK(chirpPosition(after(out.left, 7.1)) == Approx(std::fmod(7.2, seconds)).margin(0.002));
  CHECK(largestStep(out.left) < 1.2 * largestStep(after(out.left, 7.1)));
}

TEST_CASE("Each sound is heard within its own range, wherever the listener jumps", "[budget]") {
  Rig rig(Route::mixer);
  std::vector<std::pair<Vec3, float>> emitters;
  SoundSpec spec = rig.loopOf(200, 0.001);
  for (int i = 0; i < 600; ++i) {
    const float range = std::array{8.0F, 64.0F, 700.0F}.at(static_cast<std::size_t>(i % 3));
    spec.attenuation = {Attenuation::Model::linear, 1, range};
    emitters.emplace_back(Vec3{i * 3.0 - 900, i % 7 - 3.0, 0}, range);
    rig.sound.playSoundAt(spec, emitters.back().first);
  }
  for (const double x : {0.0, -850.0, 5000.0, 333.0, 340.0}) {
    rig.listenAt({x, 0, 0});
    rig.render(0.1);
    const std::vector<SoundInfo> sounds = rig.sound.listSounds();
    REQUIRE(sounds.size() == emitters.size());
    for (std::size_t i = 0; i < sounds.size(); ++i) {
      const auto& [position, range] = emitters[i];
      const double share = std::hypot(position.x - x, position.y) / range;
      CAPTURE(x, i, share);
      if (share < 0.98) CHECK(sounds[i].silence == Silence::none);
      if (share > 1) CHECK(sounds[i].silence == Silence::out_of_range);
    }
  }
}

}  // namespace
}  // namespace earshot::test
