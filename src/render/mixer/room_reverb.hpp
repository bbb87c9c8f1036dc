#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "render/voice_params.hpp"

namespace earshot {

/// The reverb: a feedback network of eight delay lines. A longer decay
/// spreads the same energy over more time. Only the constructor allocates.
class RoomReverb {
 public:
  using Pair = std::array<float*, 2>;  ///< Left and right.

  explicit RoomReverb(int rate_hz);

  /// Glides to new settings. The shorter the direction, the more it is heard from all around.
  void set(const Reverb& reverb, const Direction& direction = {0, 0, 0}) {
    wanted_ = {reverb, direction};
  }
  /// Adds the echo of `send` to as many frames of a pair of speakers, or shares it between two.
  void process(std::span<const float> send, const Pair& front, const Pair& rear = {});
  [[nodiscard]] bool isSilent() const { return asleep_; }

 private:
  static constexpr std::size_t kLines = 8;
  static constexpr std::size_t kDiffusers = 3;
  using PerLine = std::array<float, kLines>;

  /// A `Reverb` as coefficients.
  struct Tuning {
    float input_gain = 0;
    float level = 0;
    std::array<float, 2> sides{};  ///< Gains for left and right, which come to a power of 2.
    float rear_share = 0;          ///< Of the power, if there are rear speakers.
    std::size_t delay_frames = 0;
    PerLine feedback{};
    PerLine damping{};  ///< The pole of each line's low-pass.
  };

  [[nodiscard]] Tuning tune(const ReverbParams& params) const;
  void startGlide();
  [[nodiscard]] float diffuse(float sample);
  /// Runs the network for one frame. `glide` goes from 0 at `from_` to 1 at `to_`.
  [[nodiscard]] PerLine circulate(float sample, float glide);
  void wake(bool gently);
  void fallAsleep();

  float rate_hz_;
  std::size_t glide_frames_;
  std::array<std::size_t, kLines> line_frames_{};
  std::array<std::size_t, kDiffusers> diffuser_frames_{};

  // Rings, all of one size, a power of two, and all written at `cursor_`.
  std::vector<float> input_;
  std::vector<std::array<float, kDiffusers>> diffusers_;
  std::vector<PerLine> lines_;
  std::size_t mask_;
  std::size_t cursor_ = 0;
  PerLine low_passed_{};

  ReverbParams wanted_;
  ReverbParams tuned_;
  Tuning from_;
  Tuning to_;
  std::size_t glide_frames_left_ = 0;
  std::size_t quiet_frames_ = 0;
  bool send_was_heard_ = false;
  bool asleep_ = true;
};

}  // namespace earshot
