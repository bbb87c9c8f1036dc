#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "base/random.hpp"

namespace earshot::synth {

/// Nodes always run in blocks of this size, whatever the caller asks for. That is why the output
/// cannot depend on the caller's blocks.
inline constexpr std::size_t kBlockFrames = 64;
using Block = std::array<float, kBlockFrames>;

/// A signal is a number on every frame. A trigger is zero, except on the frames where it fires.
enum class Flow { signal, trigger };

/// Names the block that a node, a constant, a parameter or an event writes.
enum class Wire : std::size_t {};

/// What a node sees while it runs. Every input is finite, within kMaxValue and never denormal.
struct Context {
  std::span<const Block> blocks;
  Random& random;  ///< The node's own.

  const Block& operator[](Wire wire) const { return blocks[static_cast<std::size_t>(wire)]; }
};

/// A node as the player sees it. A graph holds unplayed nodes, and each player copies them.
class Node {
 public:
  virtual ~Node() = default;
  [[nodiscard]] virtual std::unique_ptr<Node> copy() const = 0;
  /// The memory in a long buffer that each copy has, such as a delay line.
  [[nodiscard]] virtual std::size_t bufferBytes() const { return 0; }
  virtual void run(const Context& context, Block& out) = 0;
};

}  // namespace earshot::synth
