#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "decode/decoder.hpp"
#include "decode/speakers.hpp"

namespace earshot {

/// Decoded samples are held within this, which is far above any real peak.
inline constexpr float kMaxSampleMagnitude = 64;

inline constexpr const char* kCutOffWarning = "is cut off before its end";
inline constexpr const char* kHoleWarning = "is damaged: a part in the middle is missing";

/// What a file's header claims.
struct CodecInfo {
  int rate_hz = 0;
  std::vector<Speaker> speakers{};
  std::int64_t frames = 0;  ///< 0 or less if it is not known.
  LoopPoints loop{};
};

/// The part of decoding that differs between formats. Every call may throw an Error.
class Codec {
 public:
  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  /// Call it once, before any reading.
  [[nodiscard]] virtual CodecInfo info() = 0;
  /// Gives some interleaved frames of all the file's channels, and their count: 0 only at the end.
  virtual std::size_t read(std::span<float> samples) = 0;
  virtual void rewind() = 0;
  /// Whether `jump` gives what a straight read would. It may take a pass over the file.
  [[nodiscard]] virtual bool canJump() { return false; }
  /// Moves to a frame within the stated length. After a failure, only `rewind` is of use.
  [[nodiscard]] virtual bool jump(std::int64_t /*frame*/) { return false; }
  [[nodiscard]] virtual std::string warning() const { return {}; }
};

/// Adds what all formats share: limits, the mix-down, finite samples and exact seeks.
[[nodiscard]] std::unique_ptr<Decoder> makeDecoder(std::unique_ptr<Codec> codec,
                                                   std::int64_t known_frames = 0);

}  // namespace earshot
