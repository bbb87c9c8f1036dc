#include "synth/dsp.hpp"
#include "synth/node_type.hpp"

namespace earshot::synth {
namespace {

enum class Pass { low, high, band, notch };

/// A two-pole state-variable filter with trapezoidal integrators. Unlike a biquad, it stays stable
/// however fast it is swept.
template <Pass kPass>
class Filter {
 public:
  explicit Filter(NodeReader& read)
      : in_(read.signal("in")), hz_(read.signal("hz")), q_(read.signal("q", 0.70710678F)) {}

  void run(const Context& context, Block& out) {
    const Block& in = context[in_];
    for (std::size_t first = 0; first < kBlockFrames; first += kTuningFrames) {
      tune(context[hz_][first], context[q_][first]);
      // Local copies stay in registers: the compiler must assume that `out` overlaps the members.
      const Tuning tuning = tuning_;
      float band_state = flushTiny(band_state_);
      float low_state = flushTiny(low_state_);
      for (std::size_t i = first; i < first + kTuningFrames; ++i) {
        // Grouped so that each frame waits for as few operations of the last as it can.
        const float next_band = (band_state + tuning.drive_to_band * in[i]) +
                                (tuning.leak * band_state - tuning.drive_to_band * low_state);
        const float next_low =
            (low_state + tuning.drive_to_low * in[i]) +
            (tuning.drive_to_band * band_state - tuning.drive_to_low * low_state);
        out[i] =
            mix(in[i], (low_state + next_low) / 2, tuning.damping / 2 * (band_state + next_band));
        band_state = next_band;
        low_state = next_low;
      }
      band_state_ = band_state;
      low_state_ = low_state;
    }
  }

 private:
  static constexpr std::size_t kTuningFrames = 16;

  struct Tuning {
    float hz = 0;
    float q = 0;
    float damping = 0;
    float leak = 0;
    float drive_to_band = 0;
    float drive_to_low = 0;
  };

  static float mix(float in, float low, float band) {
    if constexpr (kPass == Pass::low) return low;
    if constexpr (kPass == Pass::high) return in - band - low;
    return kPass == Pass::band ? band : in - band;
  }

  void tune(float hz, float q) {
    hz = std::clamp(hz, 1.0F, 0.98F * kNyquistHz);
    q = std::clamp(q, 0.05F, 1000.0F);
    if (hz == tuning_.hz && q == tuning_.q) return;
    const float g = std::tan(kPi * hz / kRateHz);
    const float damping = 1 / q;
    const float drive = 2 * g / (1 + g * (g + damping));
    tuning_ = {hz, q, damping, -drive * (g + damping), drive, drive * g};
  }

  Wire in_;
  Wire hz_;
  Wire q_;
  Tuning tuning_;
  float band_state_ = 0;
  float low_state_ = 0;
};

constexpr NodeType kTypes[] = {
    nodeType<Filter<Pass::low>>("lowpass"),
    nodeType<Filter<Pass::high>>("highpass"),
    nodeType<Filter<Pass::band>>("bandpass"),
    nodeType<Filter<Pass::notch>>("notch"),
};

}  // namespace

std::span<const NodeType> filterTypes() { return kTypes; }

}  // namespace earshot::synth
