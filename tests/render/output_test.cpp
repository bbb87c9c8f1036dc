// Stereo, headphones and surround: what a source, the crowd and the mixer alone each give.

#include <cmath>
#include <numbers>
#include <numeric>

#include "base/random.hpp"
#include "earshot/pull_sound_manager.hpp"
#include "manager/allocations.hpp"
#include "manager/patience.hpp"
#include "support/rig.hpp"

namespace earshot::test {
namespace {

Vec3 towards(double azimuth_degrees, double elevation_degrees = 0) {
  const double azimuth = azimuth_degrees * std::numbers::pi / 180;
  const double elevation = elevation_degrees * std::numbers::pi / 180;
  return {2 * std::sin(azimuth) * std::cos(elevation), 2 * std::sin(elevation),
          2 * std::cos(azimuth) * std::cos(elevation)};
}

Signal smoothed(Signal signal, float share) {
  float level = 0;
  for (float& sample : signal.samples) sample = level += share * (sample - level);
  return signal;
}

/// Plays one short loop, and moves it about.
class Probe {
 public:
  Probe(Route route, const Config& config, const Signal& signal = noise(0.05))
      : rig_(route, config), frames_(framesIn(0.05, config.rate_hz)) {
    rig_.load("probe", signal);
    sound_ = rig_.sound.playSoundAt({.name = "probe", .loop = true}, {});
  }

  /// One pass of the loop, once the move has settled.
  Channels heardAt(const Vec3& position) {
    rig_.sound.updateSoundPosVel(sound_, position);
    rig_.renderChannels(2 * frames_);
    return rig_.renderChannels(frames_);
  }

  std::vector<double> levelsAt(const Vec3& position) {
    std::vector<double> levels;
    for (const std::vector<float>& channel : heardAt(position)) levels.push_back(rms(channel));
    return levels;
  }

  double levelDbAt(const Vec3& position) {
    const std::vector<double> levels = levelsAt(position);
    return decibels(
        std::sqrt(std::inner_product(levels.begin(), levels.end(), levels.begin(), 0.0)));
  }

