#include <algorithm>
#include <fstream>
#include <map>

#include "base/random.hpp"
#include "decode/decoding.hpp"
#include "support/catch.hpp"
#include "support/measures.hpp"

namespace earshot::test {
namespace {

struct Row {
  std::string file;
  std::string outcome;
  double seconds = 0;
  double tone_hz = 0;
};

bool needsSndfile(const std::string& file) {
  return file.starts_with("wav_") || file.starts_with("real_") || file.starts_with("mp3_") ||
         file.starts_with("opus_") || file.starts_with("flac_");
}

std::vector<Row> rowsWhere(std::string_view outcome_prefix) {
  std::ifstream table(oddFile("").parent_path().parent_path() / "expected.tsv");
  std::vector<Row> rows;
  std::string rest;
  std::getline(table, rest);
  for (Row row; std::getline(table, row.file, '\t'); std::getline(table, rest)) {
    table >> row.outcome >> row.seconds >> row.tone_hz;
    const bool is_built = EARSHOT_WITH_SNDFILE != 0 || !needsSndfile(row.file);
    if (is_built && row.outcome.starts_with(outcome_prefix)) rows.push_back(row);
  }
  REQUIRE_FALSE(rows.empty());
  return rows;
}

std::vector<float> channelOf(const std::vector<float>& samples, int channel, int channels) {
  std::vector<float> one;
  for (auto i = static_cast<std::size_t>(channel); i < samples.size();
       i += static_cast<std::size_t>(channels)) {
    one.push_back(samples[i]);
  }
  return one;
}

double lengthToleranceSeconds(const Row& row) {
  if (row.file == "missing_page.ogg") return 0.15;
  if (mentions(row.file, "adpcm")) return 0.025;
  return 1e-6;
}

void checkTone(const Row& row, const std::vector<float>& samples, const SoundFormat& format) {
  const std::vector<float> left = channelOf(samples, 0, format.channels);
  // One stretch from each half, clear of the silence, seams and holes that some files have.
  for (const double start : {0.1, 0.7}) {
    if (row.tone_hz == 0 || (start < 0.5 && row.file == "leading_silence.ogg")) continue;
    const auto first = static_cast<std::size_t>(start * static_cast<double>(left.size()));
    const Samples stretch = Samples(left).subspan(first, left.size() / 5);
    const double amplitude = row.file == "peak_above_one.ogg" ? 2 : 0.25;
    CHECK(levelAt(stretch, row.tone_hz, format.rate_hz) == Approx(amplitude).epsilon(0.1));
  }
}

TEST_CASE("every playable odd file decodes alike from a path and from memory", "[decode]") {
  for (const Row& row : rowsWhere("plays")) {
    CAPTURE(row.file);
    const std::string bytes = bytesOf(oddFile(row.file));
    if (row.outcome == "plays-or-refused" && !refusalOf(bytes).empty()) {
      CHECK(mentions(refusalOf(bytes), row.file.starts_with("chain") ? "chain" : "header"));
      CHECK_FALSE(errorFrom([&] { return decoderOf(bytes); }).empty());
      continue;
    }
    const auto decoder =
        openDecoder(std::make_unique<std::ifstream>(oddFile(row.file), std::ios::binary));
    const std::vector<float> samples = readToEnd(*decoder, 1'000'000);
    CHECK(largestDifference(samples, readToEnd(*decoderOf(bytes), 333)) == 0);

    const double seconds = static_cast<double>(decoder->position()) / decoder->format().rate_hz;
    CHECK(seconds == Approx(row.seconds).margin(lengthToleranceSeconds(row)));
    CHECK(decoder->warning().empty() == (row.outcome == "plays" || row.file.starts_with("chain")));
    checkTone(row, samples, decoder->format());
  }
}

TEST_CASE("every unplayable odd file is refused at once with its real cause", "[decode]") {
  const std::map<std::string, std::string> causes{{"oggflac_inside.ogg", "FLAC in an Ogg"},
                                                  {"aac_inside.ogg", "AAC"},
                                                  {"empty.ogg", "empty"},
                                                  {"header_only.ogg", "no audio"},
                                                  {"header_cut.ogg", "cut off"},
                                                  {"zero_frames.ogg", "no audio"},
                                                  {"text.ogg", "web page"},
                                                  {"lfs_pointer.ogg", "Git LFS"}};
  for (const Row& row : rowsWhere("refused")) {
    const std::string cause = errorFrom([&] { return decoderOf(bytesOf(oddFile(row.file))); });
    CAPTURE(row.file, cause);
    CHECK(mentions(cause, causes.at(row.file)));
    CHECK(cause == errorFrom([&] {
            return openDecoder(
                std::make_unique<std::ifstream>(oddFile(row.file), std::ios::binary));
          }));
  }
}

TEST_CASE("a seek and a read equal a straight read in every odd file", "[decode]") {
  for (const Row& row : rowsWhere("plays")) {
    DYNAMIC_SECTION(printable(row.file)) {
      const std::string bytes = bytesOf(oddFile(row.file));
      if (refusalOf(bytes).empty()) checkSeeks(bytes, 60);
    }
  }
}

TEST_CASE("a seek and a read equal a straight read across many Ogg pages", "[decode]") {
  checkSeeks(asVorbis(stereoOf(noise(4), tone(300, 4))), 300);
}

TEST_CASE("surround is mixed down with each speaker on its side", "[decode]") {
  const std::string file = GENERATE("quad.ogg", "surround51.ogg", "wav_surround51.wav");
  if (needsSndfile(file) && EARSHOT_WITH_SNDFILE == 0) {
    WARN(file << " needs libsndfile");  // SKIP_IF would hide a failure of the other files.
    return;
  }
  CAPTURE(file);
  const auto decoder = decoderOf(bytesOf(oddFile(file)));
  REQUIRE(decoder->format().channels == 2);
  const std::vector<float> samples = readToEnd(*decoder);
  const auto level = [&](int channel, double hz) {
    return levelAt(channelOf(samples, channel, 2), hz, decoder->format().rate_hz);
  };
  const double centre = file == "quad.ogg" ? 0 : 0.177;
  const std::map<double, std::pair<double, double>> left_and_right{
      {440, {0.25, 0}},  {550, {0, 0.25}},  {660, {centre, centre}},
      {770, {0.177, 0}}, {880, {0, 0.177}}, {60, {0, 0}}};
  for (const auto& [hz, expected] : left_and_right) {
    CAPTURE(hz);
    CHECK(level(0, hz) == Approx(expected.first).margin(0.025));
    CHECK(level(1, hz) == Approx(expected.second).margin(0.025));
  }
}

TEST_CASE("an odd file that is cut or corrupted plays finite samples or is refused", "[decode]") {
  Random random(11);
  for (const Row& row : rowsWhere("plays")) {
    if (mentions(row.file, "mp3")) continue;  // Its library reports damage on stderr.
    const std::string whole = bytesOf(oddFile(row.file));
    for (int trial = 0; trial < 6; ++trial) {
      CAPTURE(row.file, trial);
      std::string bytes = whole;
      const std::size_t place = random.bits() % (trial < 2 ? 64 : bytes.size());
      bytes[place] = static_cast<char>(random.bits());
      if (trial % 2 == 1) bytes.resize(place);
      (void)errorFrom([&] {
        const auto decoder = decoderOf(bytes);
        decoder->seek(decoder->format().frames / 2);
        CHECK(peak(readToEnd(*decoder)) <= 64);
      });
    }
  }
}

}  // namespace
}  // namespace earshot::test
