#include "decode/loop_tags.hpp"

#include "decode/decoding.hpp"
#include "decode/ogg_pages.hpp"
#include "support/catch.hpp"

namespace earshot::test {
namespace {

/// A length or a count below 256.
std::string word(std::size_t number) { return static_cast<char>(number) + std::string(3, '\0'); }

std::string commentBlock() {
  return word(2) + "me" + word(2) + word(13) + "LOOPSTART=100" + word(13) + "LOOPLENGTH=50";
}

ByteStream streamOf(std::string bytes) {
  return ByteStream(openMemory(std::make_shared<const std::string>(std::move(bytes))));
}

/// An Ogg page of one packet of under 255 bytes.
std::string oggPage(std::string packet) {
  std::string header = "OggS" + std::string(22, '\0') + '\1' + static_cast<char>(packet.size());
  ogg_page page{reinterpret_cast<unsigned char*>(header.data()), static_cast<long>(header.size()),
                reinterpret_cast<unsigned char*>(packet.data()), static_cast<long>(packet.size())};
  ogg_page_checksum_set(&page);
  return header + packet;
}

TEST_CASE("loop points come from a FLAC's comments", "[decode]") {
  const std::string padding{1, 0, 0, 2, 0, 0};
  const std::string header{'\x84', 0, 0, static_cast<char>(commentBlock().size())};
  ByteStream bytes = streamOf("fLaC" + padding + header + commentBlock());
  CHECK(loopOfFlac(bytes).start == 100);
  CHECK(loopOfFlac(bytes).end == 150);
}

TEST_CASE("loop points come from an Opus file's comments, however they are cut", "[decode]") {
  const std::string block = commentBlock();
  for (std::size_t size = 0; size <= block.size(); ++size) {
    ByteStream bytes = streamOf(oggPage("OpusHead") + oggPage("OpusTags" + block.substr(0, size)));
    CHECK((loopOfOpus(bytes).end == 150) == (size == block.size()));
  }
}

}  // namespace
}  // namespace earshot::test
