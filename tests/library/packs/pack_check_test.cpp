#include "earshot/pack_check.hpp"

#include <algorithm>

#include "library/packs/pack_fixture.hpp"
#include "support/catch.hpp"
#include "support/signals.hpp"

namespace earshot::test {
namespace {

using Status = CheckedFile::Status;

void expectProblem(const PackReport& report, const std::string& path, Status status,
                   std::string_view cause) {
  CAPTURE(path);
  const auto file = std::find_if(report.files.begin(), report.files.end(),
                                 [&](const CheckedFile& each) { return each.path == path; });
  REQUIRE(file != report.files.end());
  CHECK(file->status == status);
  REQUIRE(file->problems.size() == 1);
  CAPTURE(file->problems[0].cause);
  CHECK(mentions(file->problems[0].cause, cause));
  CHECK_FALSE(file->problems[0].cure.empty());
}

TEST_CASE("the check measures what really decodes", "[packs]") {
  const TempFolder folder;
  folder.write("sub/Jump.1.ogg", bytesOf(oddFile("granule_jump.ogg")));
  const PackReport report = checkPack(folder.path());
  REQUIRE(report.files.size() == 1);
  const CheckedFile& file = report.files[0];
  CHECK(file.path == "sub/Jump.1.ogg");
  CHECK(file.group == "jump");
  CHECK(file.status == Status::ok);
  CHECK(file.frames == 44100);
  CHECK(file.rate_hz == 44100);
  CHECK(file.channels == 1);
  CHECK(file.peak == Approx(0.25).margin(0.02));
}

TEST_CASE("the check finds the faults of the odd files, and counts as it goes", "[packs]") {
  std::vector<std::size_t> left;
  const PackReport report = checkPack(
      oddFile(""), [&](std::size_t done, std::size_t total) { left.push_back(total - done); });
  CHECK(left.size() == report.files.size());
  CHECK(std::is_sorted(left.rbegin(), left.rend()));
  CHECK(left.back() == 0);
  expectProblem(report, "lfs_pointer.ogg", Status::error, "Git LFS");
  expectProblem(report, "truncated.ogg", Status::warning, "cut off");
  expectProblem(report, "missing_page.ogg", Status::warning, "missing");
  expectProblem(report, "silent.ogg", Status::warning, "silent");
  expectProblem(report, "peak_above_one.ogg", Status::warning, "clipping");
  expectProblem(report, "leading_silence.ogg", Status::warning, "leading silence");
}

TEST_CASE("the check finds mistakes in names, settings and graphs", "[packs]") {
  const TempFolder folder;
  for (const char* file : {"a/dig.ogg", "b/DIG.ogg", "music.ogg"}) folder.write(file, someSound());
  folder.write("pack.toml", "[music]\nloop_start = 4410\n[nothing]\ngain = 2");
  folder.write("b/pack.toml", "");
  folder.write("hum.graph.toml", "\n\nnot toml");
  const PackReport report = checkPack(folder.path());
  expectProblem(report, "b/DIG.ogg", Status::warning, "same name as a/dig.ogg");
  expectProblem(report, "pack.toml", Status::warning, "line 3");
  expectProblem(report, "b/pack.toml", Status::warning, "ignored");
  expectProblem(report, "music.ogg", Status::warning, "loop_start");
  expectProblem(report, "hum.graph.toml", Status::error, "line 3");
  CHECK(mentions(checkPack(folder.path() / "none").failure, "does not exist"));
}

#if EARSHOT_WITH_SNDFILE
TEST_CASE("the check tells flat tops from a tone at full scale", "[packs]") {
  Signal clipped = tone(100, 0.1, 2);
  for (float& sample : clipped.samples) sample = std::clamp(sample, -1.0F, 1.0F);
  const TempFolder folder;
  folder.write("clean.wav", asWav(tone(100, 0.1, 1)));
  folder.write("clipped.wav", asWav(clipped));
  const PackReport report = checkPack(folder.path());
  CHECK(report.files.at(0).status == Status::ok);
  expectProblem(report, "clipped.wav", Status::warning, "cut flat");
}
#endif

TEST_CASE("the check names files that were meant to play but will not", "[packs]") {
  const TempFolder pack;
  const Names suspect{"a/drip.M4A",    "door .ogg",    "pack.toml.txt",
                      "river.wav.ogg", "step (1).ogg", "wind.toml"};
  for (const std::string& name : suspect) pack.write(name, someSound());
  for (const char* name : {"bell (big).ogg", "dr.who.ogg", "credits.txt"})
    pack.write(name, someSound());
  Names warned;
  for (const CheckedFile& file : checkPack(pack.path()).files) {
    if (file.status == CheckedFile::Status::warning) warned.push_back(file.path);
  }
  CHECK(warned == suspect);
}

}  // namespace
}  // namespace earshot::test
