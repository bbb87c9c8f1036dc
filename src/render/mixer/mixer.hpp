#pragma once

#include <atomic>
#include <deque>
#include <memory>

#include "render/mixer/mixer_voice.hpp"
#include "render/mixer/spsc_ring.hpp"

namespace earshot {

/// Sums voices into planes. It has two sides, which may be different threads: the engine's sends
/// frame-stamped orders through the Lane calls and `commit`; the mixing side calls the rest, and
/// never locks, allocates or frees.
class Mixer final : public Lane {
 public:
  Mixer(int rate_hz, std::size_t max_voices, Speakers speakers);

  // The engine's side.

  [[nodiscard]] std::int64_t earliestFrame() const override { return next_frame_.load(); }
  [[nodiscard]] std::optional<Slot> start(const Entrance& entrance,
                                          const Placement& placement) override;
  bool update(Slot slot, const Placement& placement) override;
  void stop(Slot slot, std::int64_t frame) override;
  [[nodiscard]] std::int64_t stopFrames() const override { return bench_->ramp_frames; }
  bool freeIfDone(Slot slot) override;
  void commit();
  [[nodiscard]] bool isEmpty() const { return free_slots_.size() == sent_.size(); }
  [[nodiscard]] std::uint64_t readEpoch() const { return read_epoch_.load(); }

  // The mixing side.

  /// Mixes the next frames, at most kMaxMixFrames, into the planes.
  void mix(std::size_t frames);
  /// Moves the clock on without mixing.
  void skipTo(std::int64_t frame);
  [[nodiscard]] float* plane(Plane plane) { return bench_->planes[plane].data(); }

 private:
  struct Order {
    enum class Kind : std::uint8_t { start, update, stop };
    Kind kind = Kind::update;
    Slot slot = 0;
    std::int64_t stop_frame = 0;
    VoiceTarget target{};
  };
  struct Sent {
    Placement placement;
    int channels = 1;
  };

  void aimAt(const Placement& placement, int channels, VoiceTarget& target) const;
  void send(const Order& order);
  void obey(const Order& order, std::int64_t now);

  // The engine's side.
  const Speakers speakers_;
  std::vector<Sent> sent_;
  std::vector<Slot> free_slots_;
  std::deque<Order> backlog_;  ///< Starts and stops that found the ring full.

  // Between the two. An entrance is written before its start is sent.
  SpscRing<Order> orders_;
  std::vector<Entrance> entrances_;
  std::vector<std::atomic<bool>> is_done_;
  std::atomic<std::int64_t> next_frame_ = 0;
  std::atomic<std::uint64_t> read_epoch_ = 0;

  // The mixing side.
  std::unique_ptr<Workbench> bench_ = std::make_unique<Workbench>();
  std::vector<MixerVoice> voices_;
  std::vector<Slot> playing_;
};

}  // namespace earshot
