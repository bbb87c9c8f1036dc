// Makes every public call in seeded random order, and checks what must always hold.
// EARSHOT_MODEL_CALLS sets the number of calls for each seed and route.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <limits>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "earshot/graph_builder.hpp"
#include "support/block_world.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

constexpr std::size_t kMaxSounds = 300;
constexpr int kSources = 4;
constexpr int kCrowd = 12;

/// Mostly sensible arguments, and now and then an absurd one.
class Arguments {
 public:
  explicit Arguments(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return static_cast<std::size_t>(random_.bits() % count); }
  bool oneIn(std::size_t count) { return below(count) == 0; }

  template <class Value>
  Value oneOf(std::initializer_list<Value> values) {
    return values.begin()[below(values.size())];
  }

  float number(double low, double high) {
    using Limits = std::numeric_limits<float>;
    if (!oneIn(60)) return static_cast<float>(random_.between(low, high));
    return oneOf(
        {0.0F, -1.0F, 1e-30F, 1e30F, Limits::max(), Limits::infinity(), Limits::quiet_NaN()});
  }

  Vec3 vector(double reach) {
    return {number(-reach, reach), number(-reach, reach) / 4, number(-reach, reach)};
  }

  static constexpr std::array kNames{"short", "wide",  "long",   "song",   "baked",   "live",
                                     "burst", "group", "packed", "broken", "unknown", ""};
  const char* name() { return kNames[below(kNames.size())]; }

  const char* bus() { return oneOf({"master", "sfx", "sfx", "music", "ui", "extra", "deep"}); }
  Cone cone() { return {vector(1), number(0, 90), number(90, 360), number(0, 1)}; }

  SoundSpec spec(double now) {
    SoundSpec spec{.name = name(), .gain = number(0, 2), .loop = oneIn(3)};
    if (oneIn(2)) spec.pitch = oneIn(4) ? number(0.01, 20) : number(0.5, 2);
    if (oneIn(5)) spec.fade = number(0, 9);
    if (oneIn(4)) spec.start_time = number(-5, 5);
    if (oneIn(2)) spec.bus = bus();
    if (oneIn(3)) spec.priority = oneOf({-1, 1, std::numeric_limits<int>::max()});
    if (oneIn(4)) {
      spec.attenuation = {static_cast<Attenuation::Model>(below(3)), number(0.1, 9),
                          number(10, 300), number(0, 3), oneIn(2)};
    }
    if (oneIn(8)) spec.cone = cone();
    spec.relative = oneIn(9);
    if (oneIn(9)) spec.start_at = now + number(-0.5, 0.5);
    return spec;
  }

 private:
  Random random_;
};

class Model {
 public:
  Model(Route route, std::uint64_t seed)
      : any_(seed),
        rig_(route, {.sources = kSources,
                     .crowd = kCrowd,
                     .max_sounds = kMaxSounds,
                     .cache_mb = 0.2,
                     .rate_hz = 16'000,
                     .doppler = 1}) {
    world_.addRoom(20, materials::kWood);
    pack_.write("packed.1.ogg", short_);
    pack_.write("packed.2.ogg", song_);
    pack_.write("short.ogg", "broken");
    loadSounds();
    addPlayingCalls();
    addSoundCalls();
    addMixCalls();
    addLibraryCalls();
  }

