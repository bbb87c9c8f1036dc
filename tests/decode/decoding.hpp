#pragma once

#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "decode/decoder.hpp"
#include "support/catch.hpp"
#include "support/measures.hpp"
#include "support/temp_folder.hpp"

namespace earshot::test {

[[nodiscard]] inline std::filesystem::path oddFile(std::string_view name) {
  return pathFromUtf8(EARSHOT_TEST_DATA) / "oddfiles" / "files" / pathFromUtf8(name);
}

[[nodiscard]] inline std::unique_ptr<Decoder> decoderOf(std::string bytes) {
  return openDecoder(openMemory(std::make_shared<const std::string>(std::move(bytes))));
}

[[nodiscard]] inline std::vector<float> readFrames(Decoder& decoder, std::size_t frames) {
  const auto channels = static_cast<std::size_t>(decoder.format().channels);
  std::vector<float> samples(frames * channels);
  samples.resize(decoder.read(samples) * channels);
  return samples;
}

[[nodiscard]] inline std::vector<float> readToEnd(Decoder& decoder,
                                                  std::size_t block_frames = 5000) {
  std::vector<float> samples;
  for (;;) {
    const std::vector<float> block = readFrames(decoder, block_frames);
    if (block.empty()) return samples;
    samples.insert(samples.end(), block.begin(), block.end());
  }
}

/// The text of the Error that `action` throws; empty if it throws none.
template <class Action>
[[nodiscard]] std::string errorFrom(const Action& action) {
  try {
    (void)action();
  } catch (const Error& error) {
    return error.what();
  }
  return {};
}

/// Why these bytes cannot be played to their end; empty if they can.
[[nodiscard]] inline std::string refusalOf(const std::string& bytes) {
  return errorFrom([&] { return readToEnd(*decoderOf(bytes)); });
}

[[nodiscard]] inline bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

[[nodiscard]] inline std::string dataFile(const char* name) {
  return bytesOf(pathFromUtf8(EARSHOT_TEST_DATA) / name);
}

/// Seeks all over the sound, past its end too, and compares with a straight read.
inline void checkSeeks(const std::string& bytes, int seeks) {
  const std::vector<float> straight = readToEnd(*decoderOf(bytes));
  const auto decoder = decoderOf(bytes);
  const auto channels = static_cast<std::size_t>(decoder->format().channels);
  const auto frames = static_cast<std::int64_t>(straight.size() / channels);
  Random random(7);
  for (int i = 0; i < seeks; ++i) {
    auto frame = static_cast<std::int64_t>(random.between(0, static_cast<double>(frames) * 1.05));
    if (i % 3 == 1) frame = frame / 64 * 64;  // Packets and pages end at such frames.
    if (i % 20 == 2) frame = frames - i / 20;
    CAPTURE(i, frame);
    decoder->seek(frame);
    frame = std::clamp<std::int64_t>(frame, 0, frames);
    REQUIRE(decoder->position() == frame);
    const Samples rest = Samples(straight).subspan(static_cast<std::size_t>(frame) * channels);
    const std::size_t wanted = i % 10 == 0 ? 20'000 : 700;
    const Samples expected = rest.first(std::min(rest.size(), wanted * channels));
    REQUIRE(largestDifference(readFrames(*decoder, wanted), expected) == 0);
  }
}

}  // namespace earshot::test
