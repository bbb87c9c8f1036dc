#include "render/mixer/kernel.hpp"

#include <hwy/targets.h>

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

double plainCubic(const Resampling& in, std::size_t frame) {
  const std::uint64_t cursor = in.fraction + frame * in.step;
  const float* s = in.samples + (cursor >> 32);
  const double t = static_cast<double>(cursor % kOneFrame) / kOneFrame;
  return 0.5 *
         (2.0 * s[1] + (s[2] - s[0]) * t + (2.0 * s[0] - 5.0 * s[1] + 4.0 * s[2] - s[3]) * t * t +
          (3.0 * s[1] - s[0] - 3.0 * s[2] + s[3]) * t * t * t);
}

/// Often on the edges between the ways of interpolating.
std::uint64_t randomStep(Random& random) {
  const std::vector<double> edges{1,       14.0 / 15, 16.0 / 15, 6.0 / 7, 8.0 / 7,
                                  2.0 / 3, 4.0 / 3,   0.5,       2};
  if (random.bits() % 3 != 0)
    return static_cast<std::uint64_t>(std::exp2(random.between(-1, 1) * random.between(0, 6)) *
                                      kOneFrame);
  return static_cast<std::uint64_t>(edges[random.bits() % edges.size()] * kOneFrame) +
         random.bits() % 3 - 1;
}

TEST_CASE("every vector target interpolates and ramps like a plain cubic", "[kernel]") {
  for (const Kernels& kernels : kernelsOfEveryTarget()) {
    Random random(1);
    for (int round = 0; round < 600; ++round) {
      const std::size_t frames = 1 + random.bits() % 300;
      const std::uint64_t step = randomStep(random);
      const auto fraction = static_cast<std::uint32_t>(round % 2 == 0 ? 0 : random.bits());
      CAPTURE(kernels.target, frames, step, fraction);
      const auto input = paddedNoise(((fraction + frames * step) >> 32) + 4, random);
      const Resampling in{input.data() + kKernelMargin, fraction, step, frames};
      const auto before = paddedNoise(frames, random);
      auto plain = before, one = before, first = before, second = before;

      kernels.resample(in, plain.data());
      kernels.add_to_one(in, {one.data(), 0.25F, 0.002F});
      kernels.add_to_two(in, {first.data(), 0.25F, 0.002F}, {second.data(), 1, -0.003F});

      double worst = 0;
      const auto compare = [&](float got, double wanted) {
        worst = std::max(worst, std::abs(got - wanted));
      };
      for (std::size_t i = 0; i < before.size(); ++i) {
        const double y = i < frames ? plainCubic(in, i) : 0;
        if (i < frames) compare(plain[i], y);
        compare(one[i], before[i] + y * (0.25 + 0.002 * static_cast<double>(i)));
        compare(first[i], before[i] + y * (0.25 + 0.002 * static_cast<double>(i)));
        compare(second[i], before[i] + y * (1 - 0.003 * static_cast<double>(i)));
      }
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
