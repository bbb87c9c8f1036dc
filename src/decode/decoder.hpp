#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace earshot {

/// The longest sound, which keeps a position within a 32.32 cursor at any rate.
inline constexpr std::int64_t kMaxSoundSeconds = 3 * 60 * 60;
inline constexpr int kMaxSoundRateHz = 384000;
inline constexpr std::int64_t kMaxSoundFrames = 2'100'000'000;

/// Frames from `start` up to, but not including, `end`. An `end` of 0 is the end of the sound.
struct LoopPoints {
  std::int64_t start = 0;
  std::int64_t end = 0;
};

struct SoundFormat {
  int rate_hz = 0;
  int channels = 0;         ///< As decoded: 1 or 2. Surround is mixed down to stereo.
  int file_channels = 0;    ///< As stored.
  std::int64_t frames = 0;  ///< At least 1, but only as stated: decoding may find more or fewer.
  LoopPoints loop{};
};

/// Turns one file into frames, numbered as a straight decode gives them. One thread at a time.
/// Every call may throw an Error, whose text is the cause alone; the decoder is then of no more
/// use.
class Decoder {
 public:
  virtual ~Decoder() = default;

  [[nodiscard]] virtual const SoundFormat& format() const = 0;
  /// The next frame that `read` gives.
  [[nodiscard]] virtual std::int64_t position() const = 0;
  /// Fills interleaved, finite samples and returns the frames read: fewer only at the true end.
  virtual std::size_t read(std::span<float> samples) = 0;
  /// Moves exactly to a frame, or to the true end if that comes first.
  virtual void seek(std::int64_t frame) = 0;
  /// Whether a seek has found that it may jump, which takes a pass over the file.
  [[nodiscard]] virtual bool trustsJumps() const = 0;
  /// Spares that pass, for a file that another decoder has made it over.
  virtual void trustJumps() = 0;
  /// Damage found so far that does not stop the sound, such as a cut-off end; or empty.
  [[nodiscard]] virtual std::string warning() const = 0;
};

/// Tells the format by content. Throws an Error if there is no audio to play. A file that states no
/// length is decoded to find it, unless `known_frames` is given.
[[nodiscard]] std::unique_ptr<Decoder> openDecoder(std::unique_ptr<std::istream> bytes,
                                                   std::int64_t known_frames = 0);

/// A seekable stream over bytes that it keeps alive.
[[nodiscard]] std::unique_ptr<std::istream> openMemory(std::shared_ptr<const std::string> bytes);

}  // namespace earshot
