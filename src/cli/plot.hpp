#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "cli/plot_spectrum.hpp"

namespace earshot::cli {

/// Draws a render's waveform and spectrogram. It keeps one summary for each column of the picture,
/// so its memory does not grow with the render.
class Plot {
 public:
  Plot(int rate_hz, std::int64_t total_frames);

  /// Takes the next frames. Any beyond the total are ignored.
  void add(std::span<const float> interleaved_stereo);
  /// Throws Error, naming the file.
  void write(const std::filesystem::path& png) const;

 private:
  struct Extent {
    float low = 0;
    float high = 0;
  };
  struct Column {
    Extent left;
    Extent right;
    Spectrum::Powers powers{};  ///< The strongest of the windows that it covers.
  };
  class Painter;

  [[nodiscard]] std::span<Column> columnsOf(std::int64_t first_frame, std::int64_t frames);
  void analyse(float left, float right);

  int rate_hz_;
  std::int64_t total_frames_;
  std::int64_t hop_frames_;
  std::int64_t added_frames_ = 0;
  std::int64_t analysed_frames_ = 0;
  Spectrum spectrum_;
  std::vector<Column> columns_;
};

}  // namespace earshot::cli
