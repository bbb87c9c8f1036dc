#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>

#include "earshot/export.h"

namespace earshot {

/// Writes a 32-bit float WAV as it goes. Four, six and eight channels are marked as quad, 5.1
/// and 7.1. A file already at the path survives until `finish` succeeds. One thread at a time;
/// failures throw `std::runtime_error`, naming the file.
class EARSHOT_API WavWriter {
 public:
  /// The most sample bytes that a WAV can hold.
  static constexpr std::uint64_t kMaxBytes = 0xFFFFFF00;

  WavWriter(const std::filesystem::path& path, int rate_hz, int channels);
  WavWriter(const WavWriter&) = delete;
  WavWriter& operator=(const WavWriter&) = delete;
  /// Discards an unfinished file.
  ~WavWriter();

  /// Appends interleaved samples.
  void write(std::span<const float> samples);
  /// Completes the file and moves it into place.
  void finish();

 private:
  void writeHeader();
  void check() const;

  std::filesystem::path path_;
  std::filesystem::path draft_path_;
  std::ofstream file_;
  std::uint32_t rate_hz_;
  std::uint32_t channels_;
  std::uint64_t bytes_ = 0;
};

}  // namespace earshot
