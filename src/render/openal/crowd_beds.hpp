#pragma once

#include <utility>

#include "render/mixer/mixer.hpp"
#include "render/openal/al_stream.hpp"
#include "render/openal/efx.hpp"

namespace earshot {

/// Has OpenAL play the mixer's output as three beds: 7.1 for positional sounds, direct stereo for
/// the rest, and one that only the reverb hears. Where OpenAL has callback buffers, its thread
/// runs the mixer; else `serve` does, into a short queue. Use it within the device's Scope.
class CrowdBeds {
 public:
  /// A bed's queue must never run out exactly, and a callback reads 24 frames ahead.
  static constexpr std::int64_t kMinLeadFrames = 32;
  static constexpr int kSources = 3;

  /// `block_frames` is what a loopback device renders after each tick; 0 for a real device.
  CrowdBeds(const AlDevice& device, const Efx& efx, Mixer& mixer, std::int64_t block_frames);
  ~CrowdBeds();

  /// While the beds rest, this keeps the mixer's clock where they would begin.
  void beginTick(std::int64_t clock);
  /// Starts the beds for the first voice, feeds them, and rests them some time after the last.
  void serve();
  [[nodiscard]] bool isPlaying() const { return is_playing_; }
  [[nodiscard]] std::uint64_t takeUnderruns() { return std::exchange(underruns_, 0); }

 private:
  struct Bed {
    Bed(CrowdBeds& beds, std::size_t channel_count);

    CrowdBeds& owner;
    const std::size_t channels;
    AlStream stream;
    ALuint callback_buffer = 0;
    std::vector<float> mixed;  ///< Interleaved, and not yet taken by OpenAL.
  };

  static ALsizei AL_APIENTRY pull(void* user, void* samples, ALsizei bytes) noexcept;
  [[nodiscard]] bool hasCallbacks() const { return beds_[0].callback_buffer != 0; }
  void play();
  void rest();
  void fillQueues();
  void mix(std::size_t frames);

  const AlDevice& device_;
  Mixer& mixer_;
  const std::int64_t block_frames_;
  std::int64_t lead_frames_ = kMinLeadFrames;  ///< How far the mixer runs ahead of OpenAL.
  std::array<Bed, kSources> beds_;
  std::int64_t clock_ = 0;
  std::int64_t last_busy_frame_ = 0;
  std::uint64_t underruns_ = 0;
  bool is_playing_ = false;
  /// Passes the mixing side between our thread and OpenAL's.
  std::atomic<unsigned> handovers_ = 0;
};

}  // namespace earshot
