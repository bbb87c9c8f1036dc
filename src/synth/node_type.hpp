#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "synth/node.hpp"
#include "synth/node_reader.hpp"

namespace earshot::synth {

/// To add a type, write a class in nodes/ and list it at the foot of the same file. Its constructor
/// takes its inputs from a NodeReader, and its `run` is like Node's and must not allocate.
struct NodeType {
  std::string_view name;
  Flow flow;
  std::unique_ptr<Node> (*make)(NodeReader& read);
};

template <class Unit>
class NodeOf final : public Node {
 public:
  explicit NodeOf(Unit unit) : unit_(std::move(unit)) {}

  [[nodiscard]] std::unique_ptr<Node> copy() const override {
    return std::make_unique<NodeOf>(*this);
  }
  void run(const Context& context, Block& out) override { unit_.run(context, out); }
  [[nodiscard]] std::size_t bufferBytes() const override {
    if constexpr (requires { unit_.bufferBytes(); }) return unit_.bufferBytes();
    return 0;
  }

 private:
  Unit unit_;
};

template <class Unit>
constexpr NodeType nodeType(std::string_view name, Flow flow = Flow::signal) {
  return {name, flow, [](NodeReader& read) -> std::unique_ptr<Node> {
            return std::make_unique<NodeOf<Unit>>(Unit(read));
          }};
}

std::span<const NodeType> oscillatorTypes();
std::span<const NodeType> randomTypes();
std::span<const NodeType> envelopeTypes();
std::span<const NodeType> filterTypes();
std::span<const NodeType> physicalTypes();
std::span<const NodeType> mathsTypes();
std::span<const NodeType> triggerTypes();
std::span<const NodeType> playbackTypes();

/// The type that a node's `type` key names. Throws Error, listing the types, if there is none.
const NodeType& findNodeType(const Setting& name);

/// The node behind a list of inputs.
std::unique_ptr<Node> makeSum(std::vector<Wire> terms);

}  // namespace earshot::synth
