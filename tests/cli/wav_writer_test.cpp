#include "earshot/wav_writer.hpp"

#include <array>
#include <cstring>

#include "support/catch.hpp"
#include "support/temp_folder.hpp"

using namespace earshot;
using namespace earshot::test;
namespace fs = std::filesystem;

namespace {

constexpr std::array kSamples{0.25F, -1.0F, 2.0F, 0.0F};

void writeSamples(const fs::path& path) {
  WavWriter wav(path, 44100, 2);
  wav.write(kSamples);
  wav.finish();
}

template <class T>
T readAt(const std::string& bytes, std::size_t offset) {
  T value{};
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

}  // namespace

TEST_CASE("A WAV holds its format, its sizes and the exact samples", "[wav]") {
  const TempFolder folder;
  writeSamples(folder.path() / "a.wav");
  const std::string bytes = bytesOf(folder.path() / "a.wav");
  const std::size_t data = bytes.find("data");
  REQUIRE(bytes.size() == data + 8 + sizeof kSamples);
  CHECK(readAt<std::uint32_t>(bytes, 4) == bytes.size() - 8);
  CHECK(readAt<std::uint16_t>(bytes, 22) == 2);
  CHECK(readAt<std::uint32_t>(bytes, 24) == 44100);
  CHECK(readAt<std::uint32_t>(bytes, data + 4) == sizeof kSamples);
  CHECK(readAt<std::array<float, 4>>(bytes, data + 8) == kSamples);
}

TEST_CASE("An unfinished WAV leaves the old file, and nothing else", "[wav]") {
  const TempFolder folder;
  const fs::path file = folder.write("a.wav", "old");
  WavWriter(file, 48000, 2).write(kSamples);
  CHECK(bytesOf(file) == "old");
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("A WAV cannot be written to a folder, or into a missing one", "[wav]") {
  const TempFolder folder;
  CHECK_THROWS(writeSamples(folder.path()));
  CHECK_THROWS(writeSamples(folder.path() / "missing" / "a.wav"));
}

#if defined(__linux__)
TEST_CASE("A WAV is written through a link, which stays", "[wav]") {
  const TempFolder folder;
  const fs::path link = folder.path() / "link.wav";
  fs::create_symlink("real.wav", link);
  writeSamples(link);
  CHECK(fs::is_symlink(link));
  CHECK(bytesOf(folder.path() / "real.wav").starts_with("RIFF"));
}

TEST_CASE("A WAV goes straight to a device, and a full one is an error", "[wav]") {
  writeSamples("/dev/null");
  CHECK(fs::is_character_file("/dev/null"));
  CHECK_THROWS(writeSamples("/dev/full"));
}
#endif
