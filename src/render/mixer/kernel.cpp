#include "render/mixer/kernel.hpp"

#include <algorithm>
#include <array>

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

// Wider vectors would narrow the range of steps that `interpolateNearUnity` can take.
constexpr std::size_t kMaxLanes = 8;
constexpr hn::CappedTag<float, kMaxLanes> kFloats;
constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
using Floats = hn::Vec<decltype(kFloats)>;
using Words = hn::Vec<decltype(kWords)>;

/// Catmull-Rom, as the line from s1 to s2 plus a bend that vanishes at both.
HWY_INLINE Floats cubic(Floats s0, Floats s1, Floats s2, Floats s3, Floats t) {
  const Floats half = hn::Set(kFloats, 0.5F);
  const Floats rise = hn::Sub(s2, s1);
  const Floats second = hn::Sub(rise, hn::Sub(s1, s0));
  const Floats third = hn::NegMulAdd(hn::Set(kFloats, 3), rise, hn::Sub(s3, s0));
  const Floats bend = hn::MulAdd(t, third, second);
  return hn::MulAdd(t, hn::MulAdd(hn::MulSub(t, half, half), bend, rise), s1);
}

/// The fraction of a fixed-point number with that many bits after the point.
template <int kBits>
HWY_INLINE Floats fractionOf(Words fixed) {
  const auto bits = hn::BitCast(kInts, hn::And(fixed, hn::Set(kWords, (1U << kBits) - 1)));
  return hn::Mul(hn::ConvertTo(kFloats, bits), hn::Set(kFloats, 1.0F / (1U << kBits)));
}

/// Lane i holds `first + i × step`, turned from 32.32 into fixed point with `kBits` bits.
template <int kBits>
HWY_INLINE Words laneOffsets(std::uint64_t first, std::uint64_t step) {
  std::array<std::uint32_t, kMaxLanes> offsets{};
  for (std::size_t i = 0; i < kMaxLanes; ++i) {
    offsets[i] = static_cast<std::uint32_t>((first + i * step) >> (32 - kBits));
  }
  return hn::LoadU(kWords, offsets.data());
}

/// Where a vector's first output lies, with the fraction kept in a vector too.
struct Cursor {
  HWY_INLINE explicit Cursor(const Resampling& in)
      : position(in.fraction),
        stride(in.step * hn::Lanes(kFloats)),
        fraction(hn::Set(kWords, in.fraction)),
        fraction_stride(hn::Set(kWords, static_cast<std::uint32_t>(stride))) {}

  HWY_INLINE void advance() {
    position += stride;
    fraction = hn::Add(fraction, fraction_stride);
  }

  std::uint64_t position;
  std::uint64_t stride;
  Words fraction;
  Words fraction_stride;
};

// Each way of interpolating has a `next()` that gives one vector of outputs, and hands it to
// `emit`.

/// Runs `next()` for each vector of the frames, and stores the results.
template <class Next>
HWY_INLINE void emit(const Resampling& in, Next& next, float* out) {
  const std::size_t end = in.frames;
  for (std::size_t i = 0; i < end; i += hn::Lanes(kFloats)) hn::StoreU(next(), kFloats, out + i);
}

/// The same, but adds them to one send or two.
template <class Next, std::size_t kSends>
HWY_INLINE void emit(const Resampling& in, Next& next, const std::array<Send, kSends>& sends) {
  const std::size_t lanes = hn::Lanes(kFloats);
  const auto gainsOf = [&](const Send& send) HWY_ATTR {
    return hn::MulAdd(hn::Iota(kFloats, 0), hn::Set(kFloats, send.slope),
                      hn::Set(kFloats, send.gain));
  };
  float* const out_a = sends.front().samples;
  float* const out_b = sends.back().samples;
  Floats gains_a = gainsOf(sends.front());
  Floats gains_b = gainsOf(sends.back());
  const Floats stride_a = hn::Set(kFloats, sends.front().slope * static_cast<float>(lanes));
  const Floats stride_b = hn::Set(kFloats, sends.back().slope * static_cast<float>(lanes));
  const auto put = [&](std::size_t i, Floats y) HWY_ATTR {
    hn::StoreU(hn::MulAdd(y, gains_a, hn::LoadU(kFloats, out_a + i)), kFloats, out_a + i);
    gains_a = hn::Add(gains_a, stride_a);
    if constexpr (kSends == 1) return;
    hn::StoreU(hn::MulAdd(y, gains_b, hn::LoadU(kFloats, out_b + i)), kFloats, out_b + i);
    gains_b = hn::Add(gains_b, stride_b);
  };

  // Each vector is added while the next is worked out, which hides the cubic's latency.
  const std::uintptr_t upcoming = in.upcoming;
  const std::size_t end = in.frames;
  std::size_t i = 0;
  Floats y = next();
  for (; i + lanes < end; i += lanes) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read through.
    hwy::Prefetch(reinterpret_cast<const float*>(upcoming + i * sizeof(float)));
    put(i, y);
    y = next();
  }
  put(i, hn::IfThenElseZero(hn::FirstN(kFloats, end - i), y));
}

