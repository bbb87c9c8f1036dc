#include <functional>

#include "synth/dsp.hpp"
#include "synth/limits.hpp"
#include "synth/node_type.hpp"

namespace earshot::synth {
namespace {

/// Applies a costly function, only on the frames where its input has changed.
template <class Function>
void applyToChanges(const Block& in, Block& out, Function function) {
  out[0] = function(in[0]);
  for (std::size_t i = 1; i < kBlockFrames; ++i) {
    out[i] = in[i] == in[i - 1] ? out[i - 1] : function(in[i]);
  }
}

template <class Operation>
class Combine {
 public:
  explicit Combine(NodeReader& read) : terms_(read.signals("in")) {}
  explicit Combine(std::vector<Wire> terms) : terms_(std::move(terms)) {}

  void run(const Context& context, Block& out) {
    Block result = context[terms_.front()];
    for (const Wire wire : std::span(terms_).subspan(1)) {
      const Block& term = context[wire];
      for (std::size_t i = 0; i < kBlockFrames; ++i) {
        result[i] = flushTiny(Operation()(result[i], term[i]));
      }
    }
    out = result;
  }

 private:
  std::vector<Wire> terms_;
};

using Add = Combine<std::plus<>>;
using Multiply = Combine<std::multiplies<>>;

class Clamp {
 public:
  explicit Clamp(NodeReader& read)
      : in_(read.signal("in")), min_(read.signal("min", -1)), max_(read.signal("max", 1)) {}

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      out[i] = std::min(std::max(context[in_][i], context[min_][i]), context[max_][i]);
    }
  }

 private:
  Wire in_;
  Wire min_;
  Wire max_;
};

/// A clamp to full scale with round shoulders, as an overdriven amplifier has.
class Saturate {
 public:
  explicit Saturate(NodeReader& read) : in_(read.signal("in")) {}

  void run(const Context& context, Block& out) {
    const Block& in = context[in_];
    for (std::size_t i = 0; i < kBlockFrames; ++i) out[i] = in[i] / std::sqrt(1 + in[i] * in[i]);
  }

 private:
  Wire in_;
};

class Map {
 public:
  explicit Map(NodeReader& read)
      : in_(read.signal("in")),
        is_exponential_(read.choice("curve", {"linear", "exponential"}) == 1) {
    if (const Setting* from = read.find("from")) {
      from_ = rangeOf(*from);
      if (std::abs(from_.last - from_.first) < kTiny) from->fail("must have two different ends");
    }
    const Setting& to = read.require("to");
    to_ = rangeOf(to);
    if (is_exponential_) {
      if (to_.first <= 0 || to_.last <= 0) to.fail("must be above zero for an exponential curve");
      to_ = {std::log(to_.first), std::log(to_.last)};
    }
  }

  void run(const Context& context, Block& out) {
    const float scale = (to_.last - to_.first) / (from_.last - from_.first);
    const float low = std::min(to_.first, to_.last);
    const float high = std::max(to_.first, to_.last);
    Block line = context[in_];
    for (float& x : line) x = std::min(std::max(to_.first + (x - from_.first) * scale, low), high);
    if (is_exponential_) {
      applyToChanges(line, out, [](float x) { return std::exp(x); });
    } else {
      out = line;
    }
  }

 private:
  struct Range {
    float first = 0;
    float last = 1;
  };

  static Range rangeOf(const Setting& setting) {
    const std::vector<Setting>& ends = setting.list();
    if (ends.size() != 2) setting.fail("must be two numbers, such as [0, 1]");
    return {flushTiny(static_cast<float>(ends[0].number(-kMaxValue, kMaxValue))),
            flushTiny(static_cast<float>(ends[1].number(-kMaxValue, kMaxValue)))};
  }

  Wire in_;
  bool is_exponential_;
  Range from_;
  Range to_;  ///< Logarithms, on an exponential curve.
};

/// A MIDI note number in hertz.
class Note {
 public:
  explicit Note(NodeReader& read) : in_(read.signal("in")) {}

  void run(const Context& context, Block& out) {
    applyToChanges(context[in_], out, [](float note) { return 440 * std::exp2((note - 69) / 12); });
  }

 private:
  Wire in_;
};

/// A number of beats in seconds.
class Tempo {
 public:
  explicit Tempo(NodeReader& read) : bpm_(read.signal("bpm")), beats_(read.signal("beats", 1)) {}

  void run(const Context& context, Block& out) {
    for (std::size_t i = 0; i < kBlockFrames; ++i) {
      out[i] = 60 * context[beats_][i] / std::max(context[bpm_][i], 0.001F);
    }
  }

 private:
  Wire bpm_;
  Wire beats_;
};

constexpr NodeType kTypes[] = {
    nodeType<Add>("add"),           nodeType<Multiply>("multiply"), nodeType<Clamp>("clamp"),
    nodeType<Saturate>("saturate"), nodeType<Map>("map"),           nodeType<Note>("note"),
    nodeType<Tempo>("tempo"),
};

}  // namespace

std::span<const NodeType> mathsTypes() { return kTypes; }

std::unique_ptr<Node> makeSum(std::vector<Wire> terms) {
  return std::make_unique<NodeOf<Add>>(Add(std::move(terms)));
}

}  // namespace earshot::synth
