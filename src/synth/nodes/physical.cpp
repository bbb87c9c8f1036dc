#include "synth/dsp.hpp"
#include "synth/limits.hpp"
#include "synth/node_type.hpp"

namespace earshot::synth {
namespace {

/// The force of a collision: half a sine, whose samples sum to 1. A longer contact is a softer
/// one, which leaves the high modes still.
class Strike {
 public:
  explicit Strike(NodeReader& read)
      : trigger_(read.trigger()), seconds_(read.signal("seconds", 0)) {}

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      if (context[trigger_][i] != 0) {
        frames_left_ = std::max<std::int64_t>(1, framesIn(context[seconds_][i]));
        turns_per_frame_ = 0.5F / static_cast<float>(frames_left_);
        height_ = std::sin(kPi * turns_per_frame_);
      }
      out[i] = 0;
      if (frames_left_ == 0) continue;
      --frames_left_;
      out[i] = height_ * sineOfTurns((static_cast<float>(frames_left_) + 0.5F) * turns_per_frame_);
    }
  }

 private:
  Wire trigger_;
  Wire seconds_;
  std::int64_t frames_left_ = 0;
  float turns_per_frame_ = 0;
  float height_ = 0;
};

/// A solid body, as the decaying sines that it rings with. Each is a point that turns and shrinks.
class Modes {
 public:
  explicit Modes(NodeReader& read)
      : in_(read.signal("in")),
        pitch_(read.signal("pitch", 1)),
        vary_(read.number("vary", 0, 1, 0)) {
    for (const Setting& row : itemsOf(read.require("modes"), kMaxModes)) {
      if (row.kind() != Setting::Kind::list || row.list().size() != 3) {
        row.fail("must be a list of [hz, decay, level] rows");
      }
      const double decay_frames = row.list()[1].number(0.0001, kMaxSeconds) * kGraphRateHz;
      modes_.push_back({.hz = static_cast<float>(row.list()[0].number(1, kNyquistHz)),
                        .radius = std::pow(kDecayed, 1 / decay_frames),
                        .level = flushTiny(static_cast<float>(row.list()[2].number(-100, 100)))});
    }
  }

  void run(const Context& context, Block& out) {
    if (vary_ > 0) varyLevels(context.random);
    if (context[pitch_][0] != tuned_pitch_) tune(context[pitch_][0]);
    const Block& in = context[in_];
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      float sum = 0;
      for (Mode& mode : modes_) {
        const double x = mode.x * mode.cosine - mode.y * mode.sine + in[i];
        mode.y = mode.x * mode.sine + mode.y * mode.cosine;
        mode.x = x;
        sum += mode.level * static_cast<float>(mode.y);
      }
      out[i] = sum;
    }
    for (Mode& mode : modes_) {
      if (std::abs(mode.x) + std::abs(mode.y) < kTiny) mode.x = mode.y = 0;
    }
  }

 private:
  struct Mode {
    float hz;
    double radius;
    float level;
    double cosine = 0;
    double sine = 0;
    double x = 0;
    double y = 0;
  };

  /// Where a body is hit decides how much each mode gets. This is drawn once for each play.
  void varyLevels(Random& random) {
    for (Mode& mode : modes_) mode.level *= static_cast<float>(1 + random.between(-vary_, vary_));
    vary_ = 0;
  }

  void tune(float pitch) {
    tuned_pitch_ = pitch;
    for (Mode& mode : modes_) {
      const double hz = static_cast<double>(mode.hz) * pitch;
      const double radius = hz > 0 && hz < kNyquistHz ? mode.radius : 0;
      const double radians = 2 * std::numbers::pi * hz / kGraphRateHz;
      mode.cosine = radius * std::cos(radians);
      mode.sine = radius * std::sin(radians);
    }
  }

  Wire in_;
  Wire pitch_;
  float vary_;
  float tuned_pitch_ = 0;
  std::vector<Mode> modes_;
};

/// Air trapped in water. Each trigger makes a bubble, which rings at one frequency, dies the
/// sooner the smaller it is, and rises in pitch as it nears the surface.
class Bubbles {
 public:
  explicit Bubbles(NodeReader& read)
      : trigger_(read.trigger()),
        hz_(read.signal("hz")),
        level_(read.signal("level", 1)),
        rise_(read.signal("rise", 0.1F)) {}

  void run(const Context& context, Block& out) {
    out.fill(0);
    std::size_t done = 0;
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      if (context[trigger_][i] == 0) continue;
      ring(std::span(out).subspan(done, i - done));
      done = i;
      blow(context[hz_][i], context[level_][i], context[rise_][i]);
    }
    ring(std::span(out).subspan(done));
  }

 private:
  static constexpr float kInaudible = 1e-5F;

  struct Bubble {
    float level = 0;
    float fade = 0;
    float turns = 0;
    float step = 0;
    float step_rise = 0;

    [[nodiscard]] float turnsAfter(float frames) const {
      const float total = turns + frames * (step + frames * step_rise / 2);
      return total - static_cast<float>(static_cast<int>(total));
    }
  };

  /// Takes the place of the quietest bubble.
  void blow(float hz, float level, float rise) {
    hz = std::clamp(hz, 20.0F, kNyquistHz);
    const float damping_per_frame = (0.043F * hz + 0.0014F * hz * std::sqrt(hz)) / kRateHz;
    const float step = hz / kRateHz;
    const auto is_quieter = [](const Bubble& a, const Bubble& b) { return a.level < b.level; };
    *std::min_element(bubbles_.begin(), bubbles_.end(), is_quieter) = {
        .level = std::abs(level),
        .fade = std::exp(-damping_per_frame),
        .step = step,
        .step_rise = step * std::clamp(rise, 0.0F, 10.0F) * damping_per_frame};
  }

  void ring(std::span<float> out) {
    const auto frames = static_cast<int>(out.size());
    for (Bubble& bubble : bubbles_) {
      if (bubble.level < kInaudible) continue;
      // The wave has a loop of its own, because that one vectorizes.
      Block wave;
      for (int i = 0; i < frames; ++i) {
        wave[static_cast<std::size_t>(i)] = sineOfTurns(bubble.turnsAfter(static_cast<float>(i)));
      }
      float level = bubble.level;
      for (std::size_t i = 0; i < out.size(); ++i, level *= bubble.fade) out[i] += level * wave[i];
      bubble.turns = bubble.turnsAfter(static_cast<float>(frames));
      bubble.step += bubble.step_rise * static_cast<float>(frames);
      bubble.level = bubble.step < 0.5F ? level : 0;
    }
  }

  Wire trigger_;
  Wire hz_;
  Wire level_;
  Wire rise_;
  std::array<Bubble, kMaxBubbles> bubbles_;
};

constexpr NodeType kTypes[] = {
    nodeType<Strike>("strike"),
    nodeType<Modes>("modes"),
    nodeType<Bubbles>("bubbles"),
};

}  // namespace

std::span<const NodeType> physicalTypes() { return kTypes; }

}  // namespace earshot::synth
