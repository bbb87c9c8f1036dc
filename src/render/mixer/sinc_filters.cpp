#include "render/mixer/sinc_filters.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <numeric>

namespace earshot {
namespace {

constexpr double kFiltersPerOctave = 8;
constexpr double kStopbandDb = 63;
/// In cycles for each frame, at the lower of the two rates.
constexpr double kStopbandEdge = 0.6;
/// With linear interpolation between them, this many phases keep their error below -80 dB.
constexpr double kPhasesPerFrame = 64;

/// The modified Bessel function I0, which not every standard library has.
double besselI0(double x) {
  double sum = 1;
  double term = 1;
  for (int k = 1; term > 1e-9; ++k) sum += term *= x * x / (4 * k * k);
  return sum;
}

/// The weights for an output that lies `fraction` past the last tap of the first half.
std::vector<double> tapsAt(double fraction, std::uint32_t taps, double step) {
  // Kaiser's formulas for the window's shape, and for the width of the transition that it gives.
  constexpr double kBeta = 0.1102 * (kStopbandDb - 8.7);
  const double transition = (kStopbandDb - 7.95) / (14.36 * taps);
  const double cutoff = kStopbandEdge / step - transition / 2;
  const double half = taps / 2.0;
  std::vector<double> weights(taps);
  for (std::uint32_t tap = 0; tap < taps; ++tap) {
    const double offset = tap + 1 - half - fraction;
    const double angle = 2 * std::numbers::pi * cutoff * offset;
    const double window = besselI0(kBeta * std::sqrt(1 - offset * offset / (half * half)));
    weights[tap] = window * (angle == 0 ? 1 : std::sin(angle) / angle);
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

}  // namespace

std::size_t SincFilters::indexOf(std::uint64_t step) {
  if (step <= kOneFrame) return 0;
  const double octaves = std::log2(static_cast<double>(step) / kOneFrame);
  return std::min(kCount - 1, static_cast<std::size_t>(std::ceil(kFiltersPerOctave * octaves)));
}

void SincFilters::extend(std::uint64_t step) {
  prepared_step_ = step;
  while (tables_.size() <= indexOf(step)) {
    SincFilter& filter = filters_[tables_.size()];
    const double top_step = std::exp2(static_cast<double>(tables_.size()) / kFiltersPerOctave);
    // A filter that serves a range of steps needs a steeper edge.
    const double taps = tables_.empty() ? 16 : 20 * top_step;
    filter.taps = static_cast<std::uint32_t>(std::ceil(taps / kTapMultiple) * kTapMultiple);
    filter.phases = static_cast<std::uint32_t>(std::ceil(kPhasesPerFrame / top_step));

    std::vector<float> table;
    std::vector<double> weights = tapsAt(0, filter.taps, top_step);
    for (std::uint32_t phase = 1; phase <= filter.phases; ++phase) {
      std::vector<double> next =
          tapsAt(static_cast<double>(phase) / filter.phases, filter.taps, top_step);
      for (const double weight : weights) table.push_back(static_cast<float>(weight));
      for (std::uint32_t tap = 0; tap < filter.taps; ++tap)
        table.push_back(
            static_cast<float>((next[tap] - weights[tap]) / (1 << SincFilter::kPhaseBits)));
      weights = std::move(next);
    }
    std::vector<Taps>& aligned = tables_.emplace_back(table.size() / (2 * kTapMultiple));
    filter.table = static_cast<float*>(
        std::memcpy(aligned.data(), table.data(), table.size() * sizeof(float)));
  }
}

}  // namespace earshot
