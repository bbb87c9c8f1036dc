#include "earshot/pull_sound_manager.hpp"

#include "manager/allocations.hpp"
#include "manager/patience.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

constexpr std::size_t kBlockFrames = 256;

/// A host that renders a block only once the engine has seen the last, so no test depends on speed.
struct Host {
  PullSoundManager sound{{.limiter = false, .log = [](std::string_view) {}}};
  Stereo heard;
  std::size_t heap_calls = 0;

  void render(double seconds) {
    std::vector<float> block(2 * kBlockFrames);
    for (std::size_t done = 0; done < framesIn(seconds); done += kBlockFrames) {
      const std::size_t before = heapCallsOfThisThread();
      sound.render(block);
      heap_calls += heapCallsOfThisThread() - before;
      for (std::size_t i = 0; i < kBlockFrames; ++i) {
        heard.left.push_back(block[2 * i]);
        heard.right.push_back(block[2 * i + 1]);
      }
      const double now = static_cast<double>(heard.left.size()) / kRateHz;
      if (done % (3 * kBlockFrames) != 0) continue;
      sound.stopSound({});  // Any call that wakes the manager.
      sound.step();
      REQUIRE(eventually([&] { return sound.audioTime() >= now - 1e-9; }));
    }
  }
};

TEST_CASE("the pull manager mixes all kinds of sound without touching the heap", "[threads]") {
  Host host;
  host.sound.loadSoundData("tone", asFile(tone(500, 0.1, 0.25)));
  host.sound.loadSoundData("stream", asVorbis(stereoOf(tone(2000, 5, 0.25), tone(2000, 5, 0.25))));
  host.sound.setReverb(reverbs::kHall);
  const SoundHandle stream = host.sound.playSound({.name = "stream", .bus = "music"});
  const SoundHandle motor = host.sound.playSoundAt({.name = "motor", .loop = true}, {9, 0, 0});
  host.sound.setSoundOcclusion(motor, Occlusion{0.5F, 0.1F});
  REQUIRE(awaitState(host.sound, stream, SoundState::playing));
  REQUIRE(awaitState(host.sound, motor, SoundState::playing));
  for (int i = 0; i < 10; ++i) {
    host.sound.playSoundAt({.name = "tone", .pitch = 0.5F + 0.2F * static_cast<float>(i)},
                           {1, 0, 0});
    host.render(0.1);
  }
  CHECK(host.heap_calls == 0);
  CHECK(levelAt(after(host.heard.left, 0.1), 2000) == Approx(0.25).epsilon(0.05));
}

TEST_CASE("playing and moving sounds allocates nothing in the game's thread", "[threads]") {
  Host host;
  const SoundSpec spec{.name = "a_name_that_is_too_long_for_a_small_string", .bus = "ambient"};
  host.sound.loadSoundData(spec.name, asFile(tone(500, 0.1)));
  std::size_t heap_calls = 0;
  for (int frame = 0; frame < 30; ++frame) {
    const std::size_t before = heapCallsOfThisThread();
    for (int i = 0; i < 8; ++i)
      host.sound.updateSoundPosVel(host.sound.playSoundAt(spec, {}), {1, 0, 0});
    host.sound.step();
    heap_calls += heapCallsOfThisThread() - before;
    host.render(0.016);
  }
  CHECK(heap_calls == 0);
  CHECK(eventually([&] {
    host.render(0.016);
    return peak(host.heard.right) > 0.1;
  }));
}

TEST_CASE("a stream whose reader blocks resumes where it was, and holds up nothing", "[threads]") {
  Host host;
  const auto gate = std::make_shared<std::atomic<bool>>(true);
  const Signal sweep = chirp(12);
  const Signal silence{std::vector<float>(sweep.samples.size())};
  host.sound.loadSoundStream("stream", [gate, bytes = asFile(stereoOf(sweep, silence))] {
    return std::make_unique<GatedStream>(bytes, gate);
  });
  const SoundHandle stream = host.sound.playSound("stream");
  REQUIRE(awaitState(host.sound, stream, SoundState::playing));
  *gate = false;
  host.render(5);
  REQUIRE(host.sound.soundInfo(stream).state == SoundState::loading);
  const double stalled_at = host.sound.soundInfo(stream).position_seconds;
  CHECK(secondsUntilSilent(host.heard.left) == Approx(stalled_at).margin(0.03));

  host.sound.loadSoundData("other", asFile(tone(500, 1)));
  REQUIRE(awaitState(host.sound, host.sound.playSoundAt("other", {2, 0, 0}), SoundState::playing));
  *gate = true;
  REQUIRE(awaitState(host.sound, stream, SoundState::playing));
  const std::size_t resumed = host.heard.left.size();
  host.render(0.3);
  CHECK(levelAt(between(Samples(host.heard.right).subspan(resumed), 0.1, 0.3), 500) ==
        Approx(0.5).epsilon(0.05));
  CHECK(chirpPosition(between(Samples(host.heard.left).subspan(resumed), 0.1, 0.2)) ==
        Approx(stalled_at + 0.15).margin(0.03));
  CHECK(host.sound.stats().underruns >= 1);
}

TEST_CASE("a crossfade from a sound that is still loading also ends the one before", "[threads]") {
  Host host;
  const auto gate = std::make_shared<std::atomic<bool>>(false);
  host.sound.loadSoundData("first", asFile(tone(500, 1)));
  host.sound.loadSoundData("last", asFile(tone(900, 1)));
  host.sound.loadSoundStream("slow", [gate, bytes = asFile(tone(700, 1))] {
    return std::make_unique<GatedStream>(bytes, gate);
  });
  const SoundHandle first = host.sound.playSound({.name = "first", .loop = true});
  const SoundHandle slow = host.sound.crossfade(first, {.name = "slow", .loop = true}, 0.1F);
  const SoundHandle last = host.sound.crossfade(slow, {.name = "last", .loop = true}, 0.1F);
  REQUIRE(awaitState(host.sound, last, SoundState::playing));
  *gate = true;
  host.render(0.5);
  CHECK(levelAt(after(host.heard.left, 0.3), 500) < 0.001);
  CHECK(levelAt(after(host.heard.left, 0.3), 900) == Approx(kToneLevel).epsilon(0.05));
}

TEST_CASE("a loop that is turned off falls silent, however late the next tick is", "[threads]") {
  Host host;
  host.sound.loadSoundData("hum", asFile(tone(500, 1)));
  const SoundHandle hum = host.sound.playSound({.name = "hum", .loop = true});
  REQUIRE(awaitState(host.sound, hum, SoundState::playing));
  host.sound.setSoundLoop(hum, false);
  REQUIRE_FALSE(host.sound.soundInfo(hum).loop);
  std::vector<float> long_block(2 * framesIn(2));
  host.sound.render(long_block);
  REQUIRE(awaitState(host.sound, hum, SoundState::ended));
  CHECK(eventually([&] {
    host.sound.render(long_block);
    return peak(long_block) == 0;
  }));
}

TEST_CASE("the pull manager saturates 16-bit output", "[threads]") {
  PullSoundManager sound({.limiter = false});
  sound.loadSoundData("tone", asFile(tone(100, 1)));
  REQUIRE(awaitState(sound, sound.playSound({.name = "tone", .gain = 10}), SoundState::playing));
  std::vector<std::int16_t> stereo(2 * 480);
  REQUIRE(eventually([&] {
    sound.render(stereo);
    return stereo[2 * 120] != 0;
  }));
  CHECK(stereo[2 * 120] == 32767);
  CHECK(stereo[2 * 360] == -32768);
}

}  // namespace
}  // namespace earshot::test
