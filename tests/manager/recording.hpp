#pragma once

#include <cstring>
#include <filesystem>

#include "support/rig.hpp"

namespace earshot::test {

/// Reads a file of interleaved float frames, raw or as a WAV.
inline Channels readChannels(const std::filesystem::path& path, std::size_t count) {
  const std::string bytes = bytesOf(path);
  const std::size_t start = bytes.starts_with("RIFF") ? bytes.find("data") + 8 : 0;
  std::vector<float> samples((bytes.size() - start) / sizeof(float));
  if (!samples.empty()) std::memcpy(samples.data(), &bytes[start], samples.size() * sizeof(float));
  return channelsOf(samples, count);
}

inline Stereo readRecording(const std::filesystem::path& path) {
  Channels channels = readChannels(path, 2);
  return {std::move(channels[0]), std::move(channels[1])};
}

}  // namespace earshot::test