  void makeCall() {
    calls_[any_.below(calls_.size())]();
    if (!any_.oneIn(12)) return;
    const Stereo out = rig_.renderFrames(1 + any_.below(any_.oneIn(20) ? 16'000 : 600));
    REQUIRE(peak(out.left) <= 1);
    REQUIRE(peak(out.right) <= 1);
    energy_ += rms(out.left);
    for (const auto* channel : {&out.left, &out.right}) {
      for (const float sample : *channel)
        fingerprint_ = Random(fingerprint_ ^ std::bit_cast<std::uint32_t>(sample)).bits();
    }
    checkLiveSounds();
  }

  /// Whatever has happened, the manager can still be silenced, and then play a clean tone.
  void checkRecovery() {
    SoundManager& sound = rig_.sound;
    sound.stopAll();
    sound.setBlockLookup({});
    sound.setMaterials({});
    sound.setReverb(reverbs::kNone);
    sound.setListenerGain(1);
    sound.addBus("fresh");
    sound.setBusAcoustics("fresh", false);
    for (const char* trigger : {"master", "sfx", "music", "ui", "extra", "deep"}) {
      sound.duckBus("master", trigger, {.depth_db = 0});
    }
    sound.setBusGain("master", 1);
    sound.setBusMuted("master", false);
    sound.resumeAll();
    rig_.render(10);
    CHECK(peak(rig_.render(0.1).left) < 1e-6);
    checkLiveSounds();
    CHECK(live_.empty());

    for (const char* name : Arguments::kNames) sound.unload(name);
    for (const char* name : {"short", "wide", "long", "song", "baked"})
      sound.loadSoundData(name, "");
    for (const char* name : Arguments::kNames) sound.unload(name);
    rig_.render(5);
    CHECK(sound.stats().open_files == 0);
    CHECK(sound.stats().audio_bytes == 0);
    SoundSpec hum = rig_.loopOf(200);
    hum.bus = "fresh";
    sound.playSound(hum);
    CHECK(rig_.settledLevel(200) == Approx(kToneLevel).epsilon(0.25));
  }

  [[nodiscard]] bool hasSounded() const { return energy_ > 0; }
  /// Of every byte rendered.
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  void add(int weight, const std::function<void()>& call) {
    calls_.insert(calls_.end(), static_cast<std::size_t>(weight), call);
  }

  void track(SoundHandle handle) {
    REQUIRE(handle);
    REQUIRE(issued_.insert(handle).second);
    live_.insert(handle);
    recent_.push_back(handle);
  }

  SoundHandle anyHandle() {
    if (!live_.empty() && !any_.oneIn(4)) {
      return *std::next(live_.begin(), static_cast<std::ptrdiff_t>(any_.below(live_.size())));
    }
    return recent_[recent_.size() - 1 - any_.below(std::min<std::size_t>(recent_.size(), 20))];
  }

  void checkLiveSounds() {
    const std::vector<SoundInfo> sounds = rig_.sound.listSounds();
    const Stats stats = rig_.sound.stats();
    const double now = rig_.sound.audioTime();
    REQUIRE(now >= std::exchange(last_time_, now));
    for (const Event& event : rig_.sound.pollEvents()) {
      REQUIRE(live_.erase(event.handle) == 1);
      REQUIRE(event.seconds <= now + 2 * kTickSeconds);
      REQUIRE(event.started_seconds.value_or(0) <= event.seconds + 2 * kTickSeconds);
    }
    std::set<SoundHandle> listed;
    for (const SoundInfo& sound : sounds) {
      listed.insert(sound.handle);
      const bool sane = sound.state != SoundState::ended && sound.position_seconds >= 0 &&
                        std::isfinite(sound.position_seconds + sound.gain + sound.pitch);
      if (!sane) FAIL(sound.name << " is at " << sound.position_seconds << ", gain " << sound.gain);
    }
    REQUIRE(listed == live_);
    REQUIRE(sounds.size() <= kMaxSounds);
    REQUIRE(stats.sources + stats.crowd + stats.virtualized == sounds.size());
    REQUIRE(stats.sources <= kSources);
    REQUIRE(stats.sources + stats.crowd <= kSources + kCrowd);
    REQUIRE(stats.dropped_events == 0);
  }

  void loadSounds() {
    SoundManager& sound = rig_.sound;
    sound.loadSoundData("short", short_);
    rig_.load("wide", stereoOf(noise(0.3), tone(300, 0.3)));
    rig_.load("long", tone(150, 5, 0.5, 11'025));
    sound.loadSoundData("song", song_);
    sound.loadSoundData("broken", "OggS, and nothing more");
    sound.loadSoundGraph("baked", GraphBuilder().seconds(0.2).node("out", "noise").text());
    GraphBuilder live;
    live.parameter("hz", 300, 50, 900).event("hit");
    live.node("fall", "ad", {{"trigger", "hit"}, {"decay", 0.5}});
    live.node("level", "add", {{"in", {"fall", 0.2}}});
    live.node("out", "saw", {{"hz", "hz"}, {"gain", "level"}});
    sound.loadSoundGraph("live", live.text());
    sound.loadSoundGraph("burst", live.seconds(0.3).text());
  }

  void addPlayingCalls() {
    SoundManager& s = rig_.sound;
    add(5, [&] { track(s.playSound(any_.spec(last_time_))); });
    add(1, [&] { track(s.playSound(any_.name())); });
    add(12, [&] { track(s.playSoundAt(any_.spec(last_time_), any_.vector(60), any_.vector(30))); });
    add(2, [&] { track(s.playSoundAt(any_.name(), any_.vector(9))); });
    add(2, [&] { track(s.crossfade(anyHandle(), any_.spec(last_time_), any_.number(0, 1))); });
    add(6, [&] { s.step(); });
  }

  void addSoundCalls() {
    SoundManager& s = rig_.sound;
    add(4, [&] { s.stopSound(anyHandle()); });
    add(2, [&] {
      s.fadeSound(anyHandle(), any_.number(0, 5), any_.oneIn(2) ? 0 : any_.number(0, 2));
    });
    add(4, [&] { s.updateSoundPosVel(anyHandle(), any_.vector(80), any_.vector(400)); });
    add(2, [&] { s.setSoundGain(anyHandle(), any_.number(0, 2)); });
    add(2, [&] { s.setSoundPitch(anyHandle(), any_.number(0.01, 12)); });
    add(2, [&] { s.setSoundLoop(anyHandle(), any_.oneIn(2)); });
    add(1, [&] { s.setSoundCone(anyHandle(), any_.cone()); });
    add(2, [&] { s.pauseSound(anyHandle()); });
    add(4, [&] { s.resumeSound(anyHandle()); });
    add(3, [&] { s.seekSound(anyHandle(), any_.number(-6, 6)); });
    add(2, [&] { s.setSoundParameter(anyHandle(), any_.oneOf({"hz", "x"}), any_.number(0, 999)); });
    add(2, [&] { s.sendSoundEvent(anyHandle(), any_.oneOf({"hit", "x"})); });
    add(1, [&] { s.setSoundOcclusion(anyHandle(), {{any_.number(0, 1), any_.number(0, 1)}}); });
    add(1, [&] { s.setSoundOcclusion(anyHandle(), std::nullopt); });
    add(1, [&] {
      const SoundHandle handle = anyHandle();
      if (!live_.contains(handle)) REQUIRE(s.soundInfo(handle).state == SoundState::ended);
    });
  }

  void addMixCalls() {
    SoundManager& s = rig_.sound;
    add(3, [&] { s.updateListener(any_.vector(30), any_.vector(9), any_.vector(1), {0, 1, 0}); });
    add(1, [&] { s.setListenerGain(any_.number(0, 2)); });
    add(1, [&] { s.addBus(any_.bus(), any_.bus()); });
    add(1, [&] { s.setBusGain(any_.bus(), any_.number(0, 2), any_.number(0, 0.5)); });
    add(1, [&] { s.setBusMuted(any_.bus(), any_.oneIn(5)); });
    add(1, [&] { any_.oneIn(5) ? s.pauseBus(any_.bus()) : s.resumeBus(any_.bus()); });
    add(1, [&] { s.stopBus(any_.oneIn(9) ? any_.bus() : "deep"); });
    add(1, [&] {
      s.duckBus(any_.bus(), any_.bus(), {any_.number(0, 9), any_.number(0, 1), 0.2F});
    });
    add(1, [&] { s.setBusAcoustics(any_.bus(), any_.oneIn(2)); });
    add(1, [&] { s.setBlockLookup(any_.oneIn(2) ? world_.lookup() : BlockLookup{}); });
    add(1, [&] { s.setReverb({{any_.number(0, 1), any_.number(0.1, 3), any_.number(0.1, 1)}}); });
    add(1, [&] { s.setReverb(std::nullopt); });
    add(1, [&] { s.setWallStrength(any_.number(0, 2)); });
    add(1, [&] {
      s.setMaterials(std::array{materials::kAir, materials::kStone, materials::kWater,
                                materials::thin(materials::kWood, 3)});
      if (any_.oneIn(3)) s.resetBlocks(0);
    });
    add(2, [&] {
      const auto within = [&](std::size_t reach) {
        return static_cast<std::int64_t>(any_.below(reach));
      };
      const auto id = static_cast<BlockId>(any_.below(6) - 1);
      s.setBlocks({within(20) - 15, within(20) - 15, within(20) - 15},
                  {within(20), within(20), within(20)}, {&id, 1});
    });
    add(1, [&] { s.setUnderwater(any_.oneIn(3)); });
    add(1, [&] { REQUIRE(std::isfinite(s.listenerGain() + s.busInfo("sfx").value().gain)); });
  }

  void addLibraryCalls() {
    SoundManager& s = rig_.sound;
    const auto bytes = [this] { return any_.oneIn(2) ? short_ : song_; };
    const auto role = [this] { return any_.oneIn(2) ? PackRole::normal : PackRole::fallback; };
    const std::vector<std::function<void()>> rare{
        [&s, bytes] { s.loadSoundData("song", bytes()); },
        [&] {
          s.loadSoundFile("long", pack_.path() / any_.oneOf({"packed.2.ogg", "gone.ogg"}));
        },
        [&s, bytes] {
          s.loadSoundStream(
              "short", [copy = bytes()] { return std::make_unique<std::istringstream>(copy); });
        },
        [&] { loadSounds(); },
        [&] { s.addSoundToGroup(any_.name(), "group"); },
        [&, role] { s.addSoundPack(pack_.path(), role()); },
        [&, role] { s.addSoundPackFolder(pack_.path(), role()); },
        [&] { s.removeSoundPack(pack_.path()); },
        [&] { s.reloadSoundPacks(); },
        [&] { s.preload(any_.name()); },
        [&] { s.unload(any_.name()); },
        [&] { REQUIRE(s.soundLength(any_.name()).value_or(0) <= 5.01); },
        [&] { s.setGroupClustering(any_.name(), any_.below(3) > 0); },
        [&] {
          s.setGroupLimit(any_.name(), {any_.oneOf({0, 0, 1, 5}),
                                        static_cast<GroupLimit::WhenFull>(any_.below(3)),
                                        any_.oneOf({0.0, 0.05})});
        },
    };
    add(3, [this, rare] { rare[any_.below(rare.size())](); });
  }

  std::string short_ = asVorbis(tone(500, 0.1, 0.5, 8000));
  std::string song_ = asVorbis(tone(250, 4, 0.5, 8000), {"LOOPSTART=9000", "LOOPEND=30000"});
  Arguments any_;
  BlockWorld world_;
  TempFolder pack_;
  Rig rig_;
  std::vector<std::function<void()>> calls_;
  std::set<SoundHandle> issued_;
  std::set<SoundHandle> live_;
  std::vector<SoundHandle> recent_{SoundHandle{}};
  double last_time_ = 0;
  double energy_ = 0;
  std::uint64_t fingerprint_ = 0;
};

TEST_CASE("Random calls break no invariant", "[model]") {
  FOR_EACH_ROUTE();
  const std::uint64_t seed = GENERATE(1U, 2U, 3U, 4U);
  const char* asked = std::getenv("EARSHOT_MODEL_CALLS");
  const long calls = asked != nullptr ? std::stol(asked) : 5000;
  Model model(route, seed);
  for (long call = 0; call < calls; ++call) {
    CAPTURE(seed, call);
    model.makeCall();
  }
  CAPTURE(seed);
  CHECK(model.hasSounded());
  model.checkRecovery();
}

TEST_CASE("The same random calls give the same bytes", "[model]") {
  FOR_EACH_ROUTE();
  const auto fingerprint = [&] {
    Model model(route, 9);
    for (int call = 0; call < 2000; ++call) model.makeCall();
    return model.fingerprint();
  };
  CHECK(fingerprint() == fingerprint());
}

}  // namespace
}  // namespace earshot::test
