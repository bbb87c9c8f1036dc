#include "base/random.hpp"
#include "library/packs/pack_fixture.hpp"
#include "support/catch.hpp"

namespace earshot::test {
namespace {

constexpr std::string_view kEverySetting = R"(version = 1
[Step]
gain = 2
random_gain = [0.5, 1]
random_pitch = [0.75, 1.5]
weights = { "step.1" = 3, 2 = 0 }
bus = "UI"
priority = -4
attenuation = { model = "linear", reference = 1, max = 20, rolloff = 2, cutoff = false }
max_instances = 5
when_full = "refuse"
min_interval = 0.25
loop_start = 0.5
loop_end = 1.5
)";

std::shared_ptr<const DiskPack> packWith(std::string_view settings) {
  const TempFolder folder;
  for (const char* file : {"step.1.ogg", "step.2.ogg", "step.3.ogg", "dr.who.ogg"})
    folder.write(file, "");
  folder.write("Pack.toml", settings);
  return loadPack(folder.path());
}

std::vector<float> weightsOf(const Pack& pack) {
  std::vector<float> weights;
  for (const PackMember& member : groupOf(pack, "step").members) weights.push_back(member.weight);
  return weights;
}

TEST_CASE("pack.toml sets everything about a group", "[packs]") {
  const auto pack = packWith(kEverySetting);
  CHECK(pack->warnings().empty());
  const GroupSettings settings = groupOf(*pack, "step").settings;
  CHECK(settings.gain == 2);
  CHECK(settings.random_gain.low == 0.5F);
  CHECK(settings.random_pitch.high == 1.5F);
  CHECK(settings.bus == "ui");
  CHECK(settings.priority == -4);
  CHECK(settings.attenuation == Attenuation{Attenuation::Model::linear, 1, 20, 2, false});
  CHECK(settings.limit.max_instances == 5);
  CHECK(settings.limit.when_full == GroupLimit::WhenFull::refuse);
  CHECK(settings.limit.min_interval_seconds == 0.25);
  CHECK(settings.loop_start_seconds == 0.5);
  CHECK(settings.loop_end_seconds == 1.5);
  CHECK(weightsOf(*pack) == std::vector<float>{3, 0, 1});
  CHECK(groupOf(*pack, "dr.who").settings.gain == 1);
}

TEST_CASE("names with dots need no quotes in pack.toml", "[packs]") {
  const auto pack = packWith("[dr.who]\ngain = 3\n[step.weights]\nstep.2 = 5\nstep.3.ogg = 6");
  CHECK(pack->warnings().empty());
  CHECK(groupOf(*pack, "dr.who").settings.gain == 3);
  CHECK(weightsOf(*pack) == std::vector<float>{1, 5, 6});
}

TEST_CASE("a mistake in pack.toml names its line and key, and spoils only that key", "[packs]") {
  const std::string line = GENERATE(
      "gain = -1", "gain = nan", "gain = \"0.5\"", "gian = 1", "random_pitch = [2, 1]",
      "random_pitch = [0, 1]", "random_gain = 0.5", "max_instances = 1.5", "when_full = \"drop\"",
      "attenuation = { max = 2 }", "weights = { 7 = 1 }", "weights = [1, 2, 3]",
      "weights = { 1 = 0, 2 = 0, 3 = 0 }", "loop_end = 1\nloop_start = 2");
  const auto pack = packWith("[step]\nbus = \"ui\"\n" + line + "\npriority = 7");
  CAPTURE(line);
  REQUIRE(pack->warnings().size() == 1);
  CHECK(pack->warnings()[0].path == "Pack.toml");
  CHECK(
      pack->warnings()[0].cause.starts_with("line 3: " + inQuotes(line.substr(0, line.find(' ')))));
  const GroupSettings settings = groupOf(*pack, "step").settings;
  CHECK(settings.bus == "ui");
  CHECK(settings.priority == 7);
  CHECK(settings.gain == 1);
  CHECK(weightsOf(*pack) == std::vector<float>{1, 1, 1});
}

TEST_CASE("a pack still plays when its pack.toml is of no use", "[packs]") {
  const auto [settings, cause] = GENERATE(table<std::string, std::string>({
      {"[step]\ngain = 0,5", "line 2"},
      {"[stpe]\ngain = 2", "no such group"},
      {"gain = 2", "under a group's heading"},
      {"version = 2", "must be 1"},
      {std::string(kMaxSettingsBytes + 1, '#'), "limit of 1024 kB"},
  }));
  const auto pack = packWith(settings);
  REQUIRE(pack->warnings().size() == 1);
  CHECK(mentions(pack->warnings()[0].cause, cause));
  CHECK(membersOf(*pack, "step").size() == 3);
  CHECK_FALSE(pack->find("stpe"));
}

TEST_CASE("a mistyped pack.toml never gives an invalid setting", "[packs]") {
  constexpr std::string_view kTypos = "-09.e\"[]{},=\n ";
  Random random(3);
  for (int trial = 0; trial < 300; ++trial) {
    std::string text(kEverySetting);
    text[random.bits() % text.size()] = kTypos[random.bits() % kTypos.size()];
    CAPTURE(text);
    const GroupSettings settings = groupOf(*packWith(text), "step").settings;
    REQUIRE(settings.gain >= 0);
    REQUIRE(settings.random_pitch.low > 0);
    REQUIRE(settings.random_pitch.low <= settings.random_pitch.high);
    REQUIRE(settings.attenuation.reference < settings.attenuation.max);
    REQUIRE(settings.limit.max_instances >= 0);
  }
}

}  // namespace
}  // namespace earshot::test
