#include "synth/dsp.hpp"
#include "synth/limits.hpp"
#include "synth/node_type.hpp"

namespace earshot::synth {
namespace {

class Noise {
 public:
  explicit Noise(NodeReader& read)
      : color_(static_cast<Color>(read.choice("color", {"white", "pink", "brown"}))) {}

  void run(const Context& context, Block& out) {
    // One draw has the bits for four frames.
    for (std::size_t i = 0; i < kBlockFrames; i += 4) {
      const std::uint64_t bits = context.random.bits();
      for (std::size_t part = 0; part < 4; ++part) {
        const auto number = static_cast<std::int16_t>(bits >> (16 * part));
        out[i + part] = (static_cast<float>(number) + 0.5F) * 0x1p-15F;
      }
    }
    if (color_ == Color::pink) makePink(out);
    if (color_ == Color::brown) makeBrown(out);
  }

 private:
  enum class Color { white, pink, brown };

  /// Low-passes whose corners rise fivefold, from 20 Hz, sum to a slope of -3 dB an octave.
  void makePink(Block& block) {
    constexpr std::array kRates{0.0026F, 0.013F, 0.064F, 0.28F};
    constexpr std::array kWeights{3.6F, 1.27F, 0.58F, 0.27F};
    std::array<float, 4> lows = lows_;
    for (float& sample : block) {
      float sum = 0.12F * sample;
      for (std::size_t i = 0; i < lows.size(); ++i) {
        lows[i] = lows[i] * (1 - kRates[i]) + kRates[i] * sample;
        sum += kWeights[i] * lows[i];
      }
      sample = sum;
    }
    lows_ = lows;
  }

  /// A sum that leaks below 40 Hz, so that it cannot wander off.
  void makeBrown(Block& block) {
    float low = lows_[0];
    for (float& sample : block) sample = low = 0.995F * low + 0.04F * sample;
    lows_[0] = low;
  }

  Color color_;
  std::array<float, 4> lows_{};
};

/// Holds a random place between two signals, and draws another on each trigger.
class RandomValue {
 public:
  explicit RandomValue(NodeReader& read)
      : min_(read.signal("min", 0)), max_(read.signal("max", 1)), trigger_(read.trigger()) {}

  void run(const Context& context, Block& out) {
    const Block& min = context[min_];
    const Block& max = context[max_];
    const Block& trigger = context[trigger_];
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      if (trigger[i] != 0 || place_ < 0) place_ = static_cast<float>(context.random.between(0, 1));
      out[i] = min[i] + place_ * (max[i] - min[i]);
    }
  }

 private:
  Wire min_;
  Wire max_;
  Wire trigger_;
  float place_ = -1;  ///< Negative until the first draw.
};

/// Holds one number of a list. The first is chosen from the start, and the first trigger keeps it.
class Pick {
 public:
  explicit Pick(NodeReader& read)
      : trigger_(read.trigger()), is_random_(read.choice("order", {"random", "sequence"}) == 0) {
    for (const Setting& value : itemsOf(read.require("values"), kMaxListedNumbers)) {
      values_.push_back(flushTiny(static_cast<float>(value.number(-kMaxValue, kMaxValue))));
    }
  }

  void run(const Context& context, Block& out) {
    const Block& trigger = context[trigger_];
    const auto draw = [&] { return static_cast<std::size_t>(context.random.bits() >> 32); };
    if (is_random_ && !has_run_) index_ = draw() % values_.size();
    has_run_ = true;
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      if (trigger[i] != 0) {
        if (has_fired_) index_ = (is_random_ ? draw() : index_ + 1) % values_.size();
        has_fired_ = true;
      }
      out[i] = values_[index_];
    }
  }

 private:
  Wire trigger_;
  bool is_random_;
  std::vector<float> values_;
  std::size_t index_ = 0;
  bool has_run_ = false;
  bool has_fired_ = false;
};

/// Fires at random moments, as raindrops fall.
class Scatter {
 public:
  explicit Scatter(NodeReader& read) : rate_(read.signal("rate")) {}

  void run(const Context& context, Block& out) {
    const Block& rate = context[rate_];
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      out[i] = context.random.between(0, kGraphRateHz) < rate[i] ? 1 : 0;
    }
  }

 private:
  Wire rate_;
};

constexpr NodeType kTypes[] = {
    nodeType<Noise>("noise"),
    nodeType<RandomValue>("random"),
    nodeType<Pick>("pick"),
    nodeType<Scatter>("scatter", Flow::trigger),
};

}  // namespace

std::span<const NodeType> randomTypes() { return kTypes; }

}  // namespace earshot::synth
