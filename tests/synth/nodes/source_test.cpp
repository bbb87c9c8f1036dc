#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "synth/run_graph.hpp"

namespace earshot::test::graphs {
namespace {

/// Sums a wave's harmonics, each scaled as the oscillators' smoothing scales it.
double smoothedSeries(double hz, double frame, const std::function<double(int, double)>& harmonic) {
  double sum = 0;
  for (int k = 1; k * hz < 20 * kGraphRateHz; ++k) {
    const double x = std::numbers::pi * k * hz / kGraphRateHz;
    sum += std::pow(std::sin(x) / x, 4) * harmonic(k, kTurn * hz * frame / kGraphRateHz);
  }
  return sum;
}

double sawHarmonic(int k, double angle) { return -4 / kTurn * std::sin(k * angle) / k; }

/// The mean power near a frequency, in decibels.
double densityDb(const Frames& noise, double hz) {
  constexpr std::size_t kPart = 480;
  double power = 0;
  for (std::size_t i = 0; i + kPart <= noise.size(); i += kPart) {
    power += std::norm(transformAt(std::span(noise).subspan(i, kPart), hz));
  }
  return 10 * std::log10(power);
}

}  // namespace

TEST_CASE("A sine node follows its frequency, phase and gain", "[synth]") {
  const Frames out = runNode("type = 'sine', hz = 441, phase = 0.25, gain = 0.5", 4800);
  CHECK(errorFrom(out, [](double n) { return 0.5 * std::cos(kTurn * 441 * n / kSecond); }) < 1e-5);
}

TEST_CASE("An oscillator keeps its phase when its frequency changes", "[synth]") {
  const Frames out = runNode(
      "type = 'sine', hz = [500, {type = 'count', gain = -1200, trigger = " + at(100) + "}]", 300);
  const auto turns = [](double n) { return (500 * n - 1200 * std::max(n - 100, 0.0)) / kSecond; };
  CHECK(errorFrom(out, [&](double n) { return std::sin(kTurn * turns(n)); }) < 1e-5);
}

TEST_CASE("Saw, square and triangle nodes equal their smoothed Fourier series", "[synth]") {
  // The first of these jumps on the edge of a block.
  const double hz = GENERATE(376.0, 440.0, -3001.0, 17000.0);
  const auto errorOf = [&](const std::string& node, double (*harmonic)(int, double)) {
    const double sign = hz < 0 ? -1 : 1;
    return errorFrom(runNode(node + ", hz = " + numberText(hz), 200),
                     [&](double n) { return smoothedSeries(std::abs(hz), sign * n, harmonic); });
  };
  CHECK(errorOf("type = 'saw'", sawHarmonic) < 1e-4);
  CHECK(errorOf("type = 'square', width = 0.3", [](int k, double angle) {
          return sawHarmonic(k, angle - 0.3 * kTurn) - sawHarmonic(k, angle);
        }) < 1e-4);
  CHECK(errorOf("type = 'triangle'", [](int k, double angle) {
          return 32 / (kTurn * kTurn) * std::sin(k * kTurn / 4) * std::sin(k * angle) / (k * k);
        }) < 1e-4);
}

TEST_CASE("A saw node folds next to nothing back below its fundamental", "[synth]") {
  const Frames out = runNode("type = 'saw', hz = 3100", 4800);
  const double fundamental = std::abs(transformAt(out, 3100));
  for (int hz = 100; hz < 3100; hz += 100)
    CHECK(std::abs(transformAt(out, hz)) < 1e-5 * fundamental);
}

TEST_CASE("An oscillator above half the rate is silent", "[synth]") {
  CHECK(runNode("type = 'saw', hz = 30000", 100) == Frames(100));
}

TEST_CASE("Noise falls by 0, 3 or 6 dB an octave", "[synth]") {
  const auto slopeOf = [](const std::string& color) {
    const Frames noise = runNode("type = 'noise', color = '" + color + "'", 4 * kSecond);
    return (densityDb(noise, 6400) - densityDb(noise, 400)) / 4;
  };
  CHECK(slopeOf("white") == Approx(0).margin(0.3));
  CHECK(slopeOf("pink") == Approx(-3).margin(0.3));
  CHECK(slopeOf("brown") == Approx(-6).margin(0.3));
}

TEST_CASE("White noise is even from -1 to 1, and follows its seed", "[synth]") {
  const Frames noise = runNode("type = 'noise'", kSecond);
  CHECK(std::accumulate(noise.begin(), noise.end(), 0.0) / kSecond == Approx(0).margin(0.01));
  CHECK(std::inner_product(noise.begin(), noise.end(), noise.begin(), 0.0) / kSecond ==
        Approx(1.0 / 3).margin(0.01));
  CHECK(runNode("type = 'noise'", 99, 5) == runNode("type = 'noise'", 99, 5));
  CHECK(runNode("type = 'noise'", 99, 5) != runNode("type = 'noise'", 99, 6));
}

TEST_CASE("Each node has random numbers of its own, whatever else is in the graph", "[synth]") {
  CHECK(runNode("type = 'add', in = [{type = 'noise'}, {type = 'noise', gain = -1}]", 99) !=
        Frames(99));
  const std::string nodes = "[nodes]\na = {type = 'noise'}\nb = {type = 'noise', gain = 0}\n";
  CHECK(run(nodes + "out = {type = 'add', in = ['a']}", 99) ==
        run(nodes + "out = {type = 'add', in = ['b', 'a']}", 99));
}

TEST_CASE("A random node holds a value in its range from one trigger to the next", "[synth]") {
  const Frames out = runNode("type = 'random', min = 2, max = 5, trigger = " + every(10), 5000);
  CHECK(errorFrom(out, [&](double n) { return out[static_cast<std::size_t>(n / 10) * 10]; }) == 0);
  CHECK(*std::min_element(out.begin(), out.end()) == Approx(2.02).margin(0.02));
  CHECK(*std::max_element(out.begin(), out.end()) == Approx(4.98).margin(0.02));
}

TEST_CASE("A pick node takes values in turn or at random", "[synth]") {
  const std::string pick = "type = 'pick', values = [3, 5, 8], trigger = " + every(2);
  CHECK(runNode(pick + ", order = 'sequence'", 8) == Frames{3, 3, 5, 5, 8, 8, 3, 3});
  const Frames out = runNode(pick, 6000);
  for (const float value : {3.0F, 5.0F, 8.0F}) {
    CHECK(static_cast<double>(std::count(out.begin(), out.end(), value)) ==
          Approx(2000).margin(200));
  }
  std::set<float> first_picks;
  for (std::uint64_t seed = 0; seed < 30; ++seed) first_picks.insert(runNode(pick, 1, seed)[0]);
  CHECK(first_picks.size() == 3);
}

TEST_CASE("A scatter node fires at its mean rate", "[synth]") {
  const Moments moments = firings("type = 'scatter', rate = 2000", kSecond);
  CHECK(static_cast<double>(moments.size()) == Approx(2000).margin(150));
  CHECK(firings("type = 'scatter', rate = 0", kSecond).empty());
}

TEST_CASE("A strike node is half a sine that sums to one", "[synth]") {
  const Frames out = runNode("type = 'strike', seconds = " + secondsOf(100), 200);
  CHECK(errorFrom(out, [](double n) {
          return n < 100 ? std::sin(kTurn / 400) * std::sin(kTurn * (n + 0.5) / 200) : 0;
        }) < 1e-6);
  CHECK(std::accumulate(out.begin(), out.end(), 0.0) == Approx(1));
}

TEST_CASE("Bubbles are damped, rising sines that overlap", "[synth]") {
  const auto bubble = [](double n) {
    const double t = std::max(n, 0.0) / kSecond;
    const double damping = 0.043 * 1000 + 0.0014 * std::pow(1000, 1.5);
    return 0.5 * std::exp(-damping * t) * std::sin(kTurn * 1000 * t * (1 + 0.2 * damping * t / 2));
  };
  const Frames out = runNode(
      "type = 'bubbles', hz = 1000, level = 0.5, rise = 0.2, trigger = ['start', " + at(100) + "]",
      4800);
  CHECK(errorFrom(out, [&](double n) { return bubble(n) + bubble(n - 100); }) < 0.005);
}

TEST_CASE("A player node resamples, waits for its trigger and loops", "[synth]") {
  const std::string player = "type = 'player', recording = 'ramp'";
  const Frames once = runNode(player, 20);
  CHECK(Frames(once.begin() + 2, once.begin() + 7) == Frames{1, 1.5, 2, 2.5, 3});
  CHECK(Frames(once.begin() + 16, once.end()) == Frames(4));
  CHECK(runNode(player + ", pitch = 4, loop = true, trigger = " + at(2), 9) ==
        Frames{0, 0, 0, 2, 4, 6, 0, 2, 4});
}

}  // namespace earshot::test::graphs
