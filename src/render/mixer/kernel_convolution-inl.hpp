// The convolution for HRTF. kernel.cpp includes this once for each instruction set, within its
// namespace for wide vectors, so there is no guard.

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