template <class Output>
HWY_INLINE void copy(const Resampling& in, const Output& output) {
  const float* samples = in.samples + 1;
  auto next = [&]() HWY_ATTR {
    const Floats y = hn::LoadU(kFloats, samples);
    samples += hn::Lanes(kFloats);
    return y;
  };
  emit(in, next, output);
}

/// Across one vector the cursor gains or loses at most a frame, so every tap is one of two loads.
template <class Output>
HWY_INLINE void interpolateNearUnity(const Resampling& in, const Output& output) {
  const bool is_slower = in.step < kOneFrame;
  const float* samples = in.samples - (is_slower ? 1 : 0);
  const Words drift = laneOffsets<31>(is_slower ? kOneFrame : 0, in.step - kOneFrame);
  Cursor cursor(in);
  auto next = [&]() HWY_ATTR {
    const float* at = samples + (cursor.position >> 32);
    const Words offset = hn::Add(hn::ShiftRight<1>(cursor.fraction), drift);
    const auto is_ahead =
        hn::RebindMask(kFloats, hn::Lt(hn::BitCast(kInts, offset), hn::Zero(kInts)));
    const auto tap = [&](int k) HWY_ATTR {
      return hn::IfThenElse(is_ahead, hn::LoadU(kFloats, at + k + 1), hn::LoadU(kFloats, at + k));
    };
    cursor.advance();
    return cubic(tap(0), tap(1), tap(2), tap(3), fractionOf<31>(offset));
  };
  emit(in, next, output);
}

/// Below a step of 1, a vector's taps all lie within one load, and a permute picks them.
template <class Output>
HWY_INLINE void interpolateSlow(const Resampling& in, const Output& output) {
  const float* samples = in.samples;
  const Words ahead = laneOffsets<28>(0, in.step);
  Cursor cursor(in);
  auto next = [&]() HWY_ATTR {
    const float* at = samples + (cursor.position >> 32);
    const Words offset = hn::Add(hn::ShiftRight<4>(cursor.fraction), ahead);
    const auto lanes = hn::IndicesFromVec(kFloats, hn::BitCast(kInts, hn::ShiftRight<28>(offset)));
    const auto tap = [&](int k) HWY_ATTR {
      return hn::TableLookupLanes(hn::LoadU(kFloats, at + k), lanes);
    };
    cursor.advance();
    return cubic(tap(0), tap(1), tap(2), tap(3), fractionOf<28>(offset));
  };
  emit(in, next, output);
}

#if HWY_TARGET != HWY_SCALAR
/// The four taps of output `row` in the lower 128 bits, and of the one four later in any upper.
template <class Tag, class TapsOf>
HWY_INLINE hn::Vec<Tag> loadRow(Tag tag, const TapsOf& taps_of, std::size_t row) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, taps_of(row));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, hn::LoadU(half, taps_of(row + 4)), hn::LoadU(half, taps_of(row)));
  }
}
#endif

