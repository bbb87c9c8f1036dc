#include "render/mixer/kernel.hpp"

#include <algorithm>
#include <array>
#include <utility>

// Highway compiles this file once for each instruction set that has vectors of a fixed size.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/mixer/kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace earshot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Most filters are too short for more lanes.
constexpr hn::CappedTag<float, kTapMultiple> kFloats;
constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void storeSums(Floats a, Floats b, Floats c, Floats d, float* out) {
  for (const Floats sum : {a, b, c, d}) *out++ = hn::GetLane(sum);
}
#else
template <class Vector>
HWY_INLINE Vector lower(Vector a, Vector b) {
  return hn::InterleaveLower(hn::DFromV<Vector>(), a, b);
}
template <class Vector>
HWY_INLINE Vector upper(Vector a, Vector b) {
  return hn::InterleaveUpper(hn::DFromV<Vector>(), a, b);
}

template <class Tag>
HWY_INLINE void storeFolded(Tag tag, hn::Vec<Tag> sums, float* out) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    hn::StoreU(sums, tag, out);
  } else {
    const hn::Half<Tag> half;
    hn::StoreU(hn::Add(hn::LowerHalf(half, sums), hn::UpperHalf(half, sums)), half, out);
  }
}

/// Writes the sum of each vector's lanes.
HWY_INLINE void storeSums(Floats a, Floats b, Floats c, Floats d, float* out) {
  const auto pairs = [](Floats x, Floats y) HWY_ATTR { return hn::Add(lower(x, y), upper(x, y)); };
  storeFolded(kFloats, pairs(pairs(a, c), pairs(b, d)), out);
}
#endif

/// Where a batch of a polyphase filter's outputs lie. Working this out apart from the sums lets it
/// use vectors, and shortens their chain of dependent steps.
struct SincPlaces {
  static constexpr std::size_t kCount = 64;

  HWY_INLINE SincPlaces(const Resampling& in, const SincFilter& filter, std::size_t first) {
    constexpr int kBits = SincFilter::kPhaseBits;
    const Ints mask = hn::Set(kInts, (1 << kBits) - 1);
    const auto set = [](auto value)
                         HWY_ATTR { return hn::Set(kInts, static_cast<std::int32_t>(value)); };
    const Ints ahead = hn::Mul(hn::Iota(kInts, 0), set(in.step >> (32 - kBits)));
    const Ints last = set((in.fraction + (in.frames - 1) * in.step) >> 32);
    for (std::size_t i = 0; i < kCount && first + i < in.frames + 3; i += kLanes) {
      const std::uint64_t base = in.fraction + (first + i) * in.step;
      const Ints position = hn::Add(ahead, set(base % kOneFrame >> (32 - kBits)));
      const Ints phase = hn::Mul(hn::And(position, mask), set(filter.phases));
      hn::StoreU(hn::Min(last, hn::Add(hn::ShiftRight<kBits>(position), set(base >> 32))), kInts,
                 &frames[i]);
      hn::StoreU(hn::Mul(hn::ShiftRight<kBits>(phase), set(2 * filter.taps)), kInts, &rows[i]);
      hn::StoreU(hn::ConvertTo(kFloats, hn::And(phase, mask)), kFloats, &past_phases[i]);
    }
  }

  std::array<std::int32_t, kCount> frames;
  std::array<std::int32_t, kCount> rows;
  std::array<float, kCount> past_phases;
};

/// Adds up the halves of a vector that is wider than `Floats`.
template <class Tag>
HWY_INLINE Floats narrowed(Tag /*tag*/, hn::Vec<Tag> sums) {
  if constexpr (hn::MaxLanes(Tag()) == kLanes) {
    return sums;
  } else {
    // Unqualified, as the scalar target has no such function.
    return hn::Add(hn::LowerHalf(kFloats, sums), UpperHalf(kFloats, sums));
  }
}

/// `taps` is a multiple of the tag's lanes.
template <class Tag>
HWY_INLINE void runSinc(Tag tag, const Resampling in, const SincFilter filter, std::size_t taps,
                        float* out) {
  const float* first_taps = in.samples + 1 - taps / 2;
  for (std::size_t first = 0; first < in.frames; first += SincPlaces::kCount) {
    const SincPlaces places(in, filter, first);
    const auto product = [&](std::size_t i, std::size_t tap, hn::Vec<Tag> sum) HWY_ATTR {
      const float* row = filter.table + places.rows[i] + tap;
      const auto weights = hn::MulAdd(hn::Set(tag, places.past_phases[i]),
                                      hn::LoadU(tag, row + taps), hn::LoadU(tag, row));
      return hn::MulAdd(weights, hn::LoadU(tag, first_taps + places.frames[i] + tap), sum);
    };
    const auto sumTwo = [&](std::size_t i, Floats& a, Floats& b) HWY_ATTR {
      auto first_sums = hn::Zero(tag), second_sums = first_sums;
      for (std::size_t tap = 0; tap < taps; tap += hn::MaxLanes(tag)) {
        first_sums = product(i, tap, first_sums);
        second_sums = product(i + 1, tap, second_sums);
      }
      a = narrowed(tag, first_sums);
      b = narrowed(tag, second_sums);
    };
    for (std::size_t i = 0; i < std::min(SincPlaces::kCount, in.frames - first); i += 4) {
      Floats a, b, c, d;
      sumTwo(i, a, b);
      sumTwo(i + 2, c, d);
      storeSums(a, b, c, d, out + first + i);
    }
  }
}