 private:
  Rig rig_;
  std::size_t frames_;
  SoundHandle sound_;
};

TEST_CASE("In stereo, the far ear hears a little, and behind is quieter than ahead", "[output]") {
  FOR_EACH_ROUTE();
  Probe probe(route, {});
  const std::vector<double> at_side = probe.levelsAt(towards(90));
  CHECK(decibels(at_side[0] / at_side[1]) == Approx(-16).margin(4));
  CHECK(probe.levelDbAt(towards(180)) < probe.levelDbAt(towards(0)) - 2);
}

TEST_CASE("In stereo, a source, the crowd and the mixer alone give the same samples", "[output]") {
  Probe source(Route::sources, {});
  Probe crowd(Route::crowd, {});
  Probe mixer(Route::mixer, {});
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    const Vec3 position = towards(random.between(0, 360), random.between(-90, 90));
    CAPTURE(position.x, position.y, position.z);
    const Channels expected = source.heardAt(position);
    for (Probe* other : {&crowd, &mixer}) {
      const Channels heard = other->heardAt(position);
      REQUIRE(largestDifference(heard[0], expected[0]) < 0.005);
      REQUIRE(largestDifference(heard[1], expected[1]) < 0.005);
    }
  }
}

TEST_CASE("Under HRTF the crowd is within 2 dB of a source in every direction", "[output]") {
  const float smoothing = GENERATE(0.04F, 0.2F, 1.0F);
  const Signal signal = smoothed(noise(0.05), smoothing);
  Probe source(Route::sources, {.hrtf = Hrtf::on}, signal);
  Probe crowd(Route::crowd, {.hrtf = Hrtf::on}, signal);
  Random random(2);
  double worst_db = 0;
  for (int round = 0; round < 300; ++round) {
    const Vec3 position = towards(random.between(0, 360), random.between(-90, 90));
    worst_db = std::max(worst_db, std::abs(crowd.levelDbAt(position) - source.levelDbAt(position)));
  }
  CAPTURE(smoothing);
  CHECK(worst_db < 2);
}

TEST_CASE("Under HRTF the crowd has height", "[output]") {
  Probe source(Route::sources, {.hrtf = Hrtf::on});
  Probe crowd(Route::crowd, {.hrtf = Hrtf::on});
  const std::vector<float> ahead = source.heardAt(towards(0))[0];
  crowd.heardAt(towards(0));
  for (const Vec3& position : {towards(0, 90), towards(0, 40), towards(0, -40), towards(180)}) {
    const std::vector<float> heard = crowd.heardAt(position)[0];
    CHECK(largestDifference(heard, source.heardAt(position)[0]) < 0.01);
    CHECK(largestDifference(heard, ahead) > 0.2);
  }
}

TEST_CASE("Under HRTF a voice that circles in the crowd neither clicks nor dips", "[output]") {
  Rig rig(Route::crowd, {.hrtf = Hrtf::on});
  const SoundHandle hum = rig.sound.playSoundAt(rig.loopOf(200), towards(0));
  rig.render(0.05);
  const Stereo out = rig.run(2, [&](double seconds) {
    rig.sound.updateSoundPosVel(hum, towards(360 * seconds, 45 * seconds));
  });
  CHECK(largestStep(out.left) < 0.6 * clickLimit(200, peak(out.left)));
  CHECK(lowestPeak(out.left, 0.005) > 0.5 * peak(out.left));
}

TEST_CASE("HRTF has one level at any output rate, and music keeps its own", "[output]") {
  const Route route = GENERATE(Route::sources, Route::crowd);
  const int rate_hz = GENERATE(16000, 22050, 96000, 192000);
  CAPTURE(route, rate_hz);
  const auto levels = [&](int output_hz) {
    Rig rig(route, {.rate_hz = output_hz, .hrtf = Hrtf::on});
    for (const int hz : {200, 3000}) rig.sound.playSoundAt(rig.loopOf(hz, 0.1), towards(-40));
    rig.sound.playSound(rig.loopOf(1000, 0.1));
    const std::array heard{rig.settledLevel(200), rig.settledLevel(3000), rig.settledLevel(1000)};
    CHECK(rig.log().empty());
    return heard;
  };
  const auto heard = levels(rate_hz);
  const auto expected = levels(kRateHz);
  for (std::size_t i = 0; i < heard.size(); ++i)
    CHECK(decibels(heard[i] / expected[i]) == Approx(0).margin(1));
}

TEST_CASE("HRTF at another rate keeps time, and adds nothing to music", "[output]") {
  const int rate_hz = GENERATE(22050, 96000);
  Rig rig(Route::sources, {.rate_hz = rate_hz, .hrtf = Hrtf::on});
  SoundSpec music = rig.loopOf(1000);
  music.start_at = 0.5;
  rig.sound.playSound(music);
  const Stereo out = rig.render(1);
  CHECK(static_cast<double>(firstFrameAbove(out.left, 0.02)) == Approx(0.5 * rate_hz).margin(2));
  if (EARSHOT_WITH_SNDFILE == 1)
    CHECK(decibels(levelBesides(Samples(out.left).last(8000), 1000, rate_hz) / kToneLevel) < -60);
}

TEST_CASE("On surround speakers the crowd is where a source is", "[output]") {
  const SpeakerLayout layout =
      GENERATE(SpeakerLayout::quad, SpeakerLayout::surround_5_1, SpeakerLayout::surround_7_1);
  Probe source(Route::sources, {.speakers = layout});
  Probe crowd(Route::crowd, {.speakers = layout});
  Random random(3);
  for (int round = 0; round < 60; ++round) {
    const double azimuth = round == 0 ? 30 : random.between(0, 360);
    const double elevation = round < 40 ? 0 : random.between(-90, 90);
    CAPTURE(channelCount(layout), azimuth, elevation);
    const std::vector<double> expected = source.levelsAt(towards(azimuth, elevation));
    const std::vector<double> heard = crowd.levelsAt(towards(azimuth, elevation));
    // Against the signal's own level.
    for (std::size_t i = 0; i < heard.size(); ++i)
      REQUIRE(heard[i] == Approx(expected[i]).margin((elevation == 0 ? 0.02 : 0.1) * 0.29));
  }
}

TEST_CASE("Each speaker plays what lies towards it, music is in front, and echo all round",
          "[output]") {
  FOR_EACH_ROUTE();
  constexpr double kNone = 999;
  const auto [layout, azimuths] = GENERATE_COPY(table<SpeakerLayout, std::vector<double>>(
      {{SpeakerLayout::quad, {-45, 45, -135, 135}},
       {SpeakerLayout::surround_5_1, {-40, 40, kNone, kNone, -110, 110}},
       {SpeakerLayout::surround_7_1, {-30, 30, kNone, kNone, -150, 150, -90, 90}}}));
  Probe probe(route, {.speakers = layout});
  for (std::size_t channel = 0; channel < azimuths.size(); ++channel) {
    if (azimuths[channel] == kNone) continue;
    const std::vector<double> levels = probe.levelsAt(towards(azimuths[channel]));
    CHECK(std::max_element(levels.begin(), levels.end()) - levels.begin() ==
          static_cast<int>(channel));
  }

  Rig rig(route, {.speakers = layout});
  rig.sound.playSound(rig.loopOf(500));
  const Channels dry = rig.renderChannels(4800);
  for (std::size_t channel = 0; channel < dry.size(); ++channel)
    CHECK(levelAt(dry[channel], 500) == Approx(channel < 2 ? kToneLevel : 0).margin(0.01));
  rig.sound.setReverb(reverbs::kCave);
  CHECK(rms(rig.renderChannels(24000).back()) > 0.01);
}

TEST_CASE("The limiter holds every channel of surround", "[output]") {
  Rig rig(Route::sources, {.speakers = SpeakerLayout::surround_7_1});
  for (int i = 0; i < 50; ++i) rig.sound.playSoundAt(rig.loopOf(200), towards(90));
  const Channels heard = rig.renderChannels(9600);
  CHECK(peak(heard[7]) == Approx(1).margin(0.01));
  for (const std::vector<float>& channel : heard) CHECK(peak(channel) <= 1);
}

TEST_CASE("The pull manager renders HRTF and surround as offline does", "[output][threads]") {
  const Config config =
      GENERATE(Config{.hrtf = Hrtf::on}, Config{.rate_hz = 96000, .hrtf = Hrtf::on},
               Config{.speakers = SpeakerLayout::surround_5_1});
  const std::vector<double> expected = Probe(Route::sources, config).levelsAt(towards(120, 20));
  PullSoundManager sound(config);
  sound.loadSoundData("probe", asFile(noise(0.05)));
  REQUIRE(awaitState(sound, sound.playSoundAt({.name = "probe", .loop = true}, towards(120, 20)),
                     SoundState::playing));
  std::vector<float> samples(expected.size() * framesIn(0.05, config.rate_hz));
  REQUIRE(eventually([&] { return sound.render(samples), peak(samples) > 0; }));
  const std::size_t heap_calls = heapCallsOfThisThread();
  for (std::span rest(samples); !rest.empty(); rest = rest.subspan(100 * expected.size()))
    sound.render(rest.first(100 * expected.size()));
  CHECK(heapCallsOfThisThread() == heap_calls);
  const Channels heard = channelsOf(samples, expected.size());
  for (std::size_t i = 0; i < heard.size(); ++i)
    CHECK(rms(heard[i]) == Approx(expected[i]).margin(0.002));
}

}  // namespace
}  // namespace earshot::test
