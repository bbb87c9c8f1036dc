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

// `SlowReader` has four bits for a lane.
constexpr std::size_t kMaxLanes = 16;
static_assert(kMaxLanes <= kKernelMargin);
constexpr hn::CappedTag<float, kMaxLanes> kFloats;
constexpr std::size_t kLanes = hn::MaxLanes(kFloats);
constexpr hn::RebindToSigned<decltype(kFloats)> kInts;
constexpr hn::RebindToUnsigned<decltype(kFloats)> kWords;
using Floats = hn::Vec<decltype(kFloats)>;
using Words = hn::Vec<decltype(kWords)>;
using Ints = hn::Vec<decltype(kInts)>;

/// One vector of outputs, each `t` of the way from s1 to s2.
struct Taps {
  Floats s0, s1, s2, s3, t;
};

/// Catmull-Rom, as the line from s1 to s2 plus a bend that vanishes at both.
HWY_INLINE Floats valueOf(const Taps& taps) {
  const auto& [s0, s1, s2, s3, t] = taps;
  const Floats half = hn::Set(kFloats, 0.5F);
  const Floats rise = hn::Sub(s2, s1);
  const Floats second = hn::Sub(rise, hn::Sub(s1, s0));
  const Floats third = hn::NegMulAdd(hn::Set(kFloats, 3), rise, hn::Sub(s3, s0));
  const Floats bend = hn::MulAdd(t, third, second);
  return hn::MulAdd(t, hn::MulAdd(hn::MulSub(t, half, half), bend, rise), s1);
}

HWY_INLINE Floats valueOf(Floats samples) { return samples; }

/// Lane i holds the lower 32 bits of `first + i × step`.
HWY_INLINE Words series(std::uint64_t first, std::uint64_t step) {
  const Words steps =
      hn::Mul(hn::Iota(kWords, 0), hn::Set(kWords, static_cast<std::uint32_t>(step)));
  return hn::Add(hn::Set(kWords, static_cast<std::uint32_t>(first)), steps);
}

/// A fraction of a frame in each lane, which wraps round by itself. It is kept less one half, as
/// only signed numbers compare and convert quickly.
class Fractions {
 public:
  HWY_INLINE Fractions(std::uint64_t first, std::uint64_t step)
      : words_(series(first + kOneFrame / 2, step)) {}

  HWY_INLINE void advance(Words stride) { words_ = hn::Add(words_, stride); }
  [[nodiscard]] HWY_INLINE Ints lessHalf() const { return hn::BitCast(kInts, words_); }
  [[nodiscard]] HWY_INLINE Floats value() const {
    return hn::MulAdd(hn::ConvertTo(kFloats, lessHalf()), hn::Set(kFloats, 0x1p-32F),
                      hn::Set(kFloats, 0.5F));
  }

 private:
  Words words_;
};

/// Where one lane of the next vector lies in the input.
struct Cursor {
  HWY_INLINE explicit Cursor(const Resampling& in, std::size_t lane = 0)
      : samples(in.samples - lane),
        position(in.fraction + lane * in.step),
        stride(in.step * kLanes),
        fraction_stride(hn::Set(kWords, static_cast<std::uint32_t>(stride))) {}

  /// Moves on by a vector, and returns where it was.
  HWY_INLINE const float* take() {
    return samples + (std::exchange(position, position + stride) >> 32);
  }

  const float* samples;
  std::uint64_t position;
  std::uint64_t stride;
  Words fraction_stride;
};

template <std::size_t kCount>
struct Loads {
  Floats at[kCount];  // NOLINT(modernize-avoid-c-arrays): a template would drop their alignment.
};

template <std::size_t... kOffsets>
HWY_INLINE Loads<sizeof...(kOffsets)> loadAt(const float* samples) {
  return {hn::LoadU(kFloats, samples + kOffsets)...};
}

// A reader gives a vector of outputs in two steps: `load` fetches the samples around them, and
// `pick` sorts those into taps.

struct CopyReader {
  HWY_INLINE explicit CopyReader(const Resampling& in) : cursor(in) {}
  HWY_INLINE Floats load() { return hn::LoadU(kFloats, cursor.take() + 1); }
  HWY_INLINE static Floats pick(Floats samples) { return samples; }

  Cursor cursor;
};

