#include "decode/loop_tags.hpp"
#include "fuzz/input.hpp"

// The input is a block of comments, as FLAC and Opus hold it, and also a whole file of either kind.
void fuzz(std::string_view input) {
  using namespace earshot;
  const std::string last_comment_block = "fLaC\x84\xff\xff\xff";
  for (const std::string& file : {std::string(input), last_comment_block + std::string(input)}) {
    ByteStream bytes(openMemory(std::make_shared<const std::string>(file)));
    for (const LoopPoints loop : {loopOfFlac(bytes), loopOfOpus(bytes)}) {
      require(loop.start >= -1 && loop.start <= kMaxSoundFrames);
      require(loop.end >= 0 && loop.end <= 2 * kMaxSoundFrames);
    }
  }
}
