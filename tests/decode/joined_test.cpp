#include <cstring>

#include "decode/decoding.hpp"
#include "decode/ogg_pages.hpp"
#include "decode/vorbis_codec.hpp"
#include "support/signals.hpp"

namespace earshot::test {
namespace {

ByteStream streamOf(const std::string& bytes) {
  return ByteStream(openMemory(std::make_shared<const std::string>(bytes)));
}

std::string withSerial(const std::string& ogg, unsigned serial) {
  ByteStream bytes = streamOf(ogg);
  std::string result;
  for (OggPages pages(bytes); ogg_page* page = pages.next();) {
    std::memcpy(page->header + 14, &serial, 4);
    ogg_page_checksum_set(page);
    result.append(page->header, page->header + page->header_len).append(bodyOf(*page));
  }
  return result;
}

/// Joined, the files must give exactly what each gives alone. Returns the warning.
std::string checkJoined(const std::vector<std::string>& files) {
  std::string joined;
  std::vector<float> expected;
  for (const std::string& file : files) {
    joined += file;
    if (!refusalOf(file).empty()) continue;
    const std::vector<float> samples = readToEnd(*decoderOf(file));
    expected.insert(expected.end(), samples.begin(), samples.end());
  }
  const auto decoder = decoderOf(joined);
  CHECK(decoder->format().frames == std::ssize(expected));
  CHECK(largestDifference(readToEnd(*decoder), expected) == 0);
  checkSeeks(joined, 30);
  return decoder->warning();
}

TEST_CASE("a chain of Vorbis files plays them all, and jumps among them", "[decode]") {
  const std::vector<std::string> files{withSerial(asVorbis(noise(2)), 1),
                                       withSerial(asVorbis(noise(5, 0.3, 2)), 2),
                                       withSerial(asVorbis(noise(1, 0.1, 3)), 3)};
  CHECK(checkJoined(files).empty());
  const auto decoder = decoderOf(files[0] + files[1] + files[2]);
  decoder->seek(6 * kRateHz);
  CHECK(decoder->trustsJumps());
}

TEST_CASE("the seams of a long chain are found though serial numbers repeat", "[decode]") {
  const std::string brief = asVorbis(noise(0.5));
  const std::string lengthy = asVorbis(noise(12, 0.3, 2));
  CHECK(checkJoined({lengthy, withSerial(brief, 99), lengthy}).empty());
  CHECK(checkJoined({brief, lengthy}).empty());
  CHECK(checkJoined({lengthy, brief}).empty());
  CHECK(checkJoined({lengthy, brief + std::string(66'000, ' ')}).empty());
}

// Under a leak checker, this also shows that giving up on a part loses no memory.
TEST_CASE("a damaged part of a chain is left out, with a warning", "[decode]") {
  const std::string good = asVorbis(noise(1));
  const std::string bad = withSerial(good, 3).substr(0, 2000);
  CHECK(mentions(checkJoined({withSerial(good, 1), withSerial(good, 2), bad, withSerial(good, 4)}),
                 "left out"));
  CHECK(mentions(refusalOf(bad + good), "headers are cut off"));
}

// Found by fuzzing: a page within another page escapes the splitting.
TEST_CASE("libvorbisfile never sees a second stream, of which it could leak the headers",
          "[decode]") {
  const std::string part = asVorbis(noise(0.5));
  const std::string chain = withSerial(part, 1) + withSerial(part, 2);
  for (const std::string& bytes : {chain, chain + withSerial(part, 3).substr(0, 2000)})
    CHECK(mentions(errorFrom([&] { return openVorbis(streamOf(bytes)); }), "damaged"));
}

TEST_CASE("files joined under one serial number never play in the wrong format", "[decode]") {
  const double seconds = GENERATE(0.5, 15);
  Signal slower = noise(seconds);
  slower.rate_hz = 22050;
  CHECK(mentions(refusalOf(asVorbis(noise(seconds)) + asVorbis(slower)), "chain"));
}

TEST_CASE("a chain may have 256 parts, and no more", "[decode]") {
  const std::string part = bytesOf(oddFile("few_samples.ogg"));
  std::string chain;
  for (unsigned serial = 1; serial <= 256; ++serial) chain += withSerial(part, serial);
  CHECK(refusalOf(chain).empty());
  CHECK(mentions(refusalOf(chain + withSerial(part, 257)), "limit of 256"));
}

#if EARSHOT_WITH_SNDFILE
TEST_CASE("a chain of Opus files plays them all, with Vorbis between them too", "[decode]") {
  const std::string opus = bytesOf(oddFile("real_opus.opus"));
  CHECK(checkJoined({opus, opus, opus}).empty());
  CHECK(checkJoined({opus, bytesOf(oddFile("rate_48000.ogg")), opus}).empty());
}

TEST_CASE("each stream of an Opus chain has its own length, even one that is cut off", "[decode]") {
  // 2 s and 0.1 s of a tone, through `opusenc --serial 5 --bitrate 8`.
  const std::string chain = dataFile("long_then_short.opus");
  CHECK(readToEnd(*decoderOf(chain)).size() == framesIn(2.1));

  const std::size_t second = chain.rfind("OpusHead") - 28;
  const auto decoder = decoderOf(chain.substr(0, second - 10) + chain);
  CHECK(readToEnd(*decoder).size() > framesIn(3));
  CHECK(mentions(decoder->warning(), "cut off"));
}

// Found by fuzzing.
TEST_CASE("libsndfile never sees Vorbis, though it follows a damaged Opus header", "[decode]") {
  const std::string header = bytesOf(oddFile("real_opus.opus")).substr(0, 40);
  CHECK(mentions(refusalOf(header + asVorbis(noise(0.5))), "is Opus, but cut off"));
}

TEST_CASE("a chain of Opus files that changes its channels is refused", "[decode]") {
  // 0.1 s of silence in stereo, through `opusenc`.
  const std::string chain = bytesOf(oddFile("real_opus.opus")) + dataFile("stereo.opus");
  CHECK(mentions(refusalOf(chain), "changes its"));
}

TEST_CASE("MP3s that were joined end to end all play, whatever tags lie between", "[decode]") {
  using namespace std::string_literals;
  const std::string mp3 = bytesOf(oddFile("real_mp3.mp3"));
  const std::string id3v2 = "ID3\3\0\0\0\0\1\0"s + std::string(128, '\0');
  const std::string id3v1 = "TAG" + std::string(125, ' ');
  const std::string ape_frame = "APETAGEX\xD0\7\0\0\x20\0\0\0"s + std::string(16, '\0');
  CHECK(checkJoined({mp3, mp3, mp3}).empty());
  CHECK(
      checkJoined({id3v2 + mp3 + id3v1, id3v2 + mp3 + ape_frame + ape_frame + id3v1, mp3}).empty());
  CHECK(checkJoined({mp3, bytesOf(oddFile("mp3_no_gapless.mp3"))}).empty());
}

TEST_CASE("an MP3 that goes on past its stated end with no clean seam says so", "[decode]") {
  const std::string mp3 = bytesOf(oddFile("real_mp3.mp3"));
  const std::string ape_footer = std::string("APETAGEX\xD0\7\0\0\x20", 13) + std::string(19, '\0');
  const auto decoder = decoderOf(mp3 + "junk" + mp3 + ape_footer);
  CHECK_FALSE(readToEnd(*decoder).empty());
  CHECK(mentions(decoder->warning(), "stops early"));
}
#endif

}  // namespace
}  // namespace earshot::test
