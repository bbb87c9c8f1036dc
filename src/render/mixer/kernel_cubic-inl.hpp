// Cubic interpolation. kernel.cpp includes this once for each instruction set, within its namespace
// for wide vectors, so there is no guard.

/// One vector of outputs, each `t` of the way from s1 to s2.
struct Taps {
  Floats s0, s1, s2, s3, t;
};

/// The cubic through all four taps (Lagrange's), in Newton's form.
HWY_INLINE Floats valueOf(const Taps& taps) {
  const auto& [s0, s1, s2, s3, t] = taps;
  const Floats half = hn::Set(kFloats, 0.5F);
  const Floats one_third = hn::Set(kFloats, 1.0F / 3);
  const Floats rise = hn::Sub(s2, s1);
  const Floats second = hn::Sub(rise, hn::Sub(s1, s0));
  const Floats third = hn::NegMulAdd(hn::Set(kFloats, 3), rise, hn::Sub(s3, s0));
  const Floats bend = hn::MulAdd(hn::MulAdd(t, one_third, one_third), third, second);
  return hn::MulAdd(t, hn::MulAdd(hn::MulSub(t, half, half), bend, rise), s1);
}

HWY_INLINE Floats valueOf(Floats samples) { return samples; }

HWY_INLINE float fractionOf(std::uint64_t position) {
  return static_cast<float>(static_cast<std::uint32_t>(position)) * 0x1p-32F;
}

/// How `t` changes from one vector to the next, without a carry and with one. It is kept apart
/// from the cursor, which can then stay in registers.
using TStrides = std::array<float, 2>;

/// Walks through the input a vector at a time. Each lane keeps one distance in frames from lane 0
/// for good, so it may lie up to about half a frame outside s1 to s2. The same cubic is nearly as
/// good there, and no lane needs a position of its own.
class Cursor {
 public:
  /// `lags` is how far each lane lies past the frame that its reader gives it.
  HWY_INLINE Cursor(const float* samples, std::uint64_t position, std::uint64_t step, Floats lags)
      : first_tap_(samples + (position >> 32) - 1),
        whole_stride_(static_cast<std::size_t>(step * kLanes >> 32)),
        fraction_(static_cast<std::uint32_t>(position)),
        fraction_stride_(static_cast<std::uint32_t>(step * kLanes)),
        t_(hn::Add(lags, hn::Set(kFloats, fractionOf(position)))) {}

  [[nodiscard]] HWY_INLINE const float* firstTap() const { return first_tap_; }

  /// Moves on by a vector, and returns each lane's `t` before that.
  HWY_INLINE Floats take(const TStrides& t_strides) {
    fraction_ += fraction_stride_;
    const std::size_t carry = fraction_ < fraction_stride_ ? 1 : 0;
    first_tap_ += whole_stride_ + carry;
    const Floats t = t_;
    t_ = hn::Add(t, hn::Set(kFloats, t_strides[carry]));
    return t;
  }

 private:
  const float* first_tap_;
  std::size_t whole_stride_;
  std::uint32_t fraction_;
  std::uint32_t fraction_stride_;
  Floats t_;
};

/// The nearest whole distance of each lane from lane 0, and what that leaves.
struct LaneOffsets {
  HWY_INLINE explicit LaneOffsets(std::uint64_t step) {
    const Floats parts = hn::Mul(hn::Iota(kFloats, 0), hn::Set(kFloats, fractionOf(step)));
    const Ints rounded = hn::NearestInt(parts);
    const Ints whole = hn::Set(kInts, static_cast<std::int32_t>(step >> 32));
    frames = hn::Add(rounded, hn::Mul(hn::Iota(kInts, 0), whole));
    lags = hn::Sub(parts, hn::ConvertTo(kFloats, rounded));
  }

  Ints frames;
  Floats lags;
};

// A reader's `next` gives what `valueOf` needs for the next vector of outputs. `lanes` of them are
// wanted, and the others must not be read from far beyond the margin.

struct CopyReader {
  static constexpr std::size_t kUsualStep = 1;
  HWY_INLINE explicit CopyReader(const Resampling& in) : samples(in.samples) {}
  HWY_INLINE Floats next(const TStrides& /*strides*/, std::size_t /*lanes*/) {
    return hn::LoadU(kFloats, std::exchange(samples, samples + kLanes));
  }

  const float* samples;
};

/// Near a step of 1, each lane is one frame after its neighbour, so the taps are four plain loads.
struct NearUnityReader {
  static constexpr std::size_t kUsualStep = 1;
  /// How far the lanes may drift apart, in frames: the error is then that of Catmull-Rom.
  static constexpr std::uint64_t kMaxSpread = kOneFrame * 5 / 4;

  // The position is that of the vector's middle, moved back to lane 0 at a step of 1. That can be
  // negative, so it counts from a frame earlier.
  HWY_INLINE explicit NearUnityReader(const Resampling& in)
      : cursor(in.samples - 1,
               kOneFrame + in.fraction + (kLanes - 1) * in.step / 2 - (kLanes - 1) * kOneFrame / 2,
               in.step,
               hn::Mul(hn::Sub(hn::Iota(kFloats, 0), hn::Set(kFloats, 0.5F * (kLanes - 1))),
                       hn::Set(kFloats,
                               static_cast<float>(static_cast<std::int64_t>(in.step - kOneFrame)) *
                                   0x1p-32F))) {}

