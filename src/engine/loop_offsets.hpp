#pragma once

#include <span>

#include "base/random.hpp"
#include "engine/timeline.hpp"

namespace earshot {

/// Decides where in its file a loop comes in, beside the others of its cluster. Copies of a noisy
/// sound that are nearly in step would flange, so it moves them apart. Copies of a hum would add or
/// cancel by chance at any offset, so it puts them exactly in step, where their sum is known.
class LoopOffsets {
 public:
  LoopOffsets(Timeline& timeline, std::uint64_t seed) : timeline_(timeline), random_(seed) {}

  /// For a virtual voice that is about to join `playing`. Returns false if it must wait, because
  /// none of its file has been decoded yet.
  [[nodiscard]] bool place(Voice& voice, std::span<Voice* const> playing);

 private:
  void moveApart(Voice& voice, std::span<Voice* const> playing);
  void moveTo(Voice& voice, double seconds);
  void measureTonality(const Voice& voice) const;

  Timeline& timeline_;
  Random random_;
  std::vector<double> distances_;
};

/// How alike two voices' samples are, from 0 for unrelated to 1 for the same, given how far each is
/// into its file.
[[nodiscard]] float correlationOf(const Voice& a, double a_seconds, const Voice& b,
                                  double b_seconds);

}  // namespace earshot
