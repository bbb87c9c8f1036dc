// The kernels that filter. kernel.cpp includes this once for each instruction set, within its
// namespace, so there is no guard.

/// A vector of frames for both ears.
struct EarSums {
  HWY_INLINE void add(Floats samples, Floats left_tap, Floats right_tap) {
    left = hn::MulAdd(samples, left_tap, left);
    right = hn::MulAdd(samples, right_tap, right);
  }
  HWY_INLINE void addTo(float* left_ear, float* right_ear) const {
    hn::StoreU(hn::Add(left, hn::LoadU(kFloats, left_ear)), kFloats, left_ear);
    hn::StoreU(hn::Add(right, hn::LoadU(kFloats, right_ear)), kFloats, right_ear);
  }

  Floats left;
  Floats right;
};

HWY_FLATTEN void convolve(const BinauralFilter& filter, const float* in, std::size_t frames,
                          std::array<float*, 2> ears) {
  static_assert(4 * kLanes <= kConvolutionStride);
  float* const left = ears[0] + filter.delays[0];
  float* const right = ears[1] + filter.delays[1];
  for (std::size_t i = 0; i < frames + filter.taps; i += 4 * kLanes) {
    EarSums a{hn::Zero(kFloats), hn::Zero(kFloats)}, b = a, c = a, d = a;
    // Taps that lie a vector apart meet the same samples, so each needs only one new load.
    for (std::size_t first = 0; first < kLanes; ++first) {
      const auto load = [&](std::size_t vector) HWY_ATTR {
        return hn::LoadU(kFloats, in + i + vector * kLanes - first);
      };
      Floats for_b = load(1), for_c = load(2), for_d = load(3);
      for (std::size_t tap = first; tap < filter.taps; tap += kLanes) {
        const Floats left_tap = hn::Set(kFloats, filter.responses[0][tap]);
        const Floats right_tap = hn::Set(kFloats, filter.responses[1][tap]);
        const Floats for_a = hn::LoadU(kFloats, in + i - tap);
        d.add(for_d, left_tap, right_tap);
        c.add(for_c, left_tap, right_tap);
        b.add(for_b, left_tap, right_tap);
        a.add(for_a, left_tap, right_tap);
        for_d = for_c, for_c = for_b, for_b = for_a;
      }
    }
    a.addTo(left + i, right + i);
    b.addTo(left + i + kLanes, right + i + kLanes);
    c.addTo(left + i + 2 * kLanes, right + i + 2 * kLanes);
    d.addTo(left + i + 3 * kLanes, right + i + 3 * kLanes);
  }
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