/// Across one vector the cursor gains or loses less than a frame, so every tap is one of two loads.
struct NearUnityReader {
  HWY_INLINE explicit NearUnityReader(const Resampling& in)
      : cursor(in, in.step < kOneFrame ? kLanes - 1 : 0),
        own(in.fraction, in.step),
        of_hindmost(cursor.position, 0) {}

  HWY_INLINE Loads<5> load() { return loadAt<0, 1, 2, 3, 4>(cursor.take()); }

  HWY_INLINE Taps pick(const Loads<5>& loads) {
    const auto has_wrapped =
        hn::RebindMask(kFloats, hn::Lt(own.lessHalf(), of_hindmost.lessHalf()));
    const auto tap = [&](int k) HWY_ATTR {
      return hn::IfThenElse(has_wrapped, loads.at[k + 1], loads.at[k]);
    };
    const Floats t = own.value();
    own.advance(cursor.fraction_stride);
    of_hindmost.advance(cursor.fraction_stride);
    return {tap(0), tap(1), tap(2), tap(3), t};
  }

  Cursor cursor;  ///< Of the lane that lags most behind a step of 1.
  Fractions own;
  Fractions of_hindmost;
};

/// Below a step of 1, a vector's taps all lie within one load, and a permute picks them.
struct SlowReader {
  HWY_INLINE explicit SlowReader(const Resampling& in)
      : cursor(in), fraction(hn::Set(kWords, in.fraction)), ahead(series(0, in.step >> 4)) {}

  HWY_INLINE Loads<4> load() { return loadAt<0, 1, 2, 3>(cursor.take()); }

  HWY_INLINE Taps pick(const Loads<4>& loads) {
    const Words offset = hn::Add(hn::ShiftRight<4>(fraction), ahead);
    fraction = hn::Add(fraction, cursor.fraction_stride);
    const auto lanes = hn::IndicesFromVec(kFloats, hn::BitCast(kInts, hn::ShiftRight<28>(offset)));
    const auto tap = [&](int k) HWY_ATTR { return hn::TableLookupLanes(loads.at[k], lanes); };
    const Ints within = hn::BitCast(kInts, hn::And(offset, hn::Set(kWords, (1U << 28) - 1)));
    const Floats t = hn::ConvertTo(kFloats, within);
    return {tap(0), tap(1), tap(2), tap(3), hn::Mul(t, hn::Set(kFloats, 0x1p-28F))};
  }

  Cursor cursor;
  Words fraction;
  Words ahead;
};

#if HWY_TARGET == HWY_SCALAR
/// With one lane, that is all of them.
using FastReader = NearUnityReader;
#else
/// The four taps of output `row` in the lowest 128 bits, and of every fourth after it above.
template <class Tag, class TapsOf>
HWY_INLINE hn::Vec<Tag> loadRow(Tag tag, const TapsOf& taps_of, std::size_t row) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, taps_of(row));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, loadRow(half, taps_of, row + hn::MaxLanes(half)),
                       loadRow(half, taps_of, row));
  }
}

/// Any step. Loading each output's four taps and transposing them is far quicker than gathers.
struct FastReader {
  HWY_INLINE explicit FastReader(const Resampling& in)
      : cursor(in),
        fractions(in.fraction, in.step),
        step(in.step),
        last(in.fraction + (in.frames - 1) * in.step) {}

  /// Only the place, as there are not registers enough to hold the rows meanwhile.
  HWY_INLINE std::uint64_t load() {
    return std::exchange(cursor.position, cursor.position + cursor.stride);
  }

  [[nodiscard]] HWY_INLINE Loads<4> loadRows(std::uint64_t first, std::uint64_t limit) const {
    const auto taps_of = [&](std::size_t lane) {
      return cursor.samples + (std::min(limit, first + lane * step) >> 32);
    };
    const auto row = [&](std::size_t number) HWY_ATTR { return loadRow(kFloats, taps_of, number); };
    return {row(0), row(1), row(2), row(3)};
  }

