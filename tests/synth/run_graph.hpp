#pragma once

#include <complex>
#include <functional>
#include <numbers>
#include <string>

#include "synth/graph.hpp"

namespace earshot::test::graphs {

using Frames = std::vector<float>;
using Moments = std::vector<std::size_t>;

inline constexpr std::size_t kSecond = kGraphRateHz;
inline constexpr double kTurn = 2 * std::numbers::pi;

/// Offers these recordings: "ramp" is 0 to 7 at half the graph's rate, "long" lasts 121 seconds,
/// "broken" holds a NaN and "empty" nothing.
[[nodiscard]] std::shared_ptr<const Graph> parse(std::string_view toml);

/// Up to `frames`; fewer if the graph ends.
[[nodiscard]] Frames pull(GraphPlayer& player, std::size_t frames);
[[nodiscard]] Frames run(std::string_view toml, std::size_t frames, std::uint64_t seed = 1);
/// Runs a graph whose output is one node, given as the text inside its braces.
[[nodiscard]] Frames runNode(const std::string& node, std::size_t frames, std::uint64_t seed = 1);
/// The frames on which a trigger node fires.
[[nodiscard]] Moments firings(const std::string& node, std::size_t frames);

/// A time in frames, as TOML seconds.
[[nodiscard]] std::string secondsOf(double frames);
/// A trigger that fires on one frame, and one that fires at intervals from the start.
[[nodiscard]] std::string at(double frame);
[[nodiscard]] std::string every(double frames);

/// The largest difference from a formula of the frame number.
[[nodiscard]] double errorFrom(const Frames& frames, const std::function<double(double)>& formula);
/// The Fourier transform at one frequency.
[[nodiscard]] std::complex<double> transformAt(std::span<const float> frames, double hz);

}  // namespace earshot::test::graphs
