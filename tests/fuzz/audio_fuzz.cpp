#include <string>
#include <vector>

#include "earshot/offline_sound_manager.hpp"
#include "fuzz/input.hpp"

#include <ogg/ogg.h>

namespace {

/// Without this, libogg would drop each page that the fuzzer has touched.
void mendOggChecksums(std::string& file) {
  constexpr std::size_t kFixedBytes = 27;
  auto* bytes = reinterpret_cast<unsigned char*>(file.data());
  for (auto at = file.find("OggS"); at != std::string::npos; at = file.find("OggS", at + 1)) {
    if (at + kFixedBytes > file.size()) return;
    const std::size_t header = kFixedBytes + bytes[at + kFixedBytes - 1];
    if (at + header > file.size()) return;
    std::size_t body = 0;
    for (std::size_t i = kFixedBytes; i < header; ++i) body += bytes[at + i];
    if (at + header + body > file.size()) return;
    ogg_page page{bytes + at, static_cast<long>(header), bytes + at + header,
                  static_cast<long>(body)};
    ogg_page_checksum_set(&page);
  }
}

}  // namespace

// The whole way of a stranger's file: its format, its loop tags, seeking, and the mixer.
void fuzz(std::string_view input) {
  std::string file(input);
  mendOggChecksums(file);
  earshot::OfflineSoundManager sound(
      earshot::RendererKind::mixer,
      {.sources = 0, .crowd = 2, .rate_hz = 8000, .log = [](std::string_view) {}});
  sound.loadSoundData("file", std::move(file));
  sound.playSound({.name = "file", .pitch = 4, .loop = true});
  sound.playSoundAt({.name = "file", .start_time = -0.05}, {1, 0, 0});
  std::vector<float> stereo(2400);
  sound.render(stereo);
  requireWithin(stereo, 1);
}
