#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "render/voice_params.hpp"

namespace earshot {

/// The most frames that are mixed in one block.
inline constexpr std::size_t kMaxMixFrames = 1024;

/// The number of one of the mixer's mono outputs.
using Plane = std::uint16_t;

inline constexpr Plane kLeftPlane = 0;
inline constexpr Plane kRightPlane = 1;
inline constexpr Plane kFirstReverbPlane = 2;
/// From here on they are a panner's: first its bed, and then its objects.
inline constexpr Plane kFirstPannerPlane = kFirstReverbPlane + kReverbs;

/// One block of the mixer's outputs. Only those in use cost anything. The mixing thread only.
class Planes {
 public:
  /// Zeros before and after each plane.
  static constexpr std::size_t kMargin = 336;

  explicit Planes(std::size_t count) : rows_(count + 1), is_used_(count) { used_.reserve(count); }

  /// Starts a new block, in which no plane is used yet.
  void clear(std::size_t frames) {
    for (const Plane plane : used_) is_used_[plane] = 0;
    used_.clear();
    frames_ = frames;
  }

  /// A plane to add to.
  [[nodiscard]] float* use(Plane plane) {
    float* samples = rows_[plane].samples.data();
    if (is_used_[plane] == 0) {
      is_used_[plane] = 1;
      used_.push_back(plane);
      std::fill_n(samples, frames_, 0.0F);
    }
    return samples;
  }

  [[nodiscard]] std::size_t frames() const { return frames_; }
  [[nodiscard]] std::span<const Plane> used() const { return used_; }
  /// Null if it is not used in this block.
  [[nodiscard]] const float* find(std::size_t plane) const {
    return is_used_[plane] != 0 ? rows_[plane].samples.data() : nullptr;
  }

 private:
  struct alignas(64) Row {
    std::array<float, kMargin> margin{};
    std::array<float, kMaxMixFrames> samples{};
  };

  std::vector<Row> rows_;  ///< The last is there for its margin.
  std::vector<std::uint8_t> is_used_;
  std::vector<Plane> used_;
  std::size_t frames_ = 0;
};

}  // namespace earshot
