#include "render/openal/hrtf_bed.hpp"

#include <numbers>

namespace earshot {
namespace {

/// OpenAL Soft's responses have at most 128 taps, after a delay of at most 64.
constexpr std::size_t kMaxResponseFrames = 256;
static_assert(kMaxResponseFrames + kConvolutionStride <= Planes::kMargin);

/// For each row of the grid, from straight down: the row of its ring, and how many columns apart
/// that ring's directions are. The ear tells directions apart best at the horizon.
struct Ring {
  std::size_t row = 0;
  std::size_t spacing = 0;
};
constexpr std::array<Ring, 19> kRings{{{0, 24},
                                       {0, 24},
                                       {3, 4},
                                       {3, 4},
                                       {5, 2},
                                       {5, 2},
                                       {7, 2},
                                       {7, 2},
                                       {9, 1},
                                       {9, 1},
                                       {9, 1},
                                       {11, 2},
                                       {11, 2},
                                       {13, 2},
                                       {13, 2},
                                       {15, 4},
                                       {15, 4},
                                       {18, 24},
                                       {18, 24}}};

/// What the first source gives for an impulse from a direction, interleaved.
std::vector<float> measure(LoopbackSources& sources, float elevation_turns, float azimuth_turns) {
  const float elevation = 2 * std::numbers::pi_v<float> * elevation_turns;
  const float azimuth = 2 * std::numbers::pi_v<float> * azimuth_turns;
  std::optional direction = Direction{std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                                      std::cos(azimuth) * std::cos(elevation)};
  std::vector<float> impulse(sources.blockFrames());
  impulse[0] = 1;
  sources.write(0, impulse.data());
  sources.place(0, {&direction, 1});
  // A source that is restarted begins at the top of its buffer, so part of a block will do.
  std::vector<float> response(2 * std::min(kMaxResponseFrames, sources.blockFrames()));
  sources.render(response);
  direction.reset();
  sources.place(0, {&direction, 1});
  sources.write(0, nullptr);
  return response;
}

/// The gain in both ears together, halfway between that for white noise and that for a rumble.
float levelOf(std::span<const float> stereo_response) {
  constexpr float kSmoothing = 0.1F;
  float bright_energy = 0;
  float dull_energy = 0;
  std::array<float, 2> smoothed{};
  for (std::size_t i = 0; i < stereo_response.size(); ++i) {
    float& dull = smoothed[i % 2];
    dull += kSmoothing * (stereo_response[i] - dull);
    bright_energy += stereo_response[i] * stereo_response[i];
    dull_energy += dull * dull;
  }
  return std::pow(bright_energy * dull_energy + 1e-20F, 0.25F);
}

}  // namespace

HrtfBed::HrtfBed(LoopbackSources& sources) {
  static_assert(kRings.size() == kRows);
  std::array<std::array<float, kColumns>, kRows> levels{};
  for (std::size_t row = 0; row < kRows; ++row) {
    for (std::size_t column = 0; column < kColumns; ++column) {
      const std::vector<float> response =
          measure(sources, static_cast<float>(row) / (2 * (kRows - 1)) - 0.25F,
                  static_cast<float>(column) / kColumns);
      levels[row][column] = levelOf(response);
      if (kRings[row].row != row || column % kRings[row].spacing != 0) continue;
      cells_[row][column].plane = static_cast<Plane>(kFirstPannerPlane + filters_.size());
      addFilter(response);
    }
  }
  for (std::size_t row = 0; row < kRows; ++row) {
    const auto [ring, spacing] = kRings[row];
    for (std::size_t column = 0; column < kColumns; ++column) {
      // Ties go towards the front on both sides, so that left mirrors right.
      const std::size_t half = column < kColumns / 2 ? (spacing - 1) / 2 : spacing / 2;
      const std::size_t nearest = (column + half) / spacing * spacing % kColumns;
      cells_[row][column] = {cells_[ring][nearest].plane,
                             levels[row][column] / levels[ring][nearest]};
    }
  }
  ears_.fill(std::vector<float>(kMaxMixFrames + 2 * kMaxResponseFrames + kConvolutionStride));
}

// Leaves out what is 60 dB below each ear's peak, at both ends.
void HrtfBed::addFilter(std::span<const float> stereo_response) {
  BinauralFilter& filter = filters_.emplace_back();
  for (std::size_t ear = 0; ear < 2; ++ear) {
    std::vector<float>& taps = responses_.emplace_back();
    for (std::size_t i = ear; i < stereo_response.size(); i += 2)
      taps.push_back(stereo_response[i]);
    const auto [low, high] = std::ranges::minmax(taps);
    const auto matters = [floor = 1e-3F * std::max(-low, high)](float tap) {
      return std::abs(tap) >= floor;
    };
    const auto first = std::find_if(taps.begin(), taps.end(), matters);
    const auto end = std::find_if(taps.rbegin(), taps.rend(), matters).base();
    filter.delays[ear] = static_cast<std::size_t>(first - taps.begin());
    filter.taps = std::max(filter.taps, static_cast<std::size_t>(end - first));
    taps.resize(2 * taps.size());  // The other ear may need more.
    filter.responses[ear] = taps.data() + filter.delays[ear];
  }
}

void HrtfBed::pan(const Direction& direction, float gain, Route& route) const {
  const float radius = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  const float row = (turnsOf(radius, direction.y) + 0.25F) * (2 * (kRows - 1));
  const float column = (turnsOf(direction.z, direction.x) + 1) * kColumns;
  const auto nearest = [](float index) {
    return static_cast<std::size_t>(static_cast<int>(2 * index) + 1) / 2;
  };
  const Cell& cell = cells_[nearest(row)][nearest(column) % kColumns];
  route.add(cell.plane, gain * cell.gain);
}

void HrtfBed::render(const Planes& planes, std::span<float> stereo) {
  const std::size_t frames = planes.frames();
  for (std::size_t i = 0; i < filters_.size(); ++i) {
    if (const float* samples = planes.find(kFirstPannerPlane + i))
      kernels_.convolve(filters_[i], samples, frames, {ears_[0].data(), ears_[1].data()});
  }
  for (std::size_t i = 0; i < frames; ++i) {
    stereo[2 * i] += ears_[0][i];
    stereo[2 * i + 1] += ears_[1][i];
  }
  for (std::vector<float>& ear : ears_)
    std::fill(std::shift_left(ear.begin(), ear.end(), static_cast<std::ptrdiff_t>(frames)),
              ear.end(), 0.0F);
}

}  // namespace earshot
