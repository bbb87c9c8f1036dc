#include "synth/dsp.hpp"
#include "synth/node_type.hpp"

// Each wave is the ideal one smoothed by a cubic B-spline four frames wide, before it is sampled.
// That scales a harmonic at f by sinc(f / rate)^4, which all but removes those that would fold back
// to low frequencies. Only the two frames on each side of a jump or a corner need correcting.
namespace earshot::synth {
namespace {

/// What smoothing adds to a unit jump, this many frames before it.
float jumpResidue(float frames) {
  const float outer = std::max(2 - frames, 0.0F);
  const float inner = std::max(1 - frames, 0.0F);
  return (outer * outer * outer * outer - 4 * inner * inner * inner * inner) / 24;
}

/// What smoothing adds to a unit change of slope, this many frames from it.
float cornerResidue(float frames) {
  const float outer = std::max(2 - frames, 0.0F);
  const float inner = std::max(1 - frames, 0.0F);
  return (outer * outer * outer * outer * outer - 4 * inner * inner * inner * inner * inner) / 120;
}

float wrapped(float turns) { return turns < 0 ? turns + 1 : turns; }

float smoothSaw(float turns, float step) {
  float value = 2 * turns - 1;
  if (turns < 2 * step) value += 2 * jumpResidue(turns / step);
  if (1 - turns < 2 * step) value -= 2 * jumpResidue((1 - turns) / step);
  return value;
}

/// The rounding of a triangle's corner at phase 0.
float roundedCorner(float turns, float step) {
  float residue = 0;
  if (turns < 2 * step) residue += cornerResidue(turns / step);
  if (1 - turns < 2 * step) residue += cornerResidue((1 - turns) / step);
  return 8 * step * residue;
}

/// What all the oscillators share: the frequency, and the phase that it turns.
class Phasor {
 public:
  explicit Phasor(NodeReader& read)
      : hz_(read.signal("hz")),
        phase_(static_cast<std::uint32_t>(std::llround(read.number("phase", 0, 1, 0) * 0x1p32))) {}

  /// Calls `wave(frame, turns, turns_per_frame)`. A frequency too high to carry is silent.
  template <class Wave>
  void run(const Context& context, Block& out, Wave wave) {
    const Block& hz = context[hz_];
    if (isSteady(hz)) return play(hz[0], 0, kBlockFrames, out, wave);
    for (std::size_t i = 0; i < kBlockFrames; ++i) play(hz[i], i, 1, out, wave);
  }

  /// Whether the whole of the next block is more than two frames from where the phase wraps.
  [[nodiscard]] bool staysClearOfWrap(const Context& context) const {
    const float step = context[hz_][0] / kRateHz;
    const float turns = static_cast<float>(phase_) * 0x1p-32F;
    const auto isInside = [&](float frame) { return std::abs(turns + frame * step - 0.5F) < 0.5F; };
    return isInside(-2) && isInside(kBlockFrames + 2) && isSteady(context[hz_]);
  }

 private:
  static bool isSteady(const Block& block) {
    int changes = 0;
    for (const float value : block) changes += value != block[0] ? 1 : 0;
    return changes == 0;
  }

  template <class Wave>
  void play(float hz, std::size_t first, std::size_t frames, Block& out, Wave wave) {
    const float step = std::abs(hz) * (1 / kRateHz);
    if (step >= 0.5F) {
      std::fill_n(&out[first], frames, 0.0F);
      return;
    }
    const auto advance =
        static_cast<std::uint32_t>(static_cast<std::int64_t>(hz * (0x1p32 / kRateHz)));
    std::uint32_t phase = phase_;
    for (std::size_t i = first; i < first + frames; ++i, phase += advance) {
      out[i] = wave(i, static_cast<float>(static_cast<std::int32_t>(phase >> 8)) * 0x1p-24F, step);
    }
    phase_ = phase;
  }

  Wire hz_;
  std::uint32_t phase_;  ///< An integer wraps by itself, and is as exact after hours as at first.
};

class Sine {
 public:
  explicit Sine(NodeReader& read) : phasor_(read) {}

  void run(const Context& context, Block& out) {
    phasor_.run(context, out, [](std::size_t, float turns, float) { return sineOfTurns(turns); });
  }

 private:
  Phasor phasor_;
};

class Saw {
 public:
  explicit Saw(NodeReader& read) : phasor_(read) {}

  void run(const Context& context, Block& out) {
    // Most blocks of a low saw are a plain slope, which vectorizes.
    if (phasor_.staysClearOfWrap(context)) {
      phasor_.run(context, out, [](std::size_t, float turns, float) { return 2 * turns - 1; });
    } else {
      phasor_.run(context, out,
                  [](std::size_t, float turns, float step) { return smoothSaw(turns, step); });
    }
  }

 private:
  Phasor phasor_;
};

/// The difference of two saws, so it has no offset at any width.
class Square {
 public:
  explicit Square(NodeReader& read) : phasor_(read), width_(read.signal("width", 0.5F)) {}

  void run(const Context& context, Block& out) {
    const Block& width = context[width_];
    phasor_.run(context, out, [&](std::size_t i, float turns, float step) {
      const float lagging = wrapped(turns - std::clamp(width[i], 0.0F, 1.0F));
      return smoothSaw(lagging, step) - smoothSaw(turns, step);
    });
  }

 private:
  Phasor phasor_;
  Wire width_;
};

class Triangle {
 public:
  explicit Triangle(NodeReader& read) : phasor_(read) {}

  void run(const Context& context, Block& out) {
    phasor_.run(context, out, [](std::size_t, float turns, float step) {
      // It starts from zero and rises, as a sine does.
      const float from_trough = wrapped(turns - 0.75F);
      return 1 - 4 * std::abs(from_trough - 0.5F) + roundedCorner(from_trough, step) -
             roundedCorner(wrapped(turns - 0.25F), step);
    });
  }

 private:
  Phasor phasor_;
};

constexpr NodeType kTypes[] = {
    nodeType<Sine>("sine"),
    nodeType<Saw>("saw"),
    nodeType<Square>("square"),
    nodeType<Triangle>("triangle"),
};

}  // namespace

std::span<const NodeType> oscillatorTypes() { return kTypes; }

}  // namespace earshot::synth
