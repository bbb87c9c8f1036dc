#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "synth/node.hpp"

namespace earshot::synth {

struct Parameter {
  std::string name;
  Wire wire;
  float initial;
  float min;
  float max;
  std::int64_t smooth_frames;
};

struct Event {
  std::string name;
  Wire wire;
};

struct Step {
  std::unique_ptr<const Node> node;
  Wire out;
  Wire gain;
  std::uint64_t salt;  ///< From its name, so that editing one node does not reseed the others.
};

/// A graph in the form that is played: steps in order, each reading only earlier wires.
struct Program {
  /// The trigger that fires on the first frame.
  static constexpr Wire kStart{0};

  std::vector<float> wire_values{0};  ///< What each wire holds until something writes to it.
  std::vector<Parameter> parameters;
  std::vector<Event> events;
  std::vector<Step> steps;
  Wire output{};
  std::optional<Wire> until;
  std::optional<std::int64_t> max_frames;
  std::uint64_t seed = 0;
};

}  // namespace earshot::synth
