#include <algorithm>
#include <fstream>
#include <limits>
#include <sstream>

#include "decode/decoding.hpp"
#include "support/catch.hpp"
#include "support/measures.hpp"
#include "support/signals.hpp"

namespace earshot::test {
namespace {

/// Counts the bytes that are read, and throws once they are too many.
class RationedStream final : public std::istream {
 public:
  RationedStream(const std::string& bytes, std::streamsize ration)
      : std::istream(nullptr), buffer_(bytes, ration) {
    rdbuf(&buffer_);
  }

 private:
  struct Buffer final : std::stringbuf {
    Buffer(const std::string& bytes, std::streamsize ration)
        : std::stringbuf(bytes), left(ration) {}
    std::streamsize xsgetn(char* out, std::streamsize count) override {
      left -= count;
      if (left < 0) throw std::logic_error("the disk is gone");
      return std::stringbuf::xsgetn(out, count);
    }
    std::streamsize left;
  };
  Buffer buffer_;
};

TEST_CASE("a stream that fails at any point gives an Error", "[decode]") {
  const bool throws = GENERATE(false, true);
  for (const std::string& bytes : {asVorbis(noise(8)), asFile(noise(8))}) {
    for (const std::streamsize ration : {0, 20'000, 40'000, 60'000}) {
      auto stream = std::make_unique<RationedStream>(bytes, ration);
      if (throws) stream->exceptions(std::ios::badbit);
      CHECK(mentions(errorFrom([&] { return readToEnd(*openDecoder(std::move(stream))); }),
                     "cannot be read"));
    }
  }
}

TEST_CASE("a long Vorbis file opens and starts without being read whole", "[decode]") {
  const std::string bytes = asVorbis(noise(30));
  const auto ration = static_cast<std::streamsize>(bytes.size() * 3 / 4);
  const auto decoder = openDecoder(std::make_unique<RationedStream>(bytes, ration));
  CHECK(decoder->format().frames == 30 * kRateHz);
  CHECK(readFrames(*decoder, 1000).size() == 1000);
}

TEST_CASE("a file that is overwritten while it plays says so", "[decode]") {
  const TempFolder folder;
  const auto file = folder.write("music.ogg", asVorbis(noise(8)));
  const auto decoder = openDecoder(std::make_unique<std::ifstream>(file, std::ios::binary));
  REQUIRE(readFrames(*decoder, 1000).size() == 1000);
  folder.write("music.ogg", asVorbis(noise(9)));
  CHECK(mentions(errorFrom([&] { return readToEnd(*decoder); }), "changed while playing"));
}

TEST_CASE("a file that turns to zeros while it opens is refused", "[decode]") {
  struct Vanishing final : std::stringbuf {
    using std::stringbuf::stringbuf;
    std::streamsize xsgetn(char* out, std::streamsize count) override {
      const std::streamsize got = std::stringbuf::xsgetn(out, count);
      if (++reads > 1) std::fill_n(out, got, '\0');
      return got;
    }
    int reads = 0;
  } buffer(asVorbis(noise(8)));
  CHECK_THROWS_AS(openDecoder(std::make_unique<std::istream>(&buffer)), Error);
}

TEST_CASE("loop points come from Vorbis comments", "[decode]") {
  using Points = std::pair<std::int64_t, std::int64_t>;
  const auto loop_of = [](const std::string& bytes) {
    const LoopPoints loop = decoderOf(bytes)->format().loop;
    return Points(loop.start, loop.end);
  };
  const auto tagged = [](const std::vector<std::string>& tags) {
    return asVorbis(tone(440, 0.1), tags);
  };
  CHECK(loop_of(bytesOf(oddFile("loop_start_length.ogg"))) == Points(11025, 33075));
  CHECK(loop_of(bytesOf(oddFile("loop_start_end.ogg"))) == Points(11025, 33075));
  CHECK(loop_of(tagged({"loop_start= 10 ", "Loop_End=20"})) == Points(10, 20));
  CHECK(loop_of(tagged({"LOOPSTART=10"})) == Points(10, 0));
  CHECK(loop_of(tagged({"LOOPSTART=10", "LOOPLENGTH=9223372036854775807"})) == Points(10, 0));

  for (const char* bad : {"LOOPSTART=-5", "LOOPSTART=0:01.5", "LOOPSTART=4800", "LOOPSTART=300"}) {
    CAPTURE(bad);
    CHECK(loop_of(tagged({bad, "LOOPEND=200"})) == Points(0, 0));
    CHECK(mentions(decoderOf(tagged({bad, "LOOPEND=200"}))->warning(), "loop points"));
  }
}

#if EARSHOT_WITH_SNDFILE

TEST_CASE("a WAV that is overwritten at the same size says so", "[decode]") {
  const TempFolder folder;
  const auto file = folder.write("music.wav", asWav(noise(4)));
  const auto decoder = openDecoder(std::make_unique<std::ifstream>(file, std::ios::binary));
  REQUIRE(readFrames(*decoder, 10'000).size() == 10'000);
  folder.write("music.wav", asWav(noise(4, 0.25)));
  CHECK(mentions(errorFrom([&] { return readToEnd(*decoder); }), "changed while playing"));
}

TEST_CASE("loop points come from a WAV's smpl chunk", "[decode]") {
  const LoopPoints loop = decoderOf(bytesOf(oddFile("wav_smpl_loop.wav")))->format().loop;
  CHECK(loop.start == 2205);
  CHECK(loop.end == 8820);
}

TEST_CASE("harmful samples are made harmless, and peaks above 1 are kept", "[decode]") {
  using Limits = std::numeric_limits<float>;
  const Signal wild{{2.5F, Limits::quiet_NaN(), Limits::infinity(), -Limits::max(), 100}};
  CHECK(readToEnd(*decoderOf(asWav(wild))) == std::vector<float>{2.5F, 0, 0, -64, 64});
}

TEST_CASE("a file beyond a limit is refused with that limit", "[decode]") {
  const std::vector<float> samples(90);
  CHECK(mentions(refusalOf(asWav({samples, 9})), "9 channels; the limit is 8"));
  CHECK(mentions(refusalOf(asWav({samples, 1, 384'001})), "384000"));
  CHECK(mentions(refusalOf(asWav({samples, 1, 999})), "1000"));

  std::string flac = bytesOf(oddFile("real_flac.flac"));
  flac[22] = '\x7F';  // The top byte of its stated length.
  CHECK(mentions(refusalOf(flac), "180 minutes"));
}

TEST_CASE("a FLAC that states no length is counted", "[decode]") {
  std::string flac = bytesOf(oddFile("real_flac.flac"));
  flac.replace(22, 4, 4, '\0');
  const auto decoder = decoderOf(flac);
  CHECK(decoder->format().frames == 44100);
  CHECK(readToEnd(*decoder).size() == 44100);
}

TEST_CASE("a cut-off file of any format plays with a warning", "[decode]") {
  const std::string file =
      GENERATE("real_wav.wav", "real_flac.flac", "real_opus.opus", "real_mp3.mp3");
  CAPTURE(file);
  const std::string bytes = bytesOf(oddFile(file));
  const auto decoder = decoderOf(bytes.substr(0, bytes.size() - 100));
  CHECK_FALSE(readToEnd(*decoder).empty());
  CHECK(mentions(decoder->warning(), "cut off"));
}

#else

TEST_CASE("without libsndfile, a refusal says so", "[decode]") {
  CHECK(mentions(refusalOf(bytesOf(oddFile("real_wav.wav"))), "libsndfile"));
}

#endif

TEST_CASE("a Vorbis stream with an impossible codebook is refused, read or sought", "[decode]") {
  // Found by fuzzing: the second stream of chain_long.ogg, with its setup header damaged.
  const std::string bad = dataFile("bad_codebook.ogg");
  for (const std::string& bytes : {bad, bytesOf(oddFile("mono.ogg")) + bad}) {
    CHECK(mentions(refusalOf(bytes), "headers are damaged"));
    const auto decoder = decoderOf(bytes);
    CHECK(mentions(errorFrom([&] { decoder->seek(120000); }), "headers are damaged"));
  }
}

#if EARSHOT_WITH_SNDFILE
TEST_CASE("a variable-rate MP3 that states no length plays to its end", "[decode]") {
  // 0.1 s of noise and then 2 s of 440 Hz, through `lame -V4 -t`.
  const auto decoder = decoderOf(dataFile("vbr_without_header.mp3"));
  const std::vector<float> samples = readToEnd(*decoder);
  CHECK(std::ssize(samples) == decoder->format().frames);
  REQUIRE(samples.size() >= framesIn(2.1));
  CHECK(levelAt(between(samples, 1.9, 2.1), 440) == Approx(0.3).epsilon(0.05));
  CHECK(decoder->warning().empty());
}
#endif

}  // namespace
}  // namespace earshot::test
