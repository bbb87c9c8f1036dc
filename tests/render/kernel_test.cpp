#include "render/mixer/kernel.hpp"

#include <hwy/targets.h>
#include <algorithm>

#include <cmath>
#include <vector>

#include "base/random.hpp"
#include "support/catch.hpp"

namespace earshot {
namespace {

constexpr double kTolerance = 1e-5;

std::vector<Kernels> kernelsOfEveryTarget() {
#ifdef HWY_COMPILE_ONLY_STATIC
  return {chooseKernels()};
#else
  std::vector<Kernels> all;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    all.push_back(chooseKernels());
  }
  hwy::SetSupportedTargetsForTest(0);
  return all;
#endif
}

std::vector<float> paddedNoise(std::size_t count, Random& random) {
  std::vector<float> samples(count + 2 * kKernelMargin);
  for (float& sample : samples) sample = static_cast<float>(random.between(-1, 1));
  return samples;
}

/// A cubic interpolator gives a cubic back exactly, whichever four frames it takes.
double cubicAt(double frame, double length) {
  const double x = 2 * frame / length - 1;
  return x * x * x - 0.3 * x * x - 0.5 * x;
}

/// Output `frame`, in frames of the input.
double positionOf(const Resampling& in, std::size_t frame) {
  return static_cast<double>(in.fraction + frame * in.step) / kOneFrame;
}

/// Often on the edges between the ways of interpolating.
std::uint64_t randomStep(Random& random) {
  const std::vector<double> edges{1, 23.0 / 28, 33.0 / 28, 7.0 / 12, 17.0 / 12, 0.5, 2};
  if (random.bits() % 3 != 0)
    return static_cast<std::uint64_t>(std::exp2(random.between(-1, 1) * random.between(0, 6)) *
                                      kOneFrame);
  return static_cast<std::uint64_t>(edges[random.bits() % edges.size()] * kOneFrame) +
         random.bits() % 3 - 1;
}

TEST_CASE("every vector target interpolates and ramps a cubic exactly", "[kernel]") {
  for (const Kernels& kernels : kernelsOfEveryTarget()) {
    Random random(1);
    for (int round = 0; round < 600; ++round) {
      const std::size_t frames = 1 + random.bits() % 300;
      const std::uint64_t step = randomStep(random);
      const auto fraction = static_cast<std::uint32_t>(round % 2 == 0 ? 0 : random.bits());
      CAPTURE(kernels.target, frames, step, fraction);
      // Noise lies just beyond the reach.
      const auto length = static_cast<std::int64_t>((fraction + (frames - 1) * step) >> 32) + 1;
      auto input = paddedNoise(static_cast<std::size_t>(length + 2 * kCubicReach), random);
      float* samples = input.data() + kKernelMargin + kCubicReach;
      const auto curve = [&](double frame) {
        return cubicAt(frame, static_cast<double>(length + 6));
      };
      for (std::int64_t i = -kCubicReach; i < length + kCubicReach; ++i)
        samples[i] = static_cast<float>(curve(static_cast<double>(i)));
      const Resampling in{samples, fraction, step, frames};
      const auto before = paddedNoise(frames, random);
      auto plain = before, one = before, first = before, second = before;
      std::array three{before, before, before};

      kernels.resample(in, plain.data());
      kernels.add_to_one(in, {one.data(), 0.25F, 0.002F});
      kernels.add_to_two(in, {first.data(), 0.25F, 0.002F}, {second.data(), 1, -0.003F});
      kernels.add_to_three(in, {three[0].data(), 1, 0}, {three[1].data(), 0.5F, 0},
                           {three[2].data(), 1, -0.003F});

      double worst = 0;
      const auto compare = [&](float got, double wanted) {
        worst = std::max(worst, std::abs(got - wanted));
      };
      for (std::size_t i = 0; i < before.size(); ++i) {
        const double y = i < frames ? curve(positionOf(in, i)) : 0;
        if (i < frames) compare(plain[i], y);
        compare(one[i], before[i] + y * (0.25 + 0.002 * static_cast<double>(i)));
        compare(first[i], before[i] + y * (0.25 + 0.002 * static_cast<double>(i)));
        compare(second[i], before[i] + y * (1 - 0.003 * static_cast<double>(i)));
        compare(three[0][i], before[i] + y);
        compare(three[1][i], before[i] + y / 2);
        compare(three[2][i], second[i]);
      }
      REQUIRE(worst < kTolerance);
    }
  }
}

TEST_CASE("every vector target interpolates a tone as cleanly as Catmull-Rom", "[kernel]") {
  // In cycles for each frame: 1, 3 and 6 kHz at 44.1 kHz.
  const auto [frequency, error_db] =
      GENERATE(std::pair{0.0227, -89.5}, std::pair{0.068, -60.5}, std::pair{0.136, -39.0});
  constexpr std::size_t kFrames = 1000;
  const auto wave = [f = frequency](double frame) {
    return std::sin(6.283185307179586 * f * frame);
  };
  std::vector<float> input(4 * kFrames);
  for (std::size_t i = 0; i < input.size(); ++i)
    input[i] = static_cast<float>(wave(static_cast<double>(i)));
  for (const Kernels& kernels : kernelsOfEveryTarget()) {
    for (double step = 0.4; step < 2; step += 0.0137) {
      const Resampling in{&input[100], 12345, static_cast<std::uint64_t>(step * kOneFrame),
                          kFrames};
      std::vector<float> out(kFrames + kKernelMargin);
      kernels.resample(in, out.data());
      double power = 0;
      for (std::size_t i = 0; i < kFrames; ++i)
        power += std::pow(out[i] - wave(100 + positionOf(in, i)), 2);
      CAPTURE(kernels.target, frequency, step);
      REQUIRE(10 * std::log10(2 * power / kFrames) < error_db);
    }
  }
}

TEST_CASE("every vector target runs a polyphase filter like a plain loop", "[kernel]") {
  for (const Kernels& kernels : kernelsOfEveryTarget()) {
    Random random(3);
    for (int round = 0; round < 200; ++round) {
      const auto taps = static_cast<std::uint32_t>(kTapMultiple * (1 + random.bits() % 5));
      const auto phases = static_cast<std::uint32_t>(1 + random.bits() % 20);
      auto table = paddedNoise(2 * taps * phases, random);
      for (std::size_t i = 0; i < table.size(); ++i) table[i] *= i / taps % 2 == 1 ? 0x1p-18F : 1;
      // A table of noise leaps from phase to phase, so positions must be exact in the kernel's
      // bits.
      constexpr std::uint64_t kExact = ~((kOneFrame >> SincFilter::kPhaseBits) - 1);
      Resampling in{nullptr, static_cast<std::uint32_t>(random.bits() & kExact),
                    randomStep(random) & kExact, 1 + random.bits() % 150};
      const auto input = paddedNoise((in.frames * in.step >> 32) + taps, random);
      in.samples = input.data() + taps / 2;
      std::vector<float> out(in.frames + kKernelMargin);
      kernels.resample_sinc(in, {table.data(), taps, phases}, out.data());

      for (std::size_t i = 0; i < in.frames; ++i) {
        const double position = positionOf(in, i);
        const double phase = (position - std::floor(position)) * phases;
        const float* row = &table[2 * taps * static_cast<std::size_t>(phase)];
        double sum = 0;
        for (std::size_t tap = 0; tap < taps; ++tap) {
          sum += input[static_cast<std::size_t>(position) + 1 + tap] *
                 (row[tap] + (phase - std::floor(phase)) * 0x1p18 * row[taps + tap]);
        }
        CAPTURE(kernels.target, taps, phases, in.step, i);
        REQUIRE(out[i] == Approx(sum).margin(kTolerance));
      }
    }
  }
}

TEST_CASE("every vector target convolves like a plain loop", "[kernel]") {
  for (const Kernels& kernels : kernelsOfEveryTarget()) {
    Random random(4);
    for (int round = 0; round < 30; ++round) {
      const std::size_t frames = 1 + random.bits() % 100;
      const std::size_t taps = 1 + random.bits() % 40;
      const std::array responses{paddedNoise(taps, random), paddedNoise(taps, random)};
      const BinauralFilter filter{
          {responses[0].data(), responses[1].data()}, {random.bits() % 9, random.bits() % 9}, taps};
      std::vector<float> input(frames + 2 * taps + kConvolutionStride);
      std::copy_n(paddedNoise(frames, random).begin(), frames, &input[taps]);
      std::array ears{paddedNoise(200, random), paddedNoise(200, random)};
      auto expected = ears;
      kernels.convolve(filter, &input[taps], frames, {ears[0].data(), ears[1].data()});

      double worst = 0;
      for (std::size_t ear = 0; ear < 2; ++ear) {
        for (std::size_t i = 0; i < frames * taps; ++i) {
          expected[ear][i / taps + i % taps + filter.delays[ear]] +=
              input[taps + i / taps] * responses[ear][i % taps];
        }
        for (std::size_t i = 0; i < ears[ear].size(); ++i)
          worst = std::max<double>(worst, std::abs(ears[ear][i] - expected[ear][i]));
      }
      CAPTURE(kernels.target, frames, taps);
      REQUIRE(worst < kTolerance);
    }
  }
}

TEST_CASE("every vector target filters like a plain biquad, in blocks of any size", "[kernel]") {
  const Biquad biquad{0.2F, 0.1F, 0.05F, -1.1F, 0.45F};
  for (const Kernels& kernels : kernelsOfEveryTarget()) {
    Random random(2);
    BiquadHistory history;
    double x1 = 0, x2 = 0, y1 = 0, y2 = 0, worst = 0;
    for (int block = 0; block < 100; ++block) {
      const std::size_t frames = 1 + random.bits() % 50;
      auto in = paddedNoise(frames, random);
      auto out = in;
      kernels.filter(biquad, history, in.data() + kKernelMargin, out.data() + kKernelMargin,
                     frames);
      for (std::size_t i = kKernelMargin; i < kKernelMargin + frames; ++i) {
        const double x = in[i];
        const double y =
            biquad.b0 * x + biquad.b1 * x1 + biquad.b2 * x2 - biquad.a1 * y1 - biquad.a2 * y2;
        worst = std::max(worst, std::abs(out[i] - y));
        x2 = x1, x1 = x, y2 = y1, y1 = y;
      }
    }
    CAPTURE(kernels.target);
    CHECK(worst < kTolerance);
  }
}

}  // namespace
}  // namespace earshot
