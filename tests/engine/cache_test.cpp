#include <algorithm>
#include <string>
#include <vector>

#include "support/rig.hpp"
#include "support/temp_folder.hpp"

namespace earshot::test {
namespace {

constexpr std::size_t kMegabyte = std::size_t{1} << 20U;

void playThrough(Rig& rig, const std::string& name, double seconds) {
  rig.sound.playSound(name);
  rig.render(seconds + 0.1);
}

TEST_CASE("500 fires decode once", "[cache]") {
  FOR_EACH_ROUTE();
  const double seconds = GENERATE(1.0, 4.0);
  Rig rig(route, {.sources = 8, .crowd = 32});
  rig.load("fire", noise(seconds));
  for (int i = 0; i < 500; ++i) {
    rig.sound.playSoundAt({.name = "fire", .start_time = i * 0.01, .loop = true}, {0, 0, 9});
  }
  CHECK(peak(rig.render(seconds + 1).left) > 0.1);
  CHECK(rig.sound.stats().decoded_frames == framesIn(seconds));
}

TEST_CASE("A preloaded sound stays decoded until it is unloaded", "[cache]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.cache_mb = 0.25});
  rig.load("kept", noise(1));
  rig.sound.preload("kept");
  rig.render(0.1);
  CHECK(rig.sound.stats().decoded_frames == framesIn(1));

  for (const std::string name : {"a", "b", "c"}) {
    rig.load(name, noise(1));
    playThrough(rig, name, 1);
  }
  playThrough(rig, "kept", 1);
  CHECK(rig.sound.stats().decoded_frames == framesIn(4));

  for (const char* name : {"kept", "a", "b", "c"}) rig.sound.unload(name);
  rig.render(0.1);
  // OpenAL's sources keep their few short buffers for the next sound.
  CHECK(rig.sound.stats().audio_bytes <= (route == Route::sources ? kMegabyte / 10 : 0));
}

TEST_CASE("Neither unloading nor a full cache disturbs what is playing", "[cache]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.cache_mb = 0.01, .limiter = false});
  rig.load("hum", tone(200, GENERATE(1.0, 4.0)));
  rig.sound.playSound({.name = "hum", .loop = true});
  Stereo out = rig.render(0.5);
  rig.sound.unload("hum");
  out += rig.render(5);
  CHECK(lowestPeak(out.left, 0.005) > 0.95 * kToneLevel);
}

TEST_CASE("The cache keeps to its budget, and drops what was used longest ago", "[cache]") {
  FOR_EACH_ROUTE();
  Rig rig(route, {.cache_mb = 1, .rate_hz = 8000});
  const std::string bytes = asFile(noise(0.5));
  rig.sound.loadSoundData("favourite", bytes);
  for (int i = 0; i < 110; ++i) {
    rig.sound.loadSoundData(std::to_string(i), bytes);
    rig.sound.playSound("favourite");
    playThrough(rig, std::to_string(i), 0.5);
    REQUIRE(rig.sound.stats().audio_bytes <= kMegabyte);
  }
  CHECK(rig.sound.stats().decoded_frames == 111 * framesIn(0.5));
  playThrough(rig, "0", 0.5);
  CHECK(rig.sound.stats().decoded_frames == 112 * framesIn(0.5));
}

TEST_CASE("Twenty long tracks leave nothing behind, and one replays identically", "[cache]") {
  const Route route = GENERATE(Route::sources, Route::mixer);
  CAPTURE(route);
  // A low rate and a high pitch make an hour of music quick to play.
  constexpr float kPitch = 8;
  const std::string bytes = asFile(tone(50, 180, 0.5, 8000));
  Rig rig(route, {.rate_hz = 8000, .limiter = false});
  std::size_t most_bytes = 0;
  const auto play = [&](int track) {
    rig.sound.playSound({.name = std::to_string(track), .pitch = kPitch});
    Stereo out;
    for (int second = 0; second < 23; ++second) {
      out += rig.render(1);
      most_bytes = std::max(most_bytes, rig.sound.stats().audio_bytes);
    }
    const auto start = static_cast<std::ptrdiff_t>(firstFrameAbove(out.left, 0.01));
    return std::vector(out.left.begin() + start, out.left.begin() + start + 22 * 8000);
  };
  for (int track = 0; track < 20; ++track) rig.sound.loadSoundData(std::to_string(track), bytes);
  const std::vector<float> first = play(0);
  for (int track = 1; track < 20; ++track) play(track);
  CHECK(largestDifference(play(0), first) < 1e-6);
  CHECK(most_bytes < 2 * kMegabyte);
  CHECK(rig.sound.stats().open_files <= 4);
  CHECK(rig.events().size() == 21);
}

TEST_CASE("A preloaded group takes in a sound that is added or replaced later", "[cache]") {
  Rig rig(Route::mixer);
  rig.sound.addSoundToGroup("member", "group");
  rig.sound.preload("group");
  rig.render(0.05);
  for (const std::size_t frames : {4800U, 9600U}) {
    const std::uint64_t before = rig.sound.stats().decoded_frames;
    rig.load("member", tone(500, static_cast<double>(frames) / kRateHz));
    rig.render(0.05);
    CHECK(rig.sound.stats().decoded_frames - before == frames);
  }
  rig.sound.playSound({.name = "group", .loop = true});
  CHECK(rig.settledLevel(500) == Approx(kToneLevel).epsilon(0.02));
}

TEST_CASE("What a reload has made unreachable is freed, and its file closed", "[cache]") {
  const TempFolder pack;
  pack.write("song.ogg", asVorbis(tone(500, 4)));
  Rig rig(Route::mixer);
  rig.sound.addSoundPack(pack.path());
  const auto playThrough = [&] {
    rig.sound.reloadSoundPacks();
    rig.sound.playSound("song");
    CHECK(rig.settledLevel(500) == Approx(kToneLevel).epsilon(0.05));
    rig.render(5);
    return rig.sound.stats();
  };
  const Stats first = playThrough();
  playThrough();
  const Stats third = playThrough();
  CHECK(third.audio_bytes == first.audio_bytes);
  rig.render(5);
  CHECK(rig.sound.stats().open_files == 0);
}

TEST_CASE("More streams than files may stay open all play on in time", "[cache]") {
  constexpr int kStreams = 70;
  const std::string bytes = asVorbis(tone(500, 40, 0.5, 8000));
  Rig rig(Route::mixer);
  for (int i = 0; i < kStreams; ++i) {
    rig.sound.loadSoundData(std::to_string(i), bytes);
    rig.sound.playSound({.name = std::to_string(i), .gain = 1.0F / kStreams, .start_time = 10});
  }
  const Stereo out = rig.render(2.5);
  CHECK(lowestPeak(after(out.left, 0.1), 0.01) > 0.9 * kToneLevel);
  CHECK(rig.sound.stats().open_files == 64);
}

}  // namespace
}  // namespace earshot::test
