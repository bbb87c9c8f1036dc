#include "support/measures.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>
#include <numeric>
#include <stdexcept>

namespace earshot::test {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

// Unlike std::max, this never loses a NaN.
double larger(double a, double b) { return std::isnan(a) || a > b ? a : b; }

double energy(Samples samples) {
  double sum = 0;
  for (const double sample : samples) sum += sample * sample;
  return sum;
}

struct Cycles {
  double per_frame = 0;
  double middle_frame = 0;
};

Cycles wholeCyclesIn(Samples samples) {
  double first_frame = 0;
  double last_frame = 0;
  int cycles = -1;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    if (samples[i - 1] >= 0 || samples[i] < 0) continue;
    last_frame = static_cast<double>(i) - samples[i] / (samples[i] - samples[i - 1]);
    if (++cycles == 0) first_frame = last_frame;
  }
  if (cycles <= 0) return {};
  return {cycles / (last_frame - first_frame), (first_frame + last_frame) / 2};
}

}  // namespace

Samples between(Samples samples, double from_seconds, double to_seconds) {
  const std::size_t from = framesIn(from_seconds);
  const std::size_t to = framesIn(to_seconds);
  if (from >= to || to > samples.size()) throw std::out_of_range("no such excerpt");
  return samples.subspan(from, to - from);
}

Samples after(Samples samples, double seconds) {
  return between(samples, seconds, static_cast<double>(samples.size()) / kRateHz);
}

double decibels(double gain) { return 20 * std::log10(gain); }

double rms(Samples samples) {
  return std::sqrt(energy(samples) / static_cast<double>(samples.size()));
}

double peak(Samples samples) {
  double highest = 0;
  for (const float sample : samples) highest = larger(highest, std::abs(sample));
  return highest;
}

double levelAt(Samples samples, double hz, int rate_hz) {
  const auto count = static_cast<double>(samples.size());
  const std::complex<double> wave_step = std::polar(1.0, kTurn * hz / rate_hz);
  const std::complex<double> window_step = std::polar(1.0, kTurn / count);
  std::complex<double> wave = 1;
  std::complex<double> window = 1;
  std::complex<double> sum = 0;
  for (const double sample : samples) {
    sum += wave * (sample * (1 - window.real()));  // A Hann window keeps other tones out.
    wave *= wave_step;
    window *= window_step;
  }
  return 2 * std::abs(sum) / count;
}

// The sine is fitted by least squares.
double levelBesides(Samples samples, double hz, int rate_hz) {
  double cc = 0, cs = 0, ss = 0, xc = 0, xs = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double angle = kTurn * hz * static_cast<double>(i) / rate_hz;
    const double c = std::cos(angle), s = std::sin(angle);
    cc += c * c, cs += c * s, ss += s * s, xc += samples[i] * c, xs += samples[i] * s;
  }
  const double fitted = (xc * xc * ss - 2 * xc * xs * cs + xs * xs * cc) / (cc * ss - cs * cs);
  return std::sqrt(2 * std::max(0.0, energy(samples) - fitted) /
                   static_cast<double>(samples.size()));
}

double frequencyOf(Samples samples, int rate_hz) {
  return wholeCyclesIn(samples).per_frame * rate_hz;
}

double chirpPosition(Samples excerpt, double pitch) {
  const Cycles cycles = wholeCyclesIn(excerpt);
  const double frames_to_middle = static_cast<double>(excerpt.size()) / 2 - cycles.middle_frame;
  return chirpSecondsAt(cycles.per_frame * kRateHz / pitch) + frames_to_middle * pitch / kRateHz;
}

double correlation(Samples a, Samples b) {
  const double both = std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  return both / (rms(a) * rms(b) * static_cast<double>(a.size()));
}

double largestStep(Samples samples) {
  return largestDifference(samples.first(samples.size() - 1), samples.subspan(1));
}

double clickLimit(double hz, double amplitude) { return 2 * amplitude * kTurn * hz / kRateHz; }

double lowestPeak(Samples samples, double stretch_seconds) {
  const std::size_t frames = framesIn(stretch_seconds);
  double lowest = peak(samples);
  for (std::size_t from = 0; from + frames <= samples.size(); from += frames / 2) {
    lowest = std::min(lowest, peak(samples.subspan(from, frames)));
  }
  return lowest;
}

double largestDifference(Samples a, Samples b) {
  if (a.size() != b.size()) return std::numeric_limits<double>::infinity();
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) largest = larger(largest, std::abs(a[i] - b[i]));
  return largest;
}

std::size_t firstFrameAbove(Samples samples, double threshold) {
  std::size_t frame = 0;
  while (frame < samples.size() && std::abs(samples[frame]) <= threshold) ++frame;
  return frame;
}

double secondsUntilSilent(Samples samples, double threshold) {
  std::size_t frames = samples.size();
  while (frames > 0 && std::abs(samples[frames - 1]) <= threshold) --frames;
  return static_cast<double>(frames) / kRateHz;
}

double decaySeconds(Samples tail, int rate_hz) {
  const double total = energy(tail);
  const double upper = total * std::pow(10, -0.5);
  const double lower = total * std::pow(10, -2.5);
  double remaining = total;
  double frames_per_20_db = 0;
  for (const double sample : tail) {
    remaining -= sample * sample;
    if (remaining < upper && remaining > lower) ++frames_per_20_db;
  }
  return 3 * frames_per_20_db / rate_hz;
}

}  // namespace earshot::test
