#include "cli/command_runner.hpp"

#include <nlohmann/json.hpp>

using namespace earshot;
using namespace earshot::test;

TEST_CASE("Check reports each file, and fails if one cannot be played", "[cli]") {
  const TempFolder folder;
  const std::string pack = toUtf8(folder.path());
  folder.write("beep.ogg", asVorbis(tone(440, 0.5)));
  CHECK(runEarshot({"check", pack}).status == 0);

  folder.write("broken.ogg", "no audio");
  const CommandResult table = runEarshot({"check", pack});
  CHECK(table.status == 1);
  CHECK(table.out.ends_with(
      "2 sounds in 2 groups: 1 ok, 1 cannot be played, 0 files with warnings.\n"));

  const auto files = nlohmann::json::parse(runEarshot({"check", pack, "--json"}).out)["files"];
  REQUIRE(files.size() == 2);
  CHECK(files[0]["group"] == "beep");
  CHECK(files[0]["frames"] == 24000);
  CHECK(files[1]["status"] == "error");
}

TEST_CASE("Check says when a pack is empty or missing", "[cli]") {
  const TempFolder folder;
  CHECK(runEarshot({"check", toUtf8(folder.path())}).says(": holds no sounds"));
  const CommandResult missing = runEarshot({"check", toUtf8(folder.path() / "absent")});
  CHECK(missing.status == 1);
  CHECK(missing.says("absent: "));
}
