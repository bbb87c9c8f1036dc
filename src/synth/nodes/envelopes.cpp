#include "synth/dsp.hpp"
#include "synth/node_type.hpp"

namespace earshot::synth {
namespace {

/// One stage of an envelope. It starts from wherever the last one got to, so nothing jumps.
class Stage {
 public:
  void rise(float seconds) {
    begin(1, seconds);
    factor_ = 1;
    offset_ = (target_ - level_) / static_cast<double>(frames_left_);
  }

  /// Falls exponentially by 60 dB, aiming just past the target so as to land on it.
  void fall(float target, float seconds) {
    begin(target, seconds);
    const double aim = (target_ - kDecayed * level_) / (1 - kDecayed);
    factor_ = std::pow(kDecayed, 1 / static_cast<double>(frames_left_));
    offset_ = aim * (1 - factor_);
  }

  float next() {
    if (frames_left_ > 0) level_ = --frames_left_ == 0 ? target_ : level_ * factor_ + offset_;
    return static_cast<float>(level_);
  }

  [[nodiscard]] bool isOver() const { return frames_left_ == 0; }

 private:
  void begin(float target, float seconds) {
    target_ = target;
    frames_left_ = std::max<std::int64_t>(1, framesIn(seconds));
  }

  double level_ = 0;
  double target_ = 0;
  double factor_ = 1;
  double offset_ = 0;
  std::int64_t frames_left_ = 0;
};

/// Each input is read as its stage begins.
template <bool kSustains>
class Envelope {
 public:
  explicit Envelope(NodeReader& read)
      : trigger_(read.trigger()),
        attack_(read.signal("attack", 0.002F)),
        decay_(read.signal("decay")) {
    if constexpr (kSustains) {
      sustain_ = read.signal("sustain");
      release_ = read.signal("release");
      stop_ = read.optionalTrigger("stop");
    }
  }

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      if (context[trigger_][i] != 0) {
        stage_.rise(context[attack_][i]);
        is_rising_ = true;
      } else if (kSustains && context[stop_][i] != 0) {
        stage_.fall(0, context[release_][i]);
        is_rising_ = false;
      } else if (is_rising_ && stage_.isOver()) {
        stage_.fall(kSustains ? context[sustain_][i] : 0, context[decay_][i]);
        is_rising_ = false;
      }
      out[i] = stage_.next();
    }
  }

 private:
  Wire trigger_;
  Wire attack_;
  Wire decay_;
  Wire sustain_{};
  Wire release_{};
  Wire stop_{};
  Stage stage_;
  bool is_rising_ = false;
};

constexpr NodeType kTypes[] = {
    nodeType<Envelope<false>>("ad"),
    nodeType<Envelope<true>>("adsr"),
};

}  // namespace

std::span<const NodeType> envelopeTypes() { return kTypes; }

}  // namespace earshot::synth
