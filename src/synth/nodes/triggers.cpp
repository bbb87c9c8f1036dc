#include <limits>

#include "synth/dsp.hpp"
#include "synth/limits.hpp"
#include "synth/node_type.hpp"

namespace earshot::synth {
namespace {

constexpr int kMaxCount = 1'000'000;

/// Fires with its trigger, and then at intervals.
class Repeat {
 public:
  explicit Repeat(NodeReader& read)
      : seconds_(read.signal("seconds")),
        trigger_(read.trigger()),
        stop_(read.optionalTrigger("stop")),
        times_(read.integer("times", 1, kMaxCount, kForever)) {}

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      if (context[stop_][i] != 0) times_left_ = 0;
      if (context[trigger_][i] != 0) {
        times_left_ = times_;
        frames_to_next_ = 0;
      }
      out[i] = 0;
      if (times_left_ == 0) continue;
      if (frames_to_next_ < 0.5) {
        out[i] = 1;
        if (times_left_ != kForever) --times_left_;
        // The fraction is carried over, so that a beat does not drift.
        frames_to_next_ += std::max(1.0, static_cast<double>(context[seconds_][i]) * kGraphRateHz);
      }
      --frames_to_next_;
    }
  }

 private:
  static constexpr int kForever = -1;

  Wire seconds_;
  Wire trigger_;
  Wire stop_;
  int times_;
  int times_left_ = 0;
  double frames_to_next_ = 0;
};

/// Passes each trigger on later.
class Wait {
 public:
  explicit Wait(NodeReader& read) : seconds_(read.signal("seconds")), trigger_(read.trigger()) {
    due_frames_.fill(kNever);
  }

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i, ++frame_) {
      if (context[trigger_][i] != 0 && due_frames_.back() == kNever) {
        due_frames_.back() = frame_ + framesIn(context[seconds_][i]);
        std::sort(due_frames_.begin(), due_frames_.end());
      }
      out[i] = due_frames_.front() == frame_ ? 1 : 0;
      if (out[i] != 0) {
        std::replace(due_frames_.begin(), due_frames_.end(), frame_, kNever);
        std::sort(due_frames_.begin(), due_frames_.end());
      }
    }
  }

 private:
  static constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();

  Wire seconds_;
  Wire trigger_;
  std::int64_t frame_ = 0;
  std::array<std::int64_t, kMaxWaiting> due_frames_{};  ///< Soonest first.
};

/// How many times a trigger has fired.
class Count {
 public:
  explicit Count(NodeReader& read)
      : trigger_(read.trigger()),
        reset_(read.optionalTrigger("reset")),
        wrap_(read.integer("wrap", 1, kMaxCount, kMaxCount)) {}

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      if (context[reset_][i] != 0) count_ = 0;
      if (context[trigger_][i] != 0) count_ = (count_ + 1) % wrap_;
      out[i] = static_cast<float>(count_);
    }
  }

 private:
  Wire trigger_;
  Wire reset_;
  int wrap_;
  int count_ = 0;
};

/// Passes triggers on while a signal is above zero.
class Gate {
 public:
  explicit Gate(NodeReader& read) : trigger_(read.trigger()), open_(read.signal("open")) {}

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      out[i] = context[open_][i] > 0 ? context[trigger_][i] : 0;
    }
  }

 private:
  Wire trigger_;
  Wire open_;
};

/// Fires when a signal that has sounded has died away.
class Silence {
 public:
  explicit Silence(NodeReader& read)
      : in_(read.signal("in")),
        quiet_frames_(framesIn(read.number("seconds", 0.001, kMaxSeconds, 0.05F))) {}

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      out[i] = 0;
      if (std::abs(context[in_][i]) > kQuiet) {
        frames_left_ = quiet_frames_;
      } else if (frames_left_ > 0 && --frames_left_ == 0) {
        out[i] = 1;
      }
    }
  }

 private:
  static constexpr float kQuiet = 1e-4F;

  Wire in_;
  std::int64_t quiet_frames_;
  std::int64_t frames_left_ = 0;
};

constexpr NodeType kTypes[] = {
    nodeType<Repeat>("repeat", Flow::trigger),
    nodeType<Wait>("wait", Flow::trigger),
    nodeType<Count>("count"),
    nodeType<Gate>("gate", Flow::trigger),
    nodeType<Silence>("silence", Flow::trigger),
};

}  // namespace

std::span<const NodeType> triggerTypes() { return kTypes; }

}  // namespace earshot::synth
