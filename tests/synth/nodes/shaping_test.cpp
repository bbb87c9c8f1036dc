#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "support/catch.hpp"
#include "synth/run_graph.hpp"

namespace earshot::test::graphs {
namespace {

/// What is left of an envelope's fall, this far through it.
double fall(double fraction) { return std::max(0.0, (std::pow(0.001, fraction) - 0.001) / 0.999); }

}  // namespace

TEST_CASE("An ad node rises in a line and falls exponentially to zero", "[synth]") {
  const Frames out = runNode("type = 'ad', attack = 0.001, decay = 0.01", 1000);
  CHECK(errorFrom(out, [](double n) { return n < 48 ? (n + 1) / 48 : fall((n - 47) / 480); }) <
        1e-6);
  CHECK(out[527] == 0);
}

TEST_CASE("An envelope that is triggered again rises from where it is", "[synth]") {
  const Frames out =
      runNode("type = 'ad', attack = 0.001, decay = 0.01, trigger = " + every(100), 150);
  CHECK(out[100] == Approx(out[99] + (1 - out[99]) / 48));
  CHECK(out[147] == 1);
}

TEST_CASE("An adsr node sustains until it is stopped", "[synth]") {
  const Frames out = runNode(
      "type = 'adsr', attack = 0.001, decay = 0.002, sustain = 0.4, release = 0.01, stop = " +
          at(300),
      1000);
  CHECK(errorFrom(out, [](double n) {
          if (n < 48) return (n + 1) / 48;
          return n < 300 ? 0.4 + 0.6 * fall((n - 47) / 96) : 0.4 * fall((n - 299) / 480);
        }) < 1e-6);
}

TEST_CASE("Filters have the responses of their analogue prototypes", "[synth]") {
  const double corner_hz = GENERATE(60.0, 1000.0, 15000.0);
  const double ratio = GENERATE(0.25, 1.0, 1.5);
  const double hz = corner_hz * ratio;
  const auto errorOf = [&](const std::string& type, std::complex<double> expected) {
    const Frames impulse_response = runNode(
        "type = '" + type + "', in = {type = 'strike'}, q = 2, hz = " + numberText(corner_hz),
        9600);
    return std::abs(transformAt(impulse_response, hz) - expected);
  };
  const auto warped = [](double f) { return std::tan(kTurn / 2 * f / kSecond); };
  const std::complex<double> s(0, warped(hz) / warped(corner_hz));
  const std::complex<double> poles = s * s + s / 2.0 + 1.0;
  CHECK(errorOf("lowpass", 1.0 / poles) < 1e-3);
  CHECK(errorOf("highpass", s * s / poles) < 1e-3);
  CHECK(errorOf("bandpass", s / 2.0 / poles) < 1e-3);
  CHECK(errorOf("notch", (s * s + 1.0) / poles) < 1e-3);
}

TEST_CASE("A filter stays stable when it is swept wildly", "[synth]") {
  const Frames out =
      runNode("type = 'lowpass', in = {type = 'noise'}, q = 5, hz = {type = 'noise', gain = 50000}",
              kSecond);
  CHECK(*std::max_element(out.begin(), out.end()) < 20);
}

TEST_CASE("A modes node rings with decaying sines, leaving out any that are too high", "[synth]") {
  const Frames out = runNode(
      "type = 'modes', in = {type = 'strike'}, pitch = 2, "
      "modes = [[200, 0.5, 1], [1500, 0.02, 0.25], [13000, 1, 1]]",
      4800);
  CHECK(errorFrom(out, [](double n) {
          const double t = n / kSecond;
          return std::pow(0.001, t / 0.5) * std::sin(kTurn * 400 * t) +
                 0.25 * std::pow(0.001, t / 0.02) * std::sin(kTurn * 3000 * t);
        }) < 1e-5);
}

TEST_CASE("A modes node varies its levels within the given bounds", "[synth]") {
  Frames levels;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    levels.push_back(
        runNode("type = 'modes', in = {type = 'strike'}, vary = 0.3, modes = [[12000, 60, 1]]", 2,
                seed)[1]);
  }
  CHECK(*std::min_element(levels.begin(), levels.end()) == Approx(0.73).margin(0.03));
  CHECK(*std::max_element(levels.begin(), levels.end()) == Approx(1.27).margin(0.03));
}

TEST_CASE("A delay node echoes, interpolates and damps", "[synth]") {
  const auto check = [](const std::string& settings, const Frames& expected) {
    const Frames out =
        runNode("type = 'delay', in = {type = 'strike'}, " + settings, expected.size());
    CHECK(errorFrom(out, [&](double n) { return expected[static_cast<std::size_t>(n)]; }) < 1e-4);
  };
  check("feedback = 0.5, seconds = " + secondsOf(3), {0, 0, 0, 1, 0, 0, 0.5, 0, 0, 0.25});
  check("seconds = " + secondsOf(2.25), {0, 0, 0.75, 0.25, 0});
  check("feedback = 1, damping = 0.5, seconds = " + secondsOf(3),
        {0, 0, 0, 1, 0, 0, 0.5, 0.25, 0.125});
  check("seconds = [1, 2], max_seconds = " + secondsOf(3), {0, 0, 0, 1, 0});
}

TEST_CASE("What dies away reaches zero without passing through denormals", "[synth]") {
  const std::string node =
      GENERATE("type = 'lowpass', hz = 500", "type = 'modes', modes = [[500, 0.02, 1]]",
               "type = 'delay', seconds = 0.001, feedback = 0.7, damping = 0.5");
  const Frames out = runNode(node + ", in = {type = 'strike'}", kSecond / 2);
  CHECK(std::none_of(out.begin(), out.end(),
                     [](float x) { return std::fpclassify(x) == FP_SUBNORMAL; }));
  CHECK(Frames(out.end() - 100, out.end()) == Frames(100));
}

}  // namespace earshot::test::graphs