/// Any step. Loading each output's four taps and transposing them is far quicker than gathers.
template <class Output>
HWY_INLINE void interpolateFast(const Resampling& in, const Output& output) {
  const float* samples = in.samples;
  const std::uint64_t step = in.step;
  const std::uint64_t last = in.fraction + (in.frames - 1) * step;
  Cursor cursor(in);
  cursor.fraction = laneOffsets<32>(in.fraction, step);
  // The spare lanes of the last vector could lie far beyond the margin.
  const auto taps_of = [&](std::size_t lane) {
    return samples + (std::min(last, cursor.position + lane * step) >> 32);
  };
  auto next = [&]() HWY_ATTR {
    const Floats t = fractionOf<31>(hn::ShiftRight<1>(cursor.fraction));
#if HWY_TARGET == HWY_SCALAR
    const auto tap = [&](int k) { return hn::Set(kFloats, taps_of(0)[k]); };
    const Floats y = cubic(tap(0), tap(1), tap(2), tap(3), t);
#else
    const auto row = [&](std::size_t number) HWY_ATTR { return loadRow(kFloats, taps_of, number); };
    const auto lower = [](Floats a, Floats b)
                           HWY_ATTR { return hn::InterleaveLower(kFloats, a, b); };
    const auto upper = [](Floats a, Floats b)
                           HWY_ATTR { return hn::InterleaveUpper(kFloats, a, b); };
    const Floats r0 = row(0), r1 = row(1), r2 = row(2), r3 = row(3);
    const Floats early_even = lower(r0, r2), early_odd = lower(r1, r3);
    const Floats late_even = upper(r0, r2), late_odd = upper(r1, r3);
    const Floats y = cubic(lower(early_even, early_odd), upper(early_even, early_odd),
                           lower(late_even, late_odd), upper(late_even, late_odd), t);
#endif
    cursor.advance();
    return y;
  };
  emit(in, next, output);
}

template <class Output>
HWY_INLINE void interpolate(const Resampling& in, const Output& output) {
  const std::uint64_t drift = in.step > kOneFrame ? in.step - kOneFrame : kOneFrame - in.step;
  if (drift == 0 && in.fraction == 0) return copy(in, output);
  if (drift * (hn::Lanes(kFloats) - 1) <= kOneFrame && drift < kOneFrame) {
    return interpolateNearUnity(in, output);
  }
  if (in.step < kOneFrame) return interpolateSlow(in, output);
  interpolateFast(in, output);
}

HWY_FLATTEN void resample(const Resampling& in, float* out) { interpolate(in, out); }

HWY_FLATTEN void addToOne(const Resampling& in, const Send& send) {
  interpolate(in, std::array{send});
}

HWY_FLATTEN void addToTwo(const Resampling& in, const Send& first, const Send& second) {
  interpolate(in, std::array{first, second});
}

/// The feedback is unrolled over a vector: each of its outputs is a sum of the poles' impulse
/// response, once for each input so far and once for the two outputs before the vector.
void filter(const Biquad& biquad, BiquadHistory& history, float* in, float* out,
            std::size_t frames) {
  constexpr float kAgainstDenormals = 1e-20F;
  const std::size_t lanes = hn::Lanes(kFloats);
  in[-1] = history.x1;
  in[-2] = history.x2;
  const Floats b0 = hn::Set(kFloats, biquad.b0);
  const Floats b1 = hn::Set(kFloats, biquad.b1);
  const Floats b2 = hn::Set(kFloats, biquad.b2);
  for (std::size_t i = 0; i < frames; i += lanes) {
    Floats sum = hn::MulAdd(b0, hn::LoadU(kFloats, in + i), hn::Set(kFloats, kAgainstDenormals));
    sum = hn::MulAdd(b1, hn::LoadU(kFloats, in + i - 1), sum);
    hn::StoreU(hn::MulAdd(b2, hn::LoadU(kFloats, in + i - 2), sum), kFloats, out + i);
  }

  std::array<float, 2 * kMaxLanes + 1> padded_response{};
  float* response = padded_response.data() + kMaxLanes;
  response[0] = 1;
  for (float* h = response + 1; h <= response + kMaxLanes; ++h) {
    *h = -biquad.a1 * h[-1] - biquad.a2 * h[-2];
  }
  const Floats from_y1 = hn::LoadU(kFloats, response + 1);
  const Floats from_y2 = hn::Mul(hn::LoadU(kFloats, response), hn::Set(kFloats, -biquad.a2));
  out[-1] = history.y1;
  out[-2] = history.y2;
  for (float* at = out; at < out + frames; at += lanes) {
    Floats y = hn::Zero(kFloats);
    for (std::size_t k = 0; k < lanes; ++k) {
      y = hn::MulAdd(hn::Set(kFloats, at[k]), hn::LoadU(kFloats, response - k), y);
    }
    y = hn::MulAdd(hn::Set(kFloats, at[-2]), from_y2, y);
    hn::StoreU(hn::MulAdd(hn::Set(kFloats, at[-1]), from_y1, y), kFloats, at);
  }
  history = {(in + frames)[-1], (in + frames)[-2], (out + frames)[-1], (out + frames)[-2]};
}

}  // namespace

void listKernels(Kernels& kernels) {
  kernels = {resample, addToOne, addToTwo, filter, hwy::TargetName(HWY_TARGET)};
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
