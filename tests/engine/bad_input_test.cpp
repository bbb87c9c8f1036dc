#include <cmath>
#include <functional>
#include <istream>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

// Nothing that goes wrong may change one sample of another sound.
class Bystander {
 public:
  explicit Bystander(Route route) : rig(route, {.doppler = 1}), twin_(route, {.doppler = 1}) {
    handle = rig.sound.playSoundAt(rig.loopOf(200), {2, 0, 5});
    twin_.sound.playSoundAt(twin_.loopOf(200), {2, 0, 5});
    checkUnchanged();
  }

  void checkUnchanged() {
    const std::vector<float> undisturbed = twin_.render(0.1).right;
    REQUIRE(peak(undisturbed) > 0.1);
    CHECK(largestDifference(rig.render(0.1).right, undisturbed) < 1e-6);
  }

  Rig rig;
  SoundHandle handle;

 private:
  Rig twin_;
};

TEST_CASE("A sound that cannot be played gives one message, and an event each time",
          "[bad input]") {
  FOR_EACH_ROUTE();
  const TempFolder folder;
  Bystander bystander(route);
  Rig& rig = bystander.rig;
  rig.sound.loadSoundFile("missing", folder.path() / "missing.ogg");
  rig.sound.loadSoundStream("unopened", [] { return nullptr; });
  rig.sound.loadSoundFile("hollow", folder.write("hollow.ogg", ""));
  rig.sound.loadSoundData("prose", std::string(5000, 'a'));
  rig.sound.loadSoundData("stump", asVorbis(tone(200, 0.01)).substr(0, 100));
  rig.sound.loadSoundStream(
      "thrower", []() -> std::unique_ptr<std::istream> { throw std::runtime_error("no disk"); });
  rig.sound.loadSoundGraph("scribble", "out = 3");

  const auto check = [&](const char* name, const char* fate) {
    CAPTURE(name);
    for (int attempt = 0; attempt < 2; ++attempt) {
      const SoundHandle near = rig.sound.playSound(name);
      const SoundHandle far = rig.sound.playSoundAt(name, {0, 0, 900});
      bystander.checkUnchanged();
      CHECK(rig.fateOf(near) == fate);
      CHECK(rig.fateOf(far) == fate);
    }
    CAPTURE(rig.log());
    CHECK(rig.messagesWith(name) == 1);
  };
  for (const char* name : {"nameless", "missing", "unopened"}) check(name, "not_found");
  for (const char* name : {"hollow", "prose", "stump", "thrower", "scribble"}) {
    check(name, "cannot_decode");
  }
  CHECK_FALSE(rig.sound.addSoundPack(folder.path() / "absent"));
  CHECK(rig.messagesWith("absent") == 1);
}

TEST_CASE("A bad number in a play call ends that sound alone", "[bad input]") {
  FOR_EACH_ROUTE();
  const float bad = GENERATE(as<float>{}, kNan, kInfinity, -kInfinity);
  Bystander bystander(route);
  SoundManager& sound = bystander.rig.sound;
  const std::string name = "tone200";
  const std::vector<SoundHandle> spoilt{
      sound.playSound({.name = name, .gain = bad}),
      sound.playSound({.name = name, .gain = -1}),
      sound.playSound({.name = name, .pitch = bad}),
      sound.playSound({.name = name, .pitch = 0}),
      sound.playSound({.name = name, .fade = bad}),
      sound.playSound({.name = name, .start_time = bad}),
      sound.playSound({.name = name, .start_at = bad}),
      sound.playSoundAt(name, {0, bad, 0}),
      sound.playSoundAt(name, {}, {bad, 0, 0}),
      sound.playSoundAt({.name = name, .attenuation = {.reference = bad}}, {}),
      sound.playSoundAt({.name = name, .attenuation = {.max = bad}}, {}),
      sound.playSoundAt({.name = name, .attenuation = {.rolloff = bad}}, {}),
      sound.playSoundAt({.name = name, .cone = {.direction = {bad, 0, 0}}}, {}),
      sound.playSoundAt({.name = name, .cone = {.outer_gain = bad}}, {}),
      sound.crossfade(bystander.handle, {.name = name}, bad),
  };
  bystander.checkUnchanged();
  for (std::size_t call = 0; call < spoilt.size(); ++call) {
    CAPTURE(bad, call);
    CHECK(bystander.rig.fateOf(spoilt[call]) == "bad_argument");
  }
}

