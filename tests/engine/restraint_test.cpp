// What the engine does so that a long game, or a careless one, cannot wear it down.

#include "support/rig.hpp"

namespace earshot::test {
namespace {

TEST_CASE("A graph with a length and an end of its own ends by its length when unheard",
          "[graph]") {
  Rig rig(Route::mixer);
  rig.sound.loadSoundGraph("ring", R"(
    seconds = 0.5
    until = { type = "silence", in = "out" }
    parameters.hz = { default = 500, min = 100, max = 900 }
    nodes.out = { type = "sine", hz = "hz" })");
  const bool is_muted = GENERATE(false, true);
  rig.sound.setBusMuted("sfx", is_muted);
  const SoundHandle ring = rig.sound.playSoundAt("ring", {0, 0, is_muted ? 1.0 : 1000.0});
  rig.render(0.6);
  CHECK(rig.fateOf(ring) == "finished");
  rig.sound.setBusMuted("sfx", false);
  rig.listenAt({0, 0, is_muted ? 0.0 : 999.0});
  CHECK(peak(rig.render(0.1).left) == 0);
}

TEST_CASE("Beyond their budget, the graphs longest unheard start afresh", "[graph]") {
  Rig rig(Route::mixer);
  // Each holds 1.9 MB.
  rig.sound.loadSoundGraph("echo", R"(
    [nodes]
    tone = { type = "sine", hz = 500, gain = 0.5 }
    late = { type = "delay", in = "tone", seconds = 9.9 }
    out = { type = "map", in = ["tone", "late"], from = [-1, 1], to = [-1, 1] })");
  std::vector<SoundHandle> echoes;
  const auto visit = [&](int place) {
    rig.listenAt({1000.0 * place, 0, 0});
    rig.render(0.1);
  };
  for (int place = 0; place < 60; ++place) {
    echoes.push_back(rig.sound.playSoundAt({.name = "echo", .loop = true}, {1000.0 * place, 0, 1}));
    visit(place);
  }
  CHECK(rig.log().empty());
  CHECK(rig.sound.soundInfo(echoes[1]).position_seconds == 0);
  CHECK(rig.sound.soundInfo(echoes[50]).position_seconds > 0.05);
  visit(1);
  CHECK(rig.settledLevel(500) == Approx(kToneLevel).epsilon(0.02));
}

TEST_CASE("A long graph is computed once, however many play it", "[graph]") {
  Rig rig(Route::mixer);
  rig.sound.loadSoundGraph("drone", "seconds = 20\nnodes.out = { type = 'sine', hz = 500 }");
  for (int i = 0; i < 16; ++i)
    rig.sound.playSound({.name = "drone", .gain = 1.0F / 32, .start_time = 1.0 * i, .loop = true});
  rig.render(45);
  CHECK(rig.settledLevel(500) == Approx(kToneLevel).epsilon(0.01));
  CHECK(static_cast<double>(rig.sound.stats().decoded_frames) < 1.1 * 20 * kRateHz);
}

TEST_CASE("Preloads of unknown names are bounded, and spoil no later one", "[cache]") {
  Rig rig(Route::mixer);
  for (int i = 0; i < 20000; ++i) rig.sound.preload("unknown" + std::to_string(i));
  rig.load("beep", tone(500, 0.2));
  rig.sound.preload("beep");
  rig.render(0.05);
  CHECK(rig.sound.stats().audio_bytes > 0);
  CHECK(rig.messagesWith("too many") > 0);
}

TEST_CASE("Scheduled sounds count against a limit only from their start", "[limit]") {
  FOR_EACH_ROUTE();
  Rig rig(route);
  rig.load("hit", tone(500, 0.1));
  rig.sound.setGroupLimit("hit", {.max_instances = 2});
  std::vector<SoundHandle> hits;
  for (int i = 1; i <= 8; ++i)
    hits.push_back(rig.sound.playSound({.name = "hit", .start_at = 0.25 * i}));
  const Stereo out = rig.render(2.2);
  for (int i = 1; i <= 8; ++i) {
    CHECK(levelAt(between(out.left, 0.25 * i + 0.01, 0.25 * i + 0.09), 500) ==
          Approx(kToneLevel).epsilon(0.02));
  }
  for (const SoundHandle hit : hits) CHECK(rig.fateOf(hit) == "finished");
}

TEST_CASE("A scheduled line neither ducks nor takes a voice before its time", "[bus]") {
  const bool ducks = GENERATE(false, true);
  Rig rig(Route::mixer, {.sources = ducks ? 2 : 1, .crowd = 0, .limiter = false});
  SoundSpec music = rig.loopOf(200);
  SoundSpec line = rig.loopOf(1000);
  music.bus = "music";
  line.priority = 5;
  line.start_at = 1.5;
  if (ducks) rig.sound.duckBus("music", "sfx");
  rig.sound.playSound(music);
  rig.sound.playSound(line);
  const Stereo out = rig.render(2);
  CHECK(levelAt(between(out.left, 1.38, 1.48), 200) == Approx(kToneLevel).epsilon(0.01));
  CHECK(levelAt(between(out.left, 1.9, 2), 200) < 0.3 * kToneLevel);
  CHECK(levelAt(between(out.left, 1.51, 1.61), 1000) == Approx(kToneLevel).epsilon(0.02));
}

TEST_CASE("A newcomer that would be the quietest replaces nothing", "[limit]") {
  Rig rig(Route::mixer);
  const SoundSpec fire = rig.loopOf(500);
  rig.sound.setGroupLimit(
      fire.name, {.max_instances = 1, .when_full = GroupLimit::WhenFull::replace_quietest});
  rig.sound.playSoundAt(fire, {0, 0, 1});
  rig.render(0.1);
  const SoundHandle far = rig.sound.playSoundAt(fire, {0, 0, 5000});
  CHECK(rig.settledLevel(500) == Approx(kToneLevel).epsilon(0.01));
  CHECK(rig.fateOf(far) == "refused");
}

TEST_CASE("The game can insist on the default curve over the pack's", "[packs]") {
  const TempFolder pack;
  pack.write("bell.ogg", asVorbis(tone(500, 1)));
  pack.write("pack.toml", "[bell]\nattenuation = { reference = 12 }\n");
  const bool insists = GENERATE(false, true);
  Rig rig(Route::mixer);
  REQUIRE(rig.sound.addSoundPack(pack.path()));
  rig.sound.playSoundAt({.name = "bell", .loop = true, .overrides_pack = insists}, {0, 0, 12});
  CHECK(rig.settledLevel(500) == Approx(kToneLevel * (insists ? 0.25 : 1)).epsilon(0.03));
}

TEST_CASE("A call on a sound that has ended brings no message", "[playback]") {
  Rig rig(Route::mixer);
  rig.load("beep", tone(500, 0.05));
  const SoundHandle beep = rig.sound.playSoundAt("beep", {});
  rig.render(0.1);
  rig.sound.updateSoundPosVel(beep, {1, 0, 0});
  rig.sound.setSoundGain(beep, 2);
  rig.sound.stopSound(beep);
  CHECK(peak(rig.render(0.1).left) == 0);
  CHECK(rig.log().empty());
}

TEST_CASE("Messages have a severity", "[bad input]") {
  std::vector<Severity> severities;
  OfflineSoundManager sound(RendererKind::mixer,
                            {.doppler = -1, .on_message = [&](Severity severity, std::string_view) {
                               severities.push_back(severity);
                             }});
  sound.playSound("no such sound");
  std::vector<float> stereo(2 * framesIn(0.05));
  sound.render(stereo);
  CHECK(severities == std::vector{Severity::warning, Severity::error});
}

TEST_CASE("The audible sounds are listed as they are heard", "[playback]") {
  Rig rig(Route::mixer);
  const SoundHandle far = rig.sound.playSoundAt(rig.loopOf(500), {0, 0, 12});
  const SoundHandle left = rig.sound.playSoundAt(rig.loopOf(700), {-2, 0, 0});
  rig.sound.playSoundAt(rig.loopOf(900), {0, 0, 1000});
  const double far_level = rig.settledLevel(500);
  const std::vector<AudibleSound> heard = rig.sound.audibleSounds();
  REQUIRE(heard.size() == 2);
  CHECK(heard[0].handle == left);
  CHECK(heard[0].direction.value_or(Vec3{}).x == Approx(-1));
  CHECK(heard[1].handle == far);
  CHECK(heard[1].bus == "sfx");
  CHECK(heard[1].heard_gain * kToneLevel == Approx(far_level).epsilon(0.01));
}

}  // namespace
}  // namespace earshot::test
