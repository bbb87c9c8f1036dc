#pragma once

#include <cstring>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "support/rig.hpp"

namespace earshot::test {

/// Reads a file of interleaved float frames, raw or as a WAV.
inline Stereo readRecording(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  Stereo stereo;
  for (std::size_t at = bytes.starts_with("RIFF") ? bytes.find("data") + 8 : 0;
       at + 8 <= bytes.size(); at += 8) {
    std::memcpy(&stereo.left.emplace_back(), &bytes[at], sizeof(float));
    std::memcpy(&stereo.right.emplace_back(), &bytes[at + 4], sizeof(float));
  }
  return stereo;
}

}  // namespace earshot::test
