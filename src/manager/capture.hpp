#pragma once

#include <filesystem>
#include <thread>

#include "base/message_log.hpp"
#include "base/speaker_layout.hpp"
#include "manager/tick_timer.hpp"
#include "render/mixer/spsc_ring.hpp"

namespace earshot {

/// Carries a copy of the output from the mixing thread to a Capture, as stereo.
class CaptureTap {
 public:
  using Frame = std::array<float, 2>;

  /// The mixing thread: interleaved frames. It does nothing while there is no capture.
  void write(std::span<const float> samples, std::span<const Speaker> speakers);

 private:
  friend class Capture;

  std::unique_ptr<SpscRing<Frame>> ring_;  ///< Made for the first capture, before `is_on_` is set.
  std::atomic<bool> is_on_ = false;
  std::atomic<bool> has_overflowed_ = false;
};

/// Writes what passes a tap to a WAV, on a thread of its own. Failures are logged, and end it.
/// A tap serves one capture at a time.
class Capture {
 public:
  Capture(CaptureTap& tap, std::filesystem::path path, std::uint64_t max_bytes, int rate_hz,
          MessageLog& log);
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;
  /// Completes the file.
  ~Capture();

  [[nodiscard]] int rateHz() const { return rate_hz_; }
  /// Whether it has failed, or reached its size.
  [[nodiscard]] bool hasEnded() const { return has_ended_; }

 private:
  void record(const std::filesystem::path& path, std::uint64_t max_bytes);

  CaptureTap& tap_;
  const int rate_hz_;
  MessageLog& log_;
  TickTimer timer_;
  std::atomic<bool> is_stopping_ = false;
  std::atomic<bool> has_ended_ = false;
  std::thread thread_;
};

}  // namespace earshot
