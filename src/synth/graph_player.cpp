#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <limits>

#include "synth/dsp.hpp"
#include "synth/graph.hpp"
#include "synth/limits.hpp"
#include "synth/program.hpp"

namespace earshot {

using namespace synth;

namespace {

/// Orders floats by size, with NaN above infinity. Loops over these integers vectorize.
std::int32_t magnitudeOf(float value) { return std::bit_cast<std::int32_t>(value) & 0x7FFFFFFF; }

bool exceeds(const Block& block, float limit) {
  std::int32_t excess = 0;
  for (const float value : block) excess |= magnitudeOf(limit) - magnitudeOf(value);
  return excess < 0;
}

/// Writes a node's result to its wire, in the form that Context promises to the next node. Returns
/// false if it has blown up.
bool publish(const Block& result, const Block& gain, Block& wire) {
  std::int32_t excess = 0;
  for (std::size_t i = 0; i < kBlockFrames; ++i) {
    const float value = result[i] * gain[i];
    excess |= magnitudeOf(kMaxValue) - magnitudeOf(value);
    wire[i] = magnitudeOf(value) < magnitudeOf(kTiny) ? 0 : value;
  }
  return excess >= 0;
}

/// Moves a parameter in a straight line to the newest value that was asked for.
class Glide {
 public:
  void aimAt(float target) { wanted_.store(target, std::memory_order_relaxed); }

  void run(std::int64_t smooth_frames, Block& out) {
    if (const float wanted = wanted_.load(std::memory_order_relaxed); wanted != target_) {
      const double current = value();
      target_ = wanted;
      frames_left_ = smooth_frames;
      slope_ = smooth_frames > 0 ? (target_ - current) / static_cast<double>(smooth_frames) : 0;
    }
    if (frames_left_ == 0) return out.fill(target_);
    const auto left = static_cast<float>(frames_left_);
    const auto slope = static_cast<float>(slope_);
    const float target = target_;
    for (int i = 0; i < static_cast<int>(kBlockFrames); ++i) {
      const float to_go = std::max(left - static_cast<float>(i + 1), 0.0F);
      out[static_cast<std::size_t>(i)] = flushTiny(target - slope * to_go);
    }
    frames_left_ -= std::min<std::int64_t>(frames_left_, kBlockFrames);
  }

 private:
  [[nodiscard]] double value() const {
    return target_ - slope_ * static_cast<double>(frames_left_);
  }

  std::atomic<float> wanted_{0};
  float target_ = 0;
  double slope_ = 0;
  std::int64_t frames_left_ = 0;
};

}  // namespace

class GraphPlayer::State {
 public:
  State(std::shared_ptr<const Graph> graph, std::uint64_t seed)
      : graph_(std::move(graph)),
        program_(*graph_->program_),
        blocks_(program_.wire_values.size()),
        glides_(program_.parameters.size()),
        events_(program_.events.size()),
        frames_left_(program_.max_frames.value_or(std::numeric_limits<std::int64_t>::max())) {
    for (std::size_t i = 0; i < blocks_.size(); ++i) blocks_[i].fill(program_.wire_values[i]);
    for (std::size_t i = 0; i < glides_.size(); ++i) {
      glides_[i].aimAt(program_.parameters[i].initial);
    }
    const std::uint64_t scrambled_seed = Random(seed).bits();
    for (const Step& step : program_.steps) {
      nodes_.push_back({step.node->copy(), Random(scrambled_seed ^ step.salt)});
    }
  }

  void setParameter(std::size_t index, float value) {
    if (index >= glides_.size() || std::isnan(value)) return;
    const Parameter& parameter = program_.parameters[index];
    glides_[index].aimAt(flushTiny(std::clamp(value, parameter.min, parameter.max)));
  }

  void sendEvent(std::size_t index) {
    // Releasing lets the event see the parameters that were set before it.
    if (index < events_.size()) events_[index].store(true, std::memory_order_release);
  }

  std::size_t render(std::span<float> out) {
    std::size_t written = 0;
    while (written < out.size() && (!unread_.empty() || frames_left_ > 0)) {
      if (unread_.empty()) unread_ = nextBlock();
      const std::size_t frames = std::min(unread_.size(), out.size() - written);
      std::copy_n(unread_.begin(), frames, out.subspan(written).begin());
      unread_ = unread_.subspan(frames);
      written += frames;
    }
    return written;
  }

  [[nodiscard]] bool blewUp() const { return blew_up_.load(); }

 private:
  struct RunningNode {
    std::unique_ptr<Node> node;
    Random random;
  };

  Block& block(Wire wire) { return blocks_[static_cast<std::size_t>(wire)]; }

  std::span<const float> nextBlock() {
    readControls();
    if (!runNodes()) {
      blew_up_.store(true);
      frames_left_ = 0;
      return {};
    }
    if (program_.until) {
      const Block& until = block(*program_.until);
      const auto fired = std::find_if(until.begin(), until.end(), [](float x) { return x != 0; });
      if (fired != until.end()) {
        frames_left_ = std::min<std::int64_t>(frames_left_, fired - until.begin());
      }
    }
    const auto frames = std::min<std::int64_t>(frames_left_, kBlockFrames);
    frames_left_ -= frames;
    return {block(program_.output).data(), static_cast<std::size_t>(frames)};
  }

  void readControls() {
    block(Program::kStart)[0] = has_started_ ? 0 : 1;
    for (std::size_t i = 0; i < events_.size(); ++i) {
      const bool fired = events_[i].exchange(false, std::memory_order_acquire);
      block(program_.events[i].wire)[0] = fired ? 1 : 0;
    }
    for (std::size_t i = 0; i < glides_.size(); ++i) {
      const Parameter& parameter = program_.parameters[i];
      glides_[i].run(has_started_ ? parameter.smooth_frames : 0, block(parameter.wire));
    }
    has_started_ = true;
  }

  /// Stops at the first node that blows up, so that no other has to cope with its output.
  bool runNodes() {
    Block result{};
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const Step& step = program_.steps[i];
      nodes_[i].node->run({blocks_, nodes_[i].random}, result);
      if (!publish(result, block(step.gain), block(step.out))) return false;
    }
    return !exceeds(block(program_.output), kMaxOutput);
  }

  std::shared_ptr<const Graph> graph_;
  const Program& program_;
  std::vector<Block> blocks_;
  std::vector<RunningNode> nodes_;
  std::vector<Glide> glides_;
  std::vector<std::atomic<bool>> events_;
  std::span<const float> unread_;  ///< What is left of the latest block.
  std::int64_t frames_left_;       ///< Still to be computed.
  bool has_started_ = false;
  std::atomic<bool> blew_up_{false};
};

GraphPlayer::GraphPlayer(std::shared_ptr<const Graph> graph, std::uint64_t seed)
    : state_(std::make_unique<State>(std::move(graph), seed)) {}

GraphPlayer::~GraphPlayer() = default;

void GraphPlayer::setParameter(std::size_t index, float value) {
  state_->setParameter(index, value);
}

void GraphPlayer::sendEvent(std::size_t index) { state_->sendEvent(index); }

std::size_t GraphPlayer::render(std::span<float> out) { return state_->render(out); }

bool GraphPlayer::blewUp() const { return state_->blewUp(); }

}  // namespace earshot
