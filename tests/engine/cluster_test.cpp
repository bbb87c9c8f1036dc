// How loud a cluster is, and how it sounds from where.

#include <cmath>
#include <map>
#include <numbers>

#include "base/random.hpp"
#include "support/block_world.hpp"
#include "support/river.hpp"

namespace earshot::test {
namespace {

/// The largest change in level from one tenth of a second to the next.
double largestStepDb(const Stereo& heard) {
  double largest = 0;
  for (double at = 0.2; (at + 0.2) * kRateHz < static_cast<double>(heard.left.size()); at += 0.1)
    largest = std::max(largest,
                       std::abs(levelDb(heard, at, at + 0.1) - levelDb(heard, at + 0.1, at + 0.2)));
  return largest;
}

/// How like itself a signal is at its worst lag of up to 20 ms. Flanging makes it high.
double combFiltering(Samples samples) {
  double worst = 0;
  const std::size_t frames = samples.size() - 960;
  for (std::size_t lag = 8; lag < 960; ++lag)
    worst =
        std::max(worst, std::abs(correlation(samples.first(frames), samples.subspan(lag, frames))));
  return worst;
}

}  // namespace

TEST_CASE("One sound alone is the same in a cluster, sample for sample", "[cluster]") {
  FOR_EACH_ROUTE();
  const bool loops = GENERATE(false, true);
  const auto heard = [&](bool cluster) {
    Rig rig(route, {.limiter = false, .cluster = cluster});
    rig.load("torch", noise(0.4));
    rig.sound.playSoundAt({.name = "torch", .gain = 0.7F, .loop = loops}, {2, 1, 5});
    return rig.run(0.6, [&](double seconds) { rig.listenAt({-10 * seconds, 0, 0}); }).right;
  };
  CHECK(peak(heard(true)) > 0.05);
  CHECK(largestDifference(heard(true), heard(false)) == 0);
}

TEST_CASE("Two torches, left and right, are two torches", "[cluster]") {
  FOR_EACH_ROUTE();
  River torches(route);
  torches.add({-4, 0, 0});
  torches.add({4, 0, 0});
  const Stereo heard = torches.render(1);
  CHECK(levelDb(heard) - aloneDb(route, {4, 0, 0}) == Approx(2.9).margin(0.25));
  CHECK(decibels(rms(heard.left) / rms(heard.right)) == Approx(0).margin(0.3));
  CHECK(correlation(heard.left, heard.right) < 0.45);
}

TEST_CASE("The level rises with the members, smoothly, up to the ceiling", "[cluster]") {
  const double ceiling_db = GENERATE(0, 6, 12);
  const bool is_hum = GENERATE(false, true);
  CAPTURE(ceiling_db, is_hum);
  const Signal signal = is_hum ? tone(440, 1, 0.1) : noise(2, 0.1);
  double last_db = 0;
  for (const int count : {2, 3, 5, 16, 17, 40, 1000}) {
    CAPTURE(count);
    River river(Route::mixer, {.limiter = false, .cluster_gain_db = ceiling_db}, signal);
    for (int i = 0; i < count; ++i) river.add({0, 0, 6});
    const double db = levelDb(river.render(0.7)) - aloneDb(Route::mixer, {0, 0, 6}, signal);
    CHECK(db > last_db - 0.3);
    CHECK(db < std::min(ceiling_db, 10 * std::log10(count)) + 0.2);
    last_db = db;
  }
  CHECK(last_db > 0.75 * ceiling_db - 0.2);
}

TEST_CASE("A river is wide from its bank, all around in mid-stream, and narrow far off",
          "[cluster]") {
  FOR_EACH_ROUTE();
  const auto heardAt = [&](double x) {
    River river(route);
    river.addStretch(-25, 25);
    river.listenAt({x, 0, 0});
    const Stereo heard = river.render(0.8);
    CHECK(river.voices() <= 16);
    const double above_db = levelDb(heard) - aloneDb(route, {std::clamp(x, 3.0, 6.0) - x, -1, 0});
    CHECK((above_db > 3 && above_db < 6));
    CHECK(combFiltering(between(heard.right, 0.2, 0.5)) < 0.1);
    return std::pair(decibels(rms(heard.right) / rms(heard.left)),
                     correlation(heard.left, heard.right));
  };
  const auto [bank_lean_db, bank_correlation] = heardAt(0);
  CHECK((bank_lean_db > 5 && bank_correlation < 0.9));
  const auto [middle_lean_db, middle_correlation] = heardAt(4.5);
  CHECK((std::abs(middle_lean_db) < 2 && middle_correlation < 0.75));
  const auto [far_lean_db, far_correlation] = heardAt(-45);
  CHECK((far_lean_db > 12 && far_correlation > 0.97));
}

TEST_CASE("A river is under its ceiling whichever way the listener faces", "[cluster]") {
  for (const double turns : {0.0, 0.1, 0.25, 0.6, 0.75}) {
    const Vec3 forward{std::sin(2 * std::numbers::pi * turns), 0,
                       std::cos(2 * std::numbers::pi * turns)};
    River river(Route::mixer), block(Route::mixer);
    river.addStretch(-25, 25);
    block.add({3, -1, 0});
    for (River* each : {&river, &block}) each->sound.updateListener({}, {}, forward, {0, 1, 0});
    CHECK(levelDb(river.render(0.7)) - levelDb(block.render(0.7)) < 6);
  }
}

TEST_CASE("Walking, turning and loading chunks make no click and no step", "[cluster]") {
  FOR_EACH_ROUTE();
  const bool is_hum = GENERATE(false, true);
  CAPTURE(is_hum);
  River river(route, {.limiter = false}, is_hum ? tone(440, 1, 0.1) : noise(2, 0.1));
  std::map<int, std::vector<SoundHandle>> chunks;
  std::size_t most_voices = 0;
  const Stereo heard = river.run(8, [&](double seconds) {
    const int own = static_cast<int>(5 * seconds / 16);
    for (int chunk = own - 1; chunk <= own + 1; ++chunk) {
      if (!chunks.contains(chunk)) chunks[chunk] = river.addStretch(16 * chunk, 16 * chunk + 16);
    }
    for (const SoundHandle block : std::exchange(chunks[own - 2], {})) river.sound.stopSound(block);
    river.sound.updateListener({std::sin(seconds), 0, 5 * seconds}, {},
                               {std::sin(seconds), 0, std::cos(seconds)}, {0, 1, 0});
    most_voices = std::max(most_voices, river.voices());
  });
  CHECK(largestStepDb(heard) < 1);
  CHECK(most_voices <= 20);
  if (is_hum)
    CHECK(largestStep(after(heard.right, 0.1)) < 0.6 * clickLimit(440, peak(heard.right)));
}

TEST_CASE("A chunk that loads beside the listener glides in, and one torch lights at once",
          "[cluster]") {
  River river(Route::mixer);
  river.addStretch(12, 40);
  Stereo heard = river.render(1);
  const double far_db = levelDb(heard);

  SECTION("a chunk") {
    const std::vector<SoundHandle> chunk = river.addStretch(-4, 12);
    heard += river.render(3);
    CHECK(levelDb(heard, 3.5, 4) - far_db > 9);
    for (const SoundHandle block : chunk) river.sound.stopSound(block);
    heard += river.render(3);
    CHECK(levelDb(heard, 6.5, 7) == Approx(far_db).margin(0.5));
    CHECK(largestStepDb(heard) < 1);
  }
  SECTION("the chunk with all the voices") {
    river.addStretch(60, 80);
    const std::vector<SoundInfo> sounds = river.sound.listSounds();
    for (const SoundInfo& sound : sounds) {
      if (sound.position->z < 30) river.sound.stopSound(sound.handle);
    }
    heard += river.render(2);
    CHECK(largestStepDb(heard) < 1);
  }
  SECTION("a fade, while chunks come and go") {
    for (const SoundInfo& sound : river.sound.listSounds())
      river.sound.fadeSound(sound.handle, 2, 0.1F);
    heard = river.run(0.7, [&](double) {
      for (const SoundHandle block : river.addStretch(500, 502))
        river.sound.fadeSound(block, 1000, 0);
    });
    CHECK(levelDb(heard, 0.5, 0.7) == Approx(far_db - 20).margin(0.7));
  }
  SECTION("a torch") {
    river.add({-2, 0, 0});
    heard = river.render(0.15);
    CHECK(levelDb(heard, 0.03, 0.15) - far_db > 8);
    CHECK(rms(heard.left) > rms(heard.right));
  }
  SECTION("a teleport") {
    river.addStretch(-4, 12);
    river.listenAt({0, 0, 95});
    CHECK(levelDb(river.render(0.15), 0.03, 0.15) < far_db - 12);
  }
}

TEST_CASE("A lake leaves the music and the budget alone", "[cluster]") {
  FOR_EACH_ROUTE();
  River lake(route, {}, noise(2, 0.15));
  for (int i = 0; i < 3600; ++i) lake.add({i % 60 - 30.0, -1, std::floor(i / 60.0) - 30});
  lake.sound.playSound(lake.loopOf(1000, 0.3));
  lake.render(0.2);
  lake.sound.playSoundAt(lake.loopOf(300), {0, 0, 25});
  const Stereo heard = lake.render(1);
  CHECK(decibels(levelAt(heard.left, 1000) / (0.3 * kCentreGain)) == Approx(0).margin(0.3));
  CHECK(decibels(levelAt(heard.left, 300) / (kToneLevel * 3 / 25)) == Approx(0).margin(1));
  CHECK(lake.voices() <= 18);
}

TEST_CASE("Forty explosions at once are one big explosion", "[cluster]") {
  FOR_EACH_ROUTE();
  const double spread_seconds = GENERATE(0.0, 0.029);
  const auto blast = [&](Rig& rig, int count) {
    rig.load("tnt", noise(0.5, 0.2));
    std::vector<SoundHandle> handles;
    Random random(1);
    for (int i = 0; i < count; ++i) {
      SoundSpec spec{.name = "tnt"};
      if (spread_seconds > 0) spec.start_at = 0.2 + spread_seconds * i / count;
      handles.push_back(rig.sound.playSoundAt(spec, {i == 0 ? 0 : random.between(-3, 3), 0, 10}));
    }
    return handles;
  };
  Rig many(route), one(route);
  const std::vector<SoundHandle> handles = blast(many, 40);
  blast(one, 1);
  const Stereo big = many.render(1), small = one.render(1);
  const double above_db = levelDb(big, 0, 1) - levelDb(small, 0, 1);
  CHECK((above_db > (spread_seconds > 0 ? 0 : 3) && above_db < 6));
  CHECK(firstFrameAbove(big.left, 1e-4) == firstFrameAbove(small.left, 1e-4));
  for (const SoundHandle handle : handles) CHECK(many.fateOf(handle) == "finished");
}

TEST_CASE("Bursts are told apart by when they arrive, whatever the order of the calls",
          "[cluster]") {
  const bool by_distance = GENERATE(false, true);
  const auto heard = [&](int pairs) {
    Rig rig(Route::mixer);
    rig.load("gun", noise(0.2, 0.1));
    for (int i = 0; i < 2 * pairs; ++i) {
      SoundSpec gun{.name = "gun",
                    .attenuation = {.max = 400, .rolloff = 0, .travel_delay = by_distance}};
      if (!by_distance) gun.start_at = i % 2 == 0 ? 0.03 : 0.73;
      rig.sound.playSoundAt(gun, {0, 0, i % 2 == 0 ? 10.0 : 250.0});
    }
    return rig.render(1);
  };
  const Stereo many = heard(20), one = heard(1);
  for (const double at : {0.03, 0.73})
    CHECK(levelDb(many, at, at + 0.2) - levelDb(one, at, at + 0.2) == Approx(4.8).margin(0.5));
}

TEST_CASE("A deep boom stays under the ceiling at slightly different pitches", "[cluster]") {
  Signal boom = noise(0.5, 1);
  std::array<float, 2> smoothed{};
  float level = 1;
  for (float& sample : boom.samples) {
    smoothed[0] += 0.01F * (sample - smoothed[0]);
    sample = (level *= 0.9998F) * (smoothed[1] += 0.01F * (smoothed[0] - smoothed[1]));
  }
  const auto heard = [&](int count) {
    River blast(Route::mixer, {.limiter = false}, boom);
    for (int i = 0; i < count; ++i)
      blast.sound.playSoundAt(
          {.name = "water", .pitch = 1 + 0.004F * static_cast<float>(i * 7 % 10)}, {0, 0, 9});
    return levelDb(blast.render(0.5), 0, 0.5);
  };
  CHECK(heard(40) - heard(1) == Approx(4).margin(2));
}

TEST_CASE("One-shots that start further apart are not one burst", "[cluster]") {
  River shots(Route::mixer);
  for (int i = 0; i < 10; ++i) {
    shots.sound.playSoundAt("water", {0, 0, 6});
    shots.render(0.06);
  }
  CHECK(levelDb(shots.render(0.7)) - aloneDb(Route::mixer, {0, 0, 6}) == Approx(10).margin(0.4));
}

TEST_CASE("The last sound of a burst does not swell when the others end", "[cluster]") {
  River burst(Route::mixer);
  burst.sound.playSoundAt("water", {0, 0, 5});
  for (int i = 0; i < 9; ++i)
    burst.sound.playSoundAt({.name = "water", .start_time = 1.3 + 0.01 * i}, {0, 0, 5});
  const Stereo heard = burst.render(1);
  CHECK(levelDb(heard, 0.75, 0.85) - aloneDb(Route::mixer, {0, 0, 5}) < -3);
}

TEST_CASE("Loudspeakers that were scheduled, and loops with an intro, stay in step", "[cluster]") {
  FOR_EACH_ROUTE();
  const bool has_intro = GENERATE(false, true);
  const int count = GENERATE(2, 50);
  CAPTURE(has_intro, count);
  const auto heard = [&](int speakers) {
    Rig rig(route);
    rig.sound.loadSoundData("song",
                            asVorbis(noise(1, 0.2), {has_intro ? "LOOPSTART=9600" : "TITLE=x"}));
    SoundSpec spec{.name = "song", .loop = true};
    if (!has_intro) spec.start_at = 0.2;
    for (int i = 0; i < speakers; ++i) rig.sound.playSoundAt(spec, {0.2 * i, 0, 5});
    return rig.run(1.5, [&](double seconds) { rig.listenAt({2 * seconds, 0, 0}); });
  };
  const Stereo all = heard(count), one = heard(1);
  CHECK(correlation(after(all.left, 1.4), after(one.left, 1.4)) > 0.99);
  CHECK(levelDb(all, 0.2, 0.4) - levelDb(one, 0.2, 0.4) == Approx(4).margin(2));
}

TEST_CASE("Walls apply to the far members of a cluster too", "[cluster]") {
  BlockWorld world;
  world.fill({-50, -50, -50}, {-2, 50, 50}, materials::kStone);
  River lakes(Route::mixer);
  lakes.sound.setBlockLookup(world.lookup());
  lakes.sound.setReverb(reverbs::kNone);
  // The nearer lake is buried, and the farther one in the open.
  for (int i = 0; i < 400; ++i) {
    lakes.add({-12.0 - i % 20, 0, std::floor(i / 20.0) - 10});
    lakes.add({30.0 + i % 20, 0, std::floor(i / 20.0) - 10});
  }
  const Stereo heard = lakes.run(2);
  const double above_db = levelDb(heard, 1, 2) - aloneDb(Route::mixer, {30, 0, 0});
  CHECK((above_db > 2 && above_db < 6));
  CHECK(decibels(rms(after(heard.right, 1)) / rms(after(heard.left, 1))) > 12);
  for (double at = 0; at < 1; at += 0.1)
    CHECK(levelDb(heard, at, at + 0.1) < levelDb(heard, 1, 2) + 3);
}

TEST_CASE("Any cluster of loops lies between its loudest member and the ceiling",
          "[cluster][property]") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto number = [&](double low, double high) {
      return static_cast<float>(random.between(low, high));
    };
    River river(Route::mixer),
        apart(Route::mixer, {.crowd = 4000, .limiter = false, .cluster = false});
    const double reach = random.between(5, 80);
    for (int i = static_cast<int>(std::pow(3000, random.between(0.2, 1))); i > 0; --i) {
      SoundSpec spec{
          .name = "water", .gain = number(0.1, 1), .pitch = number(0.8, 1), .loop = true};
      spec.attenuation = {static_cast<Attenuation::Model>(random.bits() % 3), number(1, 5),
                          number(10, 90), number(0.5, 2)};
      if (i % 3 == 0) spec.cone = {{1, 0, 0}, 40, 120, 0.1F};
      const Vec3 position{random.between(2, reach), random.between(-3, 3),
                          random.between(0, reach)};
      for (River* each : {&river, &apart}) each->sound.playSoundAt(spec, position);
    }
    apart.render(0.02);
    double loudest = 0, total = 0;
    for (const AudibleSound& sound : apart.sound.audibleSounds()) {
      loudest = std::max<double>(loudest, sound.heard_gain);
      total += sound.heard_gain * sound.heard_gain;
    }
    const double rms_of_one = rms(noise(2, 0.1).samples);
    const double above_db = levelDb(river.render(0.7)) - decibels(loudest * rms_of_one);
    // Resampling takes about a decibel off white noise.
    CHECK(above_db > std::min(4.0, 0.7 * decibels(std::sqrt(total) / loudest)) - 1.5);
    CHECK(above_db < std::min(6.0, decibels(std::sqrt(total) / loudest) + 0.3));
    CHECK(river.voices() <= 16);
  }
}

}  // namespace earshot::test
