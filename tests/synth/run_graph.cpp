#include "synth/run_graph.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/error.hpp"
#include "base/text.hpp"

namespace earshot::test::graphs {

std::shared_ptr<const Graph> parse(std::string_view toml) {
  return Graph::parse(toml, [](const std::string& name) {
    const TextMap<Recording> recordings{
        {"ramp", {{0, 1, 2, 3, 4, 5, 6, 7}, kGraphRateHz / 2}},
        {"long", {Frames(121), 1}},
        {"broken", {{0, std::numeric_limits<float>::quiet_NaN()}, kGraphRateHz}},
        {"empty", {{}, kGraphRateHz}}};
    if (!recordings.contains(name)) throw NotFound("there is no " + name);
    return std::make_shared<const Recording>(recordings.at(name));
  });
}

Frames pull(GraphPlayer& player, std::size_t frames) {
  Frames out(frames);
  out.resize(player.render(out));
  return out;
}

Frames run(std::string_view toml, std::size_t frames, std::uint64_t seed) {
  GraphPlayer player(parse(toml), seed);
  return pull(player, frames);
}

Frames runNode(const std::string& node, std::size_t frames, std::uint64_t seed) {
  Frames out = run("nodes.out = {" + node + "}", frames, seed);
  if (out.size() != frames) throw Error("the node blew up: " + node);
  return out;
}

Moments firings(const std::string& node, std::size_t frames) {
  const Frames pulses = runNode("type = 'strike', trigger = {" + node + "}", frames);
  Moments moments;
  for (std::size_t i = 0; i < frames; ++i) {
    if (pulses[i] != 0) moments.push_back(i);
  }
  return moments;
}

std::string secondsOf(double frames) { return numberText(frames / kGraphRateHz); }

std::string at(double frame) { return "{type = 'wait', seconds = " + secondsOf(frame) + "}"; }

std::string every(double frames) {
  return "{type = 'repeat', seconds = " + secondsOf(frames) + "}";
}

double errorFrom(const Frames& frames, const std::function<double(double)>& formula) {
  double largest = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const double error = std::abs(frames[i] - formula(static_cast<double>(i)));
    if (std::isnan(error)) return error;
    largest = std::max(largest, error);
  }
  return largest;
}

std::complex<double> transformAt(std::span<const float> frames, double hz) {
  const std::complex<double> step = std::polar(1.0, -kTurn * hz / kGraphRateHz);
  std::complex<double> turn = 1;
  std::complex<double> sum;
  for (const double sample : frames) {
    sum += sample * turn;
    turn *= step;
  }
  return sum;
}

}  // namespace earshot::test::graphs
