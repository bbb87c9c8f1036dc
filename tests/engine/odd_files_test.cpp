#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "support/rig.hpp"

namespace earshot::test {
namespace {

const std::filesystem::path& oddFolder() {
  static const std::filesystem::path folder = pathFromUtf8(EARSHOT_TEST_DATA "/oddfiles");
  return folder;
}

struct OddFile {
  std::string name;
  std::string outcome;
  double seconds = 0;
  double tone_hz = 0;

  [[nodiscard]] bool mentions(const char* text) const {
    return name.find(text) != std::string::npos;
  }
};

std::vector<OddFile> oddFiles() {
  std::istringstream table(bytesOf(oddFolder() / "expected.tsv"));
  std::vector<OddFile> files;
  std::string line;
  std::getline(table, line);  // The headings.
  while (std::getline(table, line)) {
    std::istringstream row(line);
    OddFile& file = files.emplace_back();
    std::getline(row, file.name, '\t') >> file.outcome >> file.seconds >> file.tone_hz;
  }
  return files;
}

bool isVorbis(const std::string& bytes) { return bytes.find("\x01vorbis") != std::string::npos; }

void checkRefusal(Rig& rig, SoundHandle sound, const Stereo& out, const OddFile& file) {
  CHECK(rig.fateOf(sound) == "cannot_decode");
  CHECK(peak(out.left) == 0);
  CHECK(rig.messagesWith(file.name) == 1);
}

void checkPlayback(Rig& rig, SoundHandle sound, const Stereo& out, const OddFile& file) {
  REQUIRE(rig.fateOf(sound) == "finished");
  // Padding and a seam add a block of frames; a lost page takes some away.
  const bool is_padded = file.mentions("adpcm") || file.mentions("same_serial");
  const double slack = file.mentions("missing_page") ? 0.15 : is_padded ? 0.03 : 0.006;
  CHECK(rig.endOf(sound)->seconds == Approx(file.seconds).margin(slack + kTickSeconds));
  if (file.outcome == "plays") CHECK(rig.log().empty());
  if (file.outcome == "plays-with-warning") CHECK(rig.messagesWith(file.name) == 1);
  if (file.tone_hz == 0) return;

  const Samples late = between(out.left, 0.7 * file.seconds, 0.9 * file.seconds);
  const double level = levelAt(late, file.tone_hz);
  CHECK(level > 0.02);
  CHECK(level > 10 * levelAt(late, 1.06 * file.tone_hz));
  if (file.mentions("peak_above_one")) CHECK(level > 1.3);
  if (!file.mentions("no_gapless")) {
    CHECK(secondsUntilSilent(out.left, 0.005) == Approx(file.seconds).margin(slack));
  }
}

TEST_CASE("Every odd file plays or is refused as expected", "[oddfiles]") {
  FOR_EACH_ROUTE();
  const bool from_memory = GENERATE(false, true);
  const std::vector<OddFile> files = oddFiles();
  REQUIRE(files.size() >= 80);
  for (const OddFile& file : files) {
    CAPTURE(from_memory, file.name);
    const std::filesystem::path path = oddFolder() / "files" / pathFromUtf8(file.name);
    REQUIRE(std::filesystem::exists(path));
    const std::string bytes = bytesOf(path);
    Rig rig(route);
    if (from_memory) {
      rig.sound.loadSoundData(file.name, bytes);
    } else {
      rig.sound.loadSoundFile(file.name, path);
    }
    const SoundHandle sound = rig.sound.playSound(file.name);
    const Stereo out = rig.render(file.seconds + 0.1);
    CAPTURE(rig.log());
    const bool readable = EARSHOT_WITH_SNDFILE != 0 || isVorbis(bytes);
    const bool declined = file.outcome == "plays-or-refused" && rig.fateOf(sound) != "finished";
    if (!readable || declined || !file.outcome.starts_with("plays")) {
      checkRefusal(rig, sound, out, file);
    } else {
      checkPlayback(rig, sound, out, file);
    }
  }
}

TEST_CASE("The odd files make a pack, without their clutter", "[oddfiles]") {
  Rig rig(Route::mixer);
  REQUIRE(rig.sound.addSoundPack(oddFolder() / "files"));
  const auto fate = [&](const char* name) {
    const SoundHandle sound = rig.sound.playSound({.name = name, .pitch = 16});
    rig.render(0.12);
    return rig.fateOf(sound);
  };
  for (const char* name :
       {"upper", "name with spaces", "grüße_音", "dr.who_theme", "step", "mono"}) {
    CHECK(fate(name) == "finished");
  }
  CHECK(rig.log().empty());
  for (const char* name : {"._mono", "credits", "dr"}) CHECK(fate(name) == "not_found");
}

TEST_CASE("Loop points from other tools' files loop without a seam", "[oddfiles]") {
  FOR_EACH_ROUTE();
  const std::string name =
      GENERATE("loop_start_length.ogg", "loop_start_end.ogg", "wav_smpl_loop.wav");
  const bool is_wav = name.ends_with(".wav");
  if (is_wav && EARSHOT_WITH_SNDFILE == 0) {
    WARN(name << " needs libsndfile");  // SKIP_IF would hide a failure of the other files.
    return;
  }
  CAPTURE(name);
  Rig rig(route);
  rig.sound.loadSoundFile("loop", oddFolder() / "files" / name);
  const SoundHandle loop = rig.sound.playSound({.name = "loop", .loop = true});
  const Stereo out = rig.render(3.125);
  CHECK(largestStep(after(out.left, 0.1)) < clickLimit(440, peak(out.left)));
  CHECK(rig.sound.soundInfo(loop).position_seconds == Approx(is_wav ? 0.125 : 0.625).margin(0.02));
}

}  // namespace
}  // namespace earshot::test
