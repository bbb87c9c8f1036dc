#pragma once

#include "render/mixer/kernel.hpp"
#include "render/mixer/panning.hpp"
#include "render/openal/loopback_sources.hpp"

namespace earshot {

/// The crowd's way to headphones: rings of fixed directions from below to above, each filtered
/// with the response that OpenAL gives a source there. Convolving those here costs a tenth of
/// playing each on a source.
///
/// A voice goes to the nearest direction alone. Panned between two, it would reach each ear twice
/// with different delays, and lose its treble. Its gain makes up for the difference in level.
///
/// `pan` is for any thread, and `render` for the mixing thread.
class HrtfBed {
 public:
  /// Measures the responses with the first source, while nothing else plays.
  explicit HrtfBed(LoopbackSources& sources);

  [[nodiscard]] std::size_t planes() const { return filters_.size(); }
  void pan(const Direction& direction, float gain, Route& route) const;
  /// Adds one block to interleaved stereo.
  void render(const Planes& planes, std::span<float> stereo);

 private:
  // Directions are looked up in a grid of 10° of elevation by 15° of azimuth.
  static constexpr int kRows = 19;
  static constexpr int kColumns = 24;

  struct Cell {
    Plane plane = 0;
    float gain = 1;
  };

  void addFilter(std::span<const float> stereo_response);

  const Kernels kernels_ = chooseKernels();
  std::array<std::array<Cell, kColumns>, kRows> cells_{};
  std::vector<std::vector<float>> responses_;
  std::vector<BinauralFilter> filters_;
  std::array<std::vector<float>, 2> ears_;  ///< A block, and what rings on into the next.
};

}  // namespace earshot
