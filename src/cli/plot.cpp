#include "cli/plot.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "cli/plot_canvas.hpp"

namespace earshot::cli {
namespace {

constexpr int kColumns = 900;
constexpr int kLeft = 70;
constexpr int kWidth = kLeft + kColumns + 90;
constexpr int kWaveHeight = 101;
constexpr int kGap = 16;
constexpr int kSpectrumTop = kGap + 2 * (kWaveHeight + kGap);
constexpr int kSpectrumHeight = 320;
constexpr int kSpectrumBottom = kSpectrumTop + kSpectrumHeight;
constexpr int kHeight = kSpectrumBottom + 30;

constexpr double kLowestHz = 40;
constexpr int kFloorDb = -100;
constexpr std::int64_t kHalfWindowFrames = Spectrum::kWindowFrames / 2;

constexpr Color kPaper{24, 24, 30};
constexpr Color kPanel{0, 0, 0};
constexpr Color kInk{210, 210, 210};
constexpr Color kWave{90, 190, 255};
constexpr Color kClipped{255, 70, 70};

/// Black through purple and orange to white, from the floor up to 0 dB.
Color heatOf(double decibels) {
  constexpr Color kStops[] = {{0, 0, 0},      {40, 15, 100},  {160, 40, 120},
                              {245, 120, 40}, {250, 220, 90}, {255, 255, 255}};
  constexpr std::size_t kSteps = std::size(kStops) - 1;
  const double place = std::clamp(1 - decibels / kFloorDb, 0.0, 1.0) * kSteps;
  const std::size_t below = std::min(static_cast<std::size_t>(place), kSteps - 1);
  const auto blend = [&](std::uint8_t Color::*part) {
    const double fraction = place - static_cast<double>(below);
    return static_cast<std::uint8_t>(
        std::lerp(kStops[below].*part, kStops[below + 1].*part, fraction));
  };
  return {blend(&Color::red), blend(&Color::green), blend(&Color::blue)};
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `value`.
double roundUp(double value) {
  const double decade = std::pow(10, std::floor(std::log10(value)));
  for (const double multiple : {1, 2, 5}) {
    if (multiple * decade >= value) return multiple * decade;
  }
  return 10 * decade;
}

int nearest(double value) { return static_cast<int>(std::lround(value)); }

/// Keeps a broken sample drawable, and its square finite.
float tamed(float sample) { return std::isnan(sample) ? 0 : std::clamp(sample, -1e6F, 1e6F); }

}  // namespace

class Plot::Painter {
 public:
  Painter(const Plot& plot, Canvas& canvas) : plot_(plot), canvas_(canvas) {}

  void paint() {
    float peak = 0.001F;
    for (const Column& column : plot_.columns_) {
      peak = std::max(
          {peak, -column.left.low, column.left.high, -column.right.low, column.right.high});
    }
    paintWave(&Column::left, "L", kGap, roundUp(peak));
    paintWave(&Column::right, "R", 2 * kGap + kWaveHeight, roundUp(peak));
    paintSpectrogram();
    paintFrequencyAxis();
    paintTimeAxis();
    paintLegend();
  }

 private:
  void paintWave(Extent Column::*channel, std::string_view name, int top, double scale) {
    constexpr int kReach = kWaveHeight / 2;
    const auto rowOf = [&](double value) { return top + kReach - nearest(value / scale * kReach); };
    canvas_.fill(kLeft, top, kColumns, kWaveHeight, kPanel);
    int x = kLeft;
    for (const Column& column : plot_.columns_) {
      const auto [low, high] = column.*channel;
      const Color color = low < -1 || high > 1 ? kClipped : kWave;
      canvas_.fill(x++, rowOf(high), 1, rowOf(low) - rowOf(high) + 1, color);
    }
    for (const double value : {-scale, 0.0, scale}) tickOnLeft(rowOf(value), numberText(value));
    canvas_.label(kLeft + kColumns + 10, rowOf(0), name, Canvas::Align::left, kInk);
  }

  void paintSpectrogram() {
    for (int row = 0; row < kSpectrumHeight; ++row) {
      const std::size_t first_bin = binAt(row);
      const std::size_t bins = std::max<std::size_t>(1, binAt(row + 1) - first_bin);
      int x = kLeft;
      for (const Column& column : plot_.columns_) {
        const auto band = std::span(column.powers).subspan(first_bin, bins);
        const double power = *std::max_element(band.begin(), band.end());
        canvas_.fill(x++, kSpectrumBottom - 1 - row, 1, 1, heatOf(10 * std::log10(power + 1e-20)));
      }
    }
  }

