#include "synth/cue_bank.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "support/catch.hpp"
#include "synth/run_graph.hpp"

namespace earshot::test::graphs {
namespace {

std::string groupOf(const Cue& cue) {
  return std::string(cue.file_name.substr(0, cue.file_name.find('.')));
}

Frames compute(const Cue& cue) {
  const std::string text(cue.text);
  return run(text, 2 * kSecond, parse(text)->seed());
}

/// The RMS of the loudest 100 ms. Bass below 100 Hz counts for less, as it does to the ear.
double levelDb(const Frames& frames) {
  constexpr std::size_t kWindow = kSecond / 10;
  std::vector<double> energy_so_far{0};
  double bass = 0;
  double loudest = 0;
  for (const double sample : frames) {
    bass += 0.013 * (sample - bass);
    const std::size_t count = energy_so_far.size();
    energy_so_far.push_back(energy_so_far.back() + (sample - bass) * (sample - bass));
    loudest =
        std::max(loudest, energy_so_far.back() - energy_so_far[count - std::min(count, kWindow)]);
  }
  return 10 * std::log10(loudest / kWindow);
}

double targetDb(const std::string& group) {
  if (group.starts_with("footstep_") || group == "click" || group == "reload") return -26;
  return group == "weapon" ? -14 : -20;
}

double peakOf(const Frames& frames) {
  return errorFrom(frames, [](double) { return 0; });
}

}  // namespace

TEST_CASE("The cue bank has every cue, and its variants differ", "[synth]") {
  std::map<std::string, std::set<Frames>> variants;
  for (const Cue& cue : cueBank()) {
    CHECK(cue.file_name.ends_with(".graph.toml"));
    variants[groupOf(cue)].insert(compute(cue));
  }
  for (const std::string surface : {"stone", "metal", "wood", "sand", "grass", "water"}) {
    CHECK(variants["footstep_" + surface].size() == 4);
    CHECK(variants["impact_" + surface].size() == 4);
  }
  CHECK(variants["weapon"].size() == 3);
  for (const char* group : {"reload", "jump", "pickup", "win", "lose", "click", "motor"}) {
    CHECK(variants[group].size() == 1);
  }
}

TEST_CASE("Cues are level with each other, and all but the motor die away", "[synth]") {
  for (const Cue& cue : cueBank()) {
    INFO(cue.file_name);
    const Frames out = compute(cue);
    CHECK(levelDb(out) == Approx(targetDb(groupOf(cue))).margin(1.5));
    CHECK(peakOf(out) < 0.95);
    CHECK(parse(std::string(cue.text))->isLive() == (groupOf(cue) == "motor"));
    if (groupOf(cue) != "motor") CHECK(peakOf({out.end() - 240, out.end()}) < 0.001);
  }
}

TEST_CASE("The motor cue grows louder under load, and never clips", "[synth]") {
  const auto motor = std::find_if(cueBank().begin(), cueBank().end(),
                                  [](const Cue& cue) { return groupOf(cue) == "motor"; });
  const auto graph = parse(std::string(motor->text));
  const auto runAt = [&](float load) {
    GraphPlayer player(graph, 1);
    player.setParameter(graph->findParameter("load").value_or(99), load);
    return pull(player, 3 * kSecond);
  };
  CHECK(levelDb(runAt(1)) > levelDb(runAt(0)) + 3);
  CHECK(peakOf(runAt(1)) < 0.95);
}

}  // namespace earshot::test::graphs