  HWY_INLINE Taps next(const TStrides& strides, std::size_t /*lanes*/) {
    const float* taps = cursor.firstTap();
    const auto tap = [&](int k) HWY_ATTR { return hn::LoadU(kFloats, taps + k); };
    return {tap(0), tap(1), tap(2), tap(3), cursor.take(strides)};
  }

  Cursor cursor;
};

/// Below a step of 1, a vector's taps all lie within one load, and a permute picks them.
struct SlowReader {
  static constexpr std::size_t kUsualStep = 1;
  HWY_INLINE explicit SlowReader(const Resampling& in)
      : offsets(in.step), cursor(in.samples, in.fraction, in.step, offsets.lags) {}

  HWY_INLINE Taps next(const TStrides& strides, std::size_t /*lanes*/) {
    const float* taps = cursor.firstTap();
    const auto lanes = hn::IndicesFromVec(kFloats, offsets.frames);
    const auto tap = [&](int k) HWY_ATTR {
      return hn::TableLookupLanes(hn::LoadU(kFloats, taps + k), lanes);
    };
    return {tap(0), tap(1), tap(2), tap(3), cursor.take(strides)};
  }

  LaneOffsets offsets;
  Cursor cursor;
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
  static constexpr std::size_t kUsualStep = 2;
  HWY_INLINE explicit FastReader(const Resampling& in)
      : cursor(in.samples, in.fraction, in.step, LaneOffsets(in.step).lags) {
    std::array<std::int32_t, kLanes> frames;
    hn::StoreU(LaneOffsets(in.step).frames, kInts, frames.data());
    std::copy(frames.begin(), frames.end(), offsets.begin());
  }

  HWY_INLINE Taps next(const TStrides& strides, std::size_t lanes) {
    const auto taps_of = [&](std::size_t lane) {
      return cursor.firstTap() + (lane < lanes ? offsets[lane] : 0);
    };
    const auto row = [&](std::size_t number) HWY_ATTR { return loadRow(kFloats, taps_of, number); };
    const Floats r0 = row(0), r1 = row(1), r2 = row(2), r3 = row(3);
    const Floats early_even = lower(r0, r2), early_odd = lower(r1, r3);
    const Floats late_even = upper(r0, r2), late_odd = upper(r1, r3);
    return {lower(early_even, early_odd), upper(early_even, early_odd), lower(late_even, late_odd),
            upper(late_even, late_odd), cursor.take(strides)};
  }

  Cursor cursor;
  std::array<std::ptrdiff_t, kLanes> offsets;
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

// Each vector is stored a turn after it is computed, which hides the cubic's latency.
template <class Reader, class... Outputs>
HWY_INLINE void run(const Resampling& in, Outputs... outputs) {
  // The upcoming voice probably reads as fast as this one.
  constexpr std::size_t kLinesPerPass = (Reader::kUsualStep * 2 * kLanes + 15) / 16;
  const auto prefetch_stride =
      static_cast<std::size_t>(in.step * 2 * kLanes * sizeof(float) / kLinesPerPass >> 32);
  std::uintptr_t upcoming = in.upcoming;
  const std::size_t end = in.frames;
  const TStrides strides{fractionOf(in.step * kLanes), fractionOf(in.step * kLanes) - 1};
  Reader reader(in);
  Floats y = valueOf(reader.next(strides, end));
  std::size_t i = 0;
  const auto turn = [&](std::size_t lanes) HWY_ATTR {
    const Floats next = valueOf(reader.next(strides, lanes));
    (outputs.put(i, y), ...);
    y = next;
    i += kLanes;
  };
  const auto fetchAhead = [&] {
    for (std::size_t line = 0; line < kLinesPerPass; ++line, upcoming += prefetch_stride) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never read through.
      hwy::Prefetch(reinterpret_cast<const float*>(upcoming));
    }
  };
  fetchAhead();
  fetchAhead();
  while (i + 3 * kLanes <= end) {
    fetchAhead();
    turn(kLanes);
    turn(kLanes);
  }
  while (i + kLanes < end) turn(end - i - kLanes);
  y = hn::IfThenElseZero(hn::FirstN(kFloats, end - i), y);
  (outputs.put(i, y), ...);
}

template <class... Outputs>
HWY_INLINE void interpolate(const Resampling& in, Outputs... outputs) {
  const std::uint64_t drift = in.step > kOneFrame ? in.step - kOneFrame : kOneFrame - in.step;
  if (drift == 0 && in.fraction == 0) return run<CopyReader>(in, outputs...);
  if (drift * (kLanes - 1) <= NearUnityReader::kMaxSpread)
    return run<NearUnityReader>(in, outputs...);
  if (in.step < kOneFrame) return run<SlowReader>(in, outputs...);
  run<FastReader>(in, outputs...);
}

HWY_FLATTEN void resample(const Resampling& in, float* out) { interpolate(in, Storing{out}); }

HWY_FLATTEN void addToOne(const Resampling& in, const Send& send) { interpolate(in, Adding(send)); }

HWY_FLATTEN void addToThree(const Resampling& in, const Send& first, const Send& second,
                            const Send& third) {
  interpolate(in, Adding(first), Adding(second), Adding(third));
}

HWY_FLATTEN void addToTwo(const Resampling& in, const Send& first, const Send& second) {
  interpolate(in, Adding(first), Adding(second));
}