TEST_CASE("A bad argument to any other call is logged once, and changes nothing", "[bad input]") {
  FOR_EACH_ROUTE();
  const float bad = GENERATE(as<float>{}, kNan, kInfinity, -kInfinity);
  using Sound = SoundManager&;
  using Handle = SoundHandle;
  const Vec3 nowhere{0, 0, bad};
  const Vec3 ahead{0, 0, 1};
  const Vec3 up{0, 1, 0};
  const std::vector<std::function<void(Sound, Handle)>> calls{
      [&](Sound s, Handle h) { s.fadeSound(h, bad, 0); },
      [&](Sound s, Handle h) { s.fadeSound(h, 1, bad); },
      [&](Sound s, Handle h) { s.updateSoundPosVel(h, nowhere); },
      [&](Sound s, Handle h) { s.updateSoundPosVel(h, {}, nowhere); },
      [&](Sound s, Handle h) { s.setSoundGain(h, bad); },
      [&](Sound s, Handle h) { s.setSoundPitch(h, bad); },
      [&](Sound s, Handle h) { s.setSoundPitch(h, 0); },
      [&](Sound s, Handle h) {
        s.setSoundCone(h, {nowhere, 10, 20, 0});
      },
      [&](Sound s, Handle h) { s.seekSound(h, bad); },
      [&](Sound s, Handle h) {
        s.setSoundOcclusion(h, Occlusion{bad, 1});
      },
      [&](Sound s, Handle) { s.updateListener(nowhere, {}, ahead, up); },
      [&](Sound s, Handle) { s.updateListener(up, nowhere, ahead, up); },
      [&](Sound s, Handle) { s.updateListener(up, {}, nowhere, up); },
      [&](Sound s, Handle) { s.updateListener(up, {}, {}, up); },
      [&](Sound s, Handle) { s.updateListener(up, {}, ahead, {}); },
      [&](Sound s, Handle) { s.setListenerGain(bad); },
      [&](Sound s, Handle) { s.setBusGain("sfx", bad); },
      [&](Sound s, Handle) { s.setBusGain("sfx", 0, bad); },
      [&](Sound s, Handle) { s.setBusGain("no such bus", 0); },
      [&](Sound s, Handle) { s.addBus("orphan", "no such bus"); },
      [&](Sound s, Handle) { s.addBus("master", "sfx"); },
      [&](Sound s, Handle) { s.duckBus("sfx", "master", {.depth_db = bad}); },
      [&](Sound s, Handle) { s.setGroupLimit("tone200", {.min_interval_seconds = bad}); },
      [&](Sound s, Handle) {
        s.setReverb(Reverb{1, bad});
      },
  };
  for (std::size_t call = 0; call < calls.size(); ++call) {
    CAPTURE(bad, call);
    Bystander bystander(route);
    calls[call](bystander.rig.sound, bystander.handle);
    calls[call](bystander.rig.sound, bystander.handle);
    bystander.checkUnchanged();
    CHECK(bystander.rig.messagesWith() == 1);
  }
}

TEST_CASE("NaN and infinity in a file's samples harm nothing else", "[bad input]") {
  FOR_EACH_ROUTE();
  SKIP_IF(EARSHOT_WITH_SNDFILE == 0, "it needs libsndfile");
  Signal poison{std::vector<float>(framesIn(0.05))};
  poison.samples[100] = kNan;
  poison.samples[200] = kInfinity;
  poison.samples[300] = -kInfinity;
  Bystander bystander(route);
  Rig& rig = bystander.rig;
  rig.load("poison", poison);
  const SoundHandle sound = rig.sound.playSound({.name = "poison", .pitch = 0.9F});
  bystander.checkUnchanged();
  CHECK(rig.fateOf(sound) == "finished");

  // A finite sample is played, but even the largest must not overflow.
  poison.samples[300] = std::numeric_limits<float>::max();
  rig.load("poison", poison);
  rig.sound.setReverb(reverbs::kRoom);
  rig.sound.playSound({.name = "poison", .gain = 10});
  const Stereo out = rig.render(2);
  CHECK(peak(out.right) <= 1);
  CHECK(levelAt(after(out.right, 1.5), 200) > 0.01);
}

TEST_CASE("A setting out of range is reported, and replaced by its default", "[bad input]") {
  const Route route = GENERATE(Route::sources, Route::mixer);
  Rig rig(route, {.sources = -1, .cache_mb = kNan, .units_per_node = 0});
  rig.sound.playSoundAt(rig.loopOf(200), {-3, 0, 0});
  CHECK(rig.settledLevel(200) == Approx(0.5).epsilon(0.1));
  CHECK(rig.messagesWith("sources") == 1);
  CHECK(rig.messagesWith("cache_mb") == 1);
  CHECK(rig.messagesWith("units_per_node") == 1);
}

}  // namespace
}  // namespace earshot::test