  HWY_INLINE Taps pick(std::uint64_t first) {
    // The spare lanes of the last vector could lie far beyond the margin.
    const Loads<4> rows =
        HWY_UNLIKELY(cursor.position > last) ? loadRows(first, last) : loadRows(first, UINT64_MAX);
    const auto lower = [](Floats a, Floats b)
                           HWY_ATTR { return hn::InterleaveLower(kFloats, a, b); };
    const auto upper = [](Floats a, Floats b)
                           HWY_ATTR { return hn::InterleaveUpper(kFloats, a, b); };
    const auto& [r0, r1, r2, r3] = rows.at;
    const Floats early_even = lower(r0, r2), early_odd = lower(r1, r3);
    const Floats late_even = upper(r0, r2), late_odd = upper(r1, r3);
    const Floats t = fractions.value();
    fractions.advance(cursor.fraction_stride);
    return {lower(early_even, early_odd), upper(early_even, early_odd), lower(late_even, late_odd),
            upper(late_even, late_odd), t};
  }

  Cursor cursor;
  Fractions fractions;
  std::uint64_t step;
  std::uint64_t last;
};
#endif

/// Writes vectors of outputs one after another.
struct Storing {
  HWY_INLINE void put(std::size_t frame, Floats y) const { hn::StoreU(y, kFloats, out + frame); }

  float* out;
};

/// Adds them to a send, under its ramp.
struct Adding {
  HWY_INLINE explicit Adding(const Send& send)
      : out(send.samples),
        gains(hn::MulAdd(hn::Iota(kFloats, 0), hn::Set(kFloats, send.slope),
                         hn::Set(kFloats, send.gain))),
        stride(hn::Set(kFloats, send.slope * kLanes)) {}

  HWY_INLINE void put(std::size_t frame, Floats y) {
    hn::StoreU(hn::MulAdd(y, gains, hn::LoadU(kFloats, out + frame)), kFloats, out + frame);
    gains = hn::Add(gains, stride);
  }

  float* out;
  Floats gains;
  Floats stride;
};

// Taps are picked a turn before they are needed, which hides their latency. With the stores between
// `load` and `pick`, a compiler cannot load a sample twice to save a register.
template <class Reader, class... Outputs>
HWY_INLINE void run(const Resampling& in, Outputs... outputs) {
  const std::uintptr_t upcoming = in.upcoming;
  const std::size_t end = in.frames;
  Reader reader(in);
  auto taps = reader.pick(reader.load());
  std::size_t i = 0;
  for (; i + kLanes < end; i += kLanes) {
    const Floats y = valueOf(taps);
    const auto loads = reader.load();
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read through.
    hwy::Prefetch(reinterpret_cast<const float*>(upcoming + i * sizeof(float)));
    (outputs.put(i, y), ...);
    taps = reader.pick(loads);
  }
  const Floats y = hn::IfThenElseZero(hn::FirstN(kFloats, end - i), valueOf(taps));
  (outputs.put(i, y), ...);
}

template <class... Outputs>
HWY_INLINE void interpolate(const Resampling& in, Outputs... outputs) {
  const std::uint64_t drift = in.step > kOneFrame ? in.step - kOneFrame : kOneFrame - in.step;
  if (drift == 0 && in.fraction == 0) return run<CopyReader>(in, outputs...);
  if (drift * (kLanes - 1) < kOneFrame) return run<NearUnityReader>(in, outputs...);
  if (in.step < kOneFrame) return run<SlowReader>(in, outputs...);
  run<FastReader>(in, outputs...);
}

HWY_FLATTEN void resample(const Resampling& in, float* out) { interpolate(in, Storing{out}); }

HWY_FLATTEN void addToOne(const Resampling& in, const Send& send) { interpolate(in, Adding(send)); }

HWY_FLATTEN void addToTwo(const Resampling& in, const Send& first, const Send& second) {
  interpolate(in, Adding(first), Adding(second));
}

/// The feedback is unrolled over a vector: each of its outputs is a sum of the poles' impulse
/// response, once for each input so far and once for the two outputs before the vector.
void filter(const Biquad& biquad, BiquadHistory& history, float* in, float* out,
            std::size_t frames) {
  constexpr float kAgainstDenormals = 1e-20F;
  in[-1] = history.x1;
  in[-2] = history.x2;
  const Floats b0 = hn::Set(kFloats, biquad.b0);
  const Floats b1 = hn::Set(kFloats, biquad.b1);
  const Floats b2 = hn::Set(kFloats, biquad.b2);
  for (std::size_t i = 0; i < frames; i += kLanes) {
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
  for (float* at = out; at < out + frames; at += kLanes) {
    Floats y = hn::Zero(kFloats);
    for (std::size_t k = 0; k < kLanes; ++k) {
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
