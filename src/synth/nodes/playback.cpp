#include "synth/dsp.hpp"
#include "synth/node_type.hpp"

namespace earshot::synth {
namespace {

/// Gives the echoes alone. Its feedback is the only loop that a graph can have.
class Delay {
 public:
  explicit Delay(NodeReader& read)
      : in_(read.signal("in")),
        seconds_(read.signal("seconds")),
        feedback_(read.signal("feedback", 0)),
        damping_(read.number("damping", 0, 1, 0)) {
    const Setting& seconds = read.require("seconds");
    const Setting* max_seconds = read.find("max_seconds");
    const bool is_fixed = seconds.kind() == Setting::Kind::number;
    if (!is_fixed && !max_seconds) seconds.fail("varies, so the delay needs \"max_seconds\"");
    const double longest = read.delaySeconds(max_seconds ? *max_seconds : seconds);
    if (is_fixed && seconds.number() > longest) seconds.fail("is more than \"max_seconds\"");
    max_frames_ = std::max(1.0, longest * kGraphRateHz);
    line_.resize(static_cast<std::size_t>(max_frames_) + 2);
  }

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      const double frames = std::clamp<double>(context[seconds_][i] * kRateHz, 1, max_frames_);
      const auto whole = static_cast<std::size_t>(frames);
      const auto fraction = static_cast<float>(frames - static_cast<double>(whole));
      out[i] = past(whole) + fraction * (past(whole + 1) - past(whole));
      damped_ = flushTiny(out[i] + damping_ * (damped_ - out[i]));
      line_[head_] = flushTiny(context[in_][i] + context[feedback_][i] * damped_);
      if (++head_ == line_.size()) head_ = 0;
    }
  }

  [[nodiscard]] std::size_t bufferBytes() const { return line_.size() * sizeof(float); }

 private:
  [[nodiscard]] float past(std::size_t frames) const {
    return line_[head_ >= frames ? head_ - frames : head_ + line_.size() - frames];
  }

  Wire in_;
  Wire seconds_;
  Wire feedback_;
  float damping_;
  double max_frames_;
  std::vector<float> line_;
  std::size_t head_ = 0;
  float damped_ = 0;
};

/// Plays a recording from its beginning on each trigger.
class Player {
 public:
  explicit Player(NodeReader& read)
      : recording_(read.recording("recording")),
        trigger_(read.trigger()),
        pitch_(read.signal("pitch", 1)),
        frames_(static_cast<std::int64_t>(recording_->samples.size())),
        position_(static_cast<double>(frames_)) {
    if (const Setting* loop = read.find("loop")) loops_ = loop->flag();
  }

  void run(const Context& context, Block& out) {
    const auto end = static_cast<double>(frames_);
    const double step = static_cast<double>(recording_->rate_hz) / kGraphRateHz;
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      if (context[trigger_][i] != 0) position_ = 0;
      out[i] = 0;
      if (position_ >= end) continue;
      out[i] = interpolate();
      position_ += step * std::clamp(context[pitch_][i], 0.0F, 16.0F);
      if (loops_ && position_ >= end) position_ = std::fmod(position_, end);
    }
  }

 private:
  [[nodiscard]] float sample(std::int64_t frame) const {
    if (frame < 0 || frame >= frames_) {
      if (!loops_) return 0;
      frame = (frame + frames_) % frames_;
    }
    return recording_->samples[static_cast<std::size_t>(frame)];
  }

  /// A Catmull-Rom spline through the four nearest samples.
  [[nodiscard]] float interpolate() const {
    const auto frame = static_cast<std::int64_t>(position_);
    const auto t = static_cast<float>(position_ - static_cast<double>(frame));
    const float a = sample(frame - 1);
    const float b = sample(frame);
    const float c = sample(frame + 1);
    const float d = sample(frame + 2);
    return b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  }

  std::shared_ptr<const Recording> recording_;
  Wire trigger_;
  Wire pitch_;
  std::int64_t frames_;
  double position_;  ///< At the end while it is not playing.
  bool loops_ = false;
};

constexpr NodeType kTypes[] = {
    nodeType<Delay>("delay"),
    nodeType<Player>("player"),
};

}  // namespace

std::span<const NodeType> playbackTypes() { return kTypes; }

}  // namespace earshot::synth