  void paintFrequencyAxis() {
    for (const int hz : {50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000, 50000}) {
      if (2 * hz > plot_.rate_hz_) break;
      const int row = nearest(std::log2(hz / kLowestHz) / octaves() * kSpectrumHeight);
      tickOnLeft(kSpectrumBottom - 1 - row,
                 hz < 1000 ? numberText(hz) + " Hz" : numberText(hz / 1000.0) + " kHz");
    }
  }

  void paintTimeAxis() {
    const double seconds = static_cast<double>(plot_.total_frames_) / plot_.rate_hz_;
    const double step = roundUp(seconds / 10);
    for (int tick = 0; tick * step <= seconds * 1.0001; ++tick) {
      const int x = kLeft + nearest(tick * step / seconds * (kColumns - 1));
      canvas_.fill(x, kSpectrumBottom, 1, 5, kInk);
      canvas_.label(x, kSpectrumBottom + 15, numberText(tick * step) + " s", Canvas::Align::centre,
                    kInk);
    }
  }

  void paintLegend() {
    constexpr int kX = kLeft + kColumns + 10;
    for (int row = 0; row < kSpectrumHeight; ++row) {
      canvas_.fill(kX, kSpectrumTop + row, 12, 1, heatOf(1.0 * kFloorDb * row / kSpectrumHeight));
    }
    for (int decibels = 0; decibels >= kFloorDb; decibels -= 20) {
      canvas_.label(kX + 18, kSpectrumTop + kSpectrumHeight * decibels / kFloorDb,
                    numberText(decibels) + " dB", Canvas::Align::left, kInk);
    }
  }

  void tickOnLeft(int y, const std::string& text) {
    canvas_.fill(kLeft - 5, y, 5, 1, kInk);
    canvas_.label(kLeft - 8, y, text, Canvas::Align::right, kInk);
  }

  [[nodiscard]] double octaves() const { return std::log2(plot_.rate_hz_ / 2.0 / kLowestHz); }

  /// Rows count up from the bottom, evenly in octaves.
  [[nodiscard]] std::size_t binAt(int row) const {
    const double hz = kLowestHz * std::exp2(octaves() * row / kSpectrumHeight);
    const int bin = nearest(hz / plot_.rate_hz_ * Spectrum::kWindowFrames);
    return std::min(static_cast<std::size_t>(bin), Spectrum::kWindowFrames / 2 - 1);
  }

  const Plot& plot_;
  Canvas& canvas_;
};

Plot::Plot(int rate_hz, std::int64_t total_frames)
    : rate_hz_(std::max(rate_hz, 1000)),
      total_frames_(std::max<std::int64_t>(total_frames, 1)),
      hop_frames_(std::clamp<std::int64_t>(total_frames_ / kColumns, 1, kHalfWindowFrames)),
      columns_(kColumns) {}

void Plot::add(std::span<const float> interleaved_stereo) {
  const auto widen = [](Extent& extent, float sample) {
    extent = {std::min(extent.low, sample), std::max(extent.high, sample)};
  };
  for (std::size_t i = 0; i + 1 < interleaved_stereo.size() && added_frames_ < total_frames_;
       i += 2) {
    const float left = tamed(interleaved_stereo[i]);
    const float right = tamed(interleaved_stereo[i + 1]);
    for (Column& column : columnsOf(added_frames_++, 1)) {
      widen(column.left, left);
      widen(column.right, right);
    }
    analyse(left, right);
  }
}

void Plot::write(const std::filesystem::path& png) const {
  // The last windows reach past the end.
  Plot finished = *this;
  for (std::int64_t i = 0; i < kHalfWindowFrames + hop_frames_; ++i) finished.analyse(0, 0);

  Canvas canvas(kWidth, kHeight, kPaper);
  Painter(finished, canvas).paint();
  canvas.writePng(png);
}

std::span<Plot::Column> Plot::columnsOf(std::int64_t first_frame, std::int64_t frames) {
  const auto columnAt = [&](std::int64_t frame) {
    return static_cast<std::size_t>(std::min(frame, total_frames_) * kColumns / total_frames_);
  };
  const std::size_t first = columnAt(first_frame);
  if (first == columns_.size()) return {};
  const std::size_t count = std::max<std::size_t>(1, columnAt(first_frame + frames) - first);
  return std::span(columns_).subspan(first, count);
}

void Plot::analyse(float left, float right) {
  spectrum_.push(left, right);
  const std::int64_t centre = ++analysed_frames_ - kHalfWindowFrames;
  if (centre < 0 || centre % hop_frames_ != 0) return;
  const Spectrum::Powers powers = spectrum_.powers();
  for (Column& column : columnsOf(centre, hop_frames_)) {
    for (std::size_t bin = 0; bin < powers.size(); ++bin) {
      column.powers[bin] = std::max(column.powers[bin], powers[bin]);
    }
  }
}

}  // namespace earshot::cli
