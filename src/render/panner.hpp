#pragma once

#include <optional>

#include "render/mixer/panning.hpp"

namespace earshot {

/// Places the mixer's planes around the listener. Its bed is a fixed set of directions, which the
/// crowd shares; each of its objects carries one voice, and goes wherever that does.
///
/// It is the boundary between two threads: `render` is the mixing thread's, `placeObjects` the
/// engine's, and the rest never changes.
class Panner {
 public:
  virtual ~Panner() = default;

  [[nodiscard]] virtual std::size_t bedPlanes() const = 0;
  [[nodiscard]] virtual std::size_t objects() const = 0;
  /// Adds the sends of a positional voice that has no object.
  virtual void panToBed(const Direction& direction, float gain, Route& route) const = 0;

  /// One for each object; empty for those not in use.
  virtual void placeObjects(std::span<const std::optional<Direction>> directions) = 0;
  /// Fills one block of interleaved output from the bed and the objects.
  virtual void render(const Planes& planes, std::span<float> out) = 0;
};

}  // namespace earshot