HWY_FLATTEN void resampleSinc(const Resampling& in, const SincFilter& filter, float* out) {
  // Every step up to 1 has this many, which is worth a loop of fixed length.
  constexpr std::size_t kUsualTaps = 16;
  filter.taps == kUsualTaps
      ? runSinc(hn::CappedTag<float, kUsualTaps>(), in, filter, kUsualTaps, out)
      : runSinc(kFloats, in, filter, filter.taps, out);
}

/// A biquad's response over one vector, to each input in it and before it and each output before
/// it.
struct UnrolledBiquad {
  HWY_INLINE explicit UnrolledBiquad(const Biquad& biquad) {
    float* poles = padded_poles.data() + kLanes + 1;
    poles[0] = 1;
    for (float* h = poles + 1; h <= poles + kLanes; ++h)
      *h = -biquad.a1 * h[-1] - biquad.a2 * h[-2];
    const auto times = [&](float factor, std::ptrdiff_t delay) HWY_ATTR {
      return hn::Mul(hn::Set(kFloats, factor), hn::LoadU(kFloats, poles - delay));
    };
    hn::StoreU(hn::Add(times(biquad.b0, 0), hn::Add(times(biquad.b1, 1), times(biquad.b2, 2))),
               kFloats, padded_response.data() + kLanes);
    from_x1 = hn::Add(times(biquad.b1, 0), times(biquad.b2, 1));
    from_x2 = times(biquad.b2, 0);
    from_y1 = times(1, -1);
    from_y2 = times(-biquad.a2, 0);
  }

  [[nodiscard]] HWY_INLINE Floats fromInput(std::size_t lane) const {
    return hn::LoadU(kFloats, padded_response.data() + kLanes - lane);
  }

  std::array<float, 2 * kLanes + 2> padded_poles{};
  std::array<float, 2 * kLanes> padded_response{};
  Floats from_x1, from_x2, from_y1, from_y2;
};

/// The last two outputs are worked out a second time, in all lanes. The next vector then need not
/// wait for them to be stored and loaded again, which would take most of the time.
HWY_FLATTEN void filter(const Biquad& biquad, BiquadHistory& history, float* in, float* out,
                        std::size_t frames) {
  constexpr float kAgainstDenormals = 1e-20F;
  const UnrolledBiquad unrolled(biquad);
  const auto lane = [](Floats vector, std::size_t back) HWY_ATTR {
    return hn::TableLookupLanes(
        vector,
        hn::IndicesFromVec(
            kFloats, hn::Set(kInts, static_cast<std::int32_t>(kLanes - std::min(back, kLanes)))));
  };
  const Floats y1_from_y1 = lane(unrolled.from_y1, 1), y1_from_y2 = lane(unrolled.from_y2, 1);
  const Floats y2_from_y1 = lane(unrolled.from_y1, 2), y2_from_y2 = lane(unrolled.from_y2, 2);
  in[-1] = history.x1;
  in[-2] = history.x2;
  out[-1] = history.y1;
  Floats y1 = hn::Set(kFloats, history.y1), y2 = hn::Set(kFloats, history.y2);
  for (std::size_t i = 0; i < frames; i += kLanes) {
    const float* x = in + i;
    Floats sum =
        hn::MulAdd(hn::Set(kFloats, x[-1]), unrolled.from_x1, hn::Set(kFloats, kAgainstDenormals));
    sum = hn::MulAdd(hn::Set(kFloats, x[-2]), unrolled.from_x2, sum);
    for (std::size_t k = 0; k < kLanes; ++k)
      sum = hn::MulAdd(hn::Set(kFloats, x[k]), unrolled.fromInput(k), sum);
    hn::StoreU(hn::MulAdd(y1, unrolled.from_y1, hn::MulAdd(y2, unrolled.from_y2, sum)), kFloats,
               out + i);
    const Floats before_last = hn::MulAdd(y1, y2_from_y1, hn::MulAdd(y2, y2_from_y2, lane(sum, 2)));
    const Floats last = hn::MulAdd(y1, y1_from_y1, hn::MulAdd(y2, y1_from_y2, lane(sum, 1)));
    y2 = kLanes > 1 ? before_last : y1;
    y1 = last;
  }
  history = {(in + frames)[-1], (in + frames)[-2], (out + frames)[-1], (out + frames)[-2]};
}

/// The kernels that can fill vectors of 512 bits.
namespace wide {

constexpr hn::CappedTag<float, kKernelMargin> kFloats;
constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
using Floats = hn::Vec<decltype(kFloats)>;
using Ints = hn::Vec<decltype(kInts)>;

#include "render/mixer/kernel_convolution-inl.hpp"
#include "render/mixer/kernel_cubic-inl.hpp"

}  // namespace wide

}  // namespace

void listKernels(Kernels& kernels) {
  kernels = {resampleSinc,     wide::resample, wide::addToOne, wide::addToTwo,
             wide::addToThree, filter,         wide::convolve, hwy::TargetName(HWY_TARGET)};
}

}  // namespace earshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace earshot {

HWY_EXPORT(listKernels);

Kernels chooseKernels() {
  Kernels kernels{};
  HWY_DYNAMIC_DISPATCH(listKernels)(kernels);
  return kernels;
}

}  // namespace earshot
#endif
