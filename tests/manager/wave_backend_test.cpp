// What a device gets under the user's OpenAL settings, recorded by OpenAL's own wave backend.

#include "earshot/openal_sound_manager.hpp"
#include "manager/child_process.hpp"
#include "manager/patience.hpp"
#include "manager/recording.hpp"
#include "render/openal/al_device.hpp"

namespace earshot::test {
namespace {

/// The backend keeps real time, so a machine that stalls makes a gap. A fault makes one every time.
bool passesOnWave(const std::string& tag, const std::string& settings = {}) {
  for (int tries = 0; tries < 3; ++tries) {
    if (runAgain("wave", tag, settings) == 0) return true;
  }
  return false;
}

void startTone(SoundManager& sound, const Vec3& position, int hz = 500) {
  sound.loadSoundData("tone", asFile(tone(hz, 1)));
  const SoundHandle handle = sound.playSoundAt({.name = "tone", .loop = true}, position);
  REQUIRE(awaitState(sound, handle, SoundState::playing));
}

/// From just after the sound begins to just before it ramps out.
Samples whileSounding(Samples samples) {
  const std::size_t first = firstFrameAbove(samples, 0.01);
  return between(samples, static_cast<double>(first) / kRateHz + 0.02,
                 secondsUntilSilent(samples, 0.01) - 0.03);
}

void checkIsUnbrokenTone(Samples samples, double amplitude, double min_seconds) {
  const Samples sounding = whileSounding(samples);
  CHECK(sounding.size() > framesIn(min_seconds));
  CHECK(levelAt(sounding, 500) == Approx(amplitude).epsilon(0.02));
  CHECK(levelBesides(sounding, 500) < 0.02 * amplitude);
}

TEST_CASE("a tone goes on while the manager's thread is held up", "[.][held-up-child]") {
  {
    OpenALSoundManager sound({.log = [](std::string_view) {
      std::this_thread::sleep_for(std::chrono::milliseconds(300));
    }});
    startTone(sound, {-2, 0, 0});
    REQUIRE(awaitAudioSeconds(sound, 0.1));
    sound.playSound("a name that gives a message");
    REQUIRE(awaitAudioSeconds(sound, 0.6));
    CHECK(sound.stats().underruns == 0);
  }
  checkIsUnbrokenTone(readRecording(home() / "heard.wav").left, 0.5, 0.6);
}

TEST_CASE("the output has no gap while the manager's thread is held up", "[backend][threads]") {
  CHECK(passesOnWave("[held-up-child]"));
}

TEST_CASE("a tone and a rhythm play whole", "[.][rhythm-child]") {
  constexpr std::size_t kBeats = 12;
  {
    OpenALSoundManager sound;
    sound.loadSoundData("hit", asFile(stereoOf(tone(1000, 0.01, 0), tone(1000, 0.01))));
    sound.preload("hit");
    startTone(sound, {-2, 0, 0});
    for (std::size_t beat = 0; beat < kBeats; ++beat) {
      sound.playSound({.name = "hit", .start_at = sound.audioTime() + 0.15});
      sound.step();
      REQUIRE(awaitAudioSeconds(sound, 0.11));
    }
    REQUIRE(awaitAudioSeconds(sound, 0.2));
  }
  const Stereo heard = readRecording(home() / "heard.wav");
  checkIsUnbrokenTone(heard.left, 0.5, 1.3);
  std::size_t hits = 0;
  for (Samples rest = heard.right; firstFrameAbove(rest, 0.3) < rest.size(); ++hits)
    rest = rest.subspan(firstFrameAbove(rest, 0.3) + framesIn(0.02));
  CHECK(hits == kBeats);
}

TEST_CASE("long periods and few sources lose nothing", "[backend][threads]") {
  const char* settings = GENERATE("period_size=8192", "period_size=128", "sources=2");
  CAPTURE(settings);
  CHECK(passesOnWave("[rhythm-child]", settings));
}

TEST_CASE("a capture begins and ends under a tone", "[.][capture-child]") {
  {
    OpenALSoundManager sound({.sources = GENERATE(32, 0)});
    startTone(sound, {-2, 0, 0});
    REQUIRE(awaitAudioSeconds(sound, 0.2));
    sound.startCapture(home() / "capture.wav");
    REQUIRE(awaitAudioSeconds(sound, 0.3));
    sound.stopCapture();
    REQUIRE(awaitAudioSeconds(sound, 0.2));
  }
  checkIsUnbrokenTone(readRecording(home() / "heard.wav").left, 0.25, 0.6);
  checkIsUnbrokenTone(readRecording(home() / "capture.wav").left, 0.5, 0.15);
}

TEST_CASE("a capture changes nothing that is heard, and the user's volume applies once",
          "[backend][threads]") {
  CHECK(passesOnWave("[capture-child]", "volume-adjust=-6.0206"));
}

TEST_CASE("a sound behind plays on a 5.1 device", "[.][surround-child]") {
  const bool is_told = AlDevice({}).speakers() == SpeakerLayout::automatic;
  if (is_told) setenv("EARSHOT_SPEAKERS", "5.1", 1);
  {
    OpenALSoundManager sound({.sources = GENERATE(32, 0)});
    CHECK(sound.device().speakers == SpeakerLayout::surround_5_1);
    startTone(sound, {-2, 0, -1});
    sound.startCapture(home() / "capture.wav");
    REQUIRE(awaitAudioSeconds(sound, 0.3));
  }
  const Channels heard = readChannels(home() / "heard.wav", 6);
  CHECK(peak(heard[4]) > 0.25);
  for (const std::size_t other : {0U, 1U, 2U, 3U, 5U})
    CHECK(peak(heard[other]) < 0.5 * peak(heard[4]));
  const Stereo captured = readRecording(home() / "capture.wav");
  CHECK(peak(captured.left) > 2 * peak(captured.right));
}

TEST_CASE("a surround device gets surround, also during a capture", "[backend][threads]") {
  CHECK(passesOnWave("[surround-child]", "channels=surround51"));
}

TEST_CASE("a sound plays on headphones", "[.][hrtf-child]") {
  int rate_hz = 0;
  {
    OpenALSoundManager sound({.sources = GENERATE(32, 0)});
    REQUIRE(sound.device().hrtf);
    rate_hz = sound.device().rate_hz;
    startTone(sound, {-2, 0, 1}, 1000);
    REQUIRE(awaitAudioSeconds(sound, 0.3));
  }
  Rig rig(Route::sources, {.hrtf = Hrtf::on});
  rig.sound.playSoundAt(rig.loopOf(1000), {-2, 0, 1});
  const std::vector<float> heard = readRecording(home() / "heard.wav").left;
  const Samples middle =
      Samples(heard).subspan(firstFrameAbove(heard, 0.01), framesIn(0.2, rate_hz));
  CHECK(decibels(levelAt(middle, 1000, rate_hz) / rig.settledLevel(1000)) == Approx(0).margin(1));
}

TEST_CASE("HRTF has one level on a device of any rate", "[backend][threads]") {
  const std::string settings = GENERATE("frequency=16000", "frequency=192000", "sources=2");
  CAPTURE(settings);
  CHECK(passesOnWave("[hrtf-child]", "hrtf=true\n" + settings));
}

}  // namespace
}  // namespace earshot::test
