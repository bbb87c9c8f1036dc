#include "render/mixer/mixer.hpp"

#include <numeric>

#include "base/prefetch.hpp"

namespace earshot {
namespace {

/// Every voice may be ramping out while another takes its place.
std::size_t slotsFor(std::size_t voices) { return 2 * voices + 16; }

}  // namespace

Mixer::Mixer(int rate_hz, std::size_t max_voices, Speakers speakers)
    : speakers_(speakers),
      sent_(slotsFor(max_voices)),
      free_slots_(sent_.size()),
      orders_(sent_.size() + max_voices),
      entrances_(sent_.size()),
      is_done_(sent_.size()),
      voices_(sent_.size()) {
  std::iota(free_slots_.rbegin(), free_slots_.rend(), Slot{0});
  playing_.reserve(sent_.size());
  bench_->rate_hz = rate_hz;
  bench_->ramp_frames = rampFrames(rate_hz);
}

// In place, as copying a target that was just put together stalls the processor.
void Mixer::aimAt(const Placement& placement, int channels, VoiceTarget& target) const {
  target.step = static_cast<std::uint64_t>(static_cast<std::int64_t>(placement.step * kOneFrame));
  target.treble = placement.treble;
  route(placement, channels, speakers_, target.route);
}

std::optional<Slot> Mixer::start(const Entrance& entrance, const Placement& placement) {
  if (free_slots_.empty()) return std::nullopt;
  const Slot slot = free_slots_.back();
  free_slots_.pop_back();
  entrances_[slot] = entrance;
  is_done_[slot].store(false, std::memory_order_relaxed);
  sent_[slot] = {placement, entrance.clip ? entrance.clip->channels() : 1};
  Order order{.kind = Order::Kind::start, .slot = slot};
  aimAt(placement, sent_[slot].channels, order.target);
  send(order);
  return slot;
}

// An update that finds no room is dropped: the next tick brings a newer one.
bool Mixer::update(Slot slot, const Placement& placement) {
  Sent& sent = sent_[slot];
  if (placement == sent.placement || !backlog_.empty()) return true;
  if (Order* order = orders_.claim()) {
    order->kind = Order::Kind::update;
    order->slot = slot;
    aimAt(placement, sent.channels, order->target);
    sent.placement = placement;
  }
  return true;
}

void Mixer::stop(Slot slot, std::int64_t frame) {
  send({.kind = Order::Kind::stop, .slot = slot, .stop_frame = frame});
}

bool Mixer::freeIfDone(Slot slot) {
  if (!is_done_[slot].load(std::memory_order_acquire)) return false;
  free_slots_.push_back(slot);
  return true;
}

void Mixer::send(const Order& order) {
  if (!backlog_.empty() || !orders_.push(order)) backlog_.push_back(order);
}

void Mixer::commit() {
  while (!backlog_.empty() && orders_.push(backlog_.front())) backlog_.pop_front();
  orders_.publish();
}

// An order for a voice that has just ended changes only what the next start resets.
void Mixer::obey(const Order& order, std::int64_t now) {
  MixerVoice& voice = voices_[order.slot];
  switch (order.kind) {
    case Order::Kind::start:
      playing_.push_back(order.slot);
      return voice.start(entrances_[order.slot], order.target, now, *bench_);
    case Order::Kind::update:
      return voice.update(order.target, *bench_);
    case Order::Kind::stop:
      return voice.stopAt(order.stop_frame);
  }
}

void Mixer::mix(std::size_t frames) {
  const auto count = static_cast<std::int64_t>(frames);
  const std::int64_t now = next_frame_.fetch_add(count);
  ++read_epoch_;
  orders_.drain([&](const Order& order) {
    if (const Order* later = orders_.peek(kPrefetchAhead)) prefetch(voices_[later->slot]);
    obey(order, now);
  });
  const std::size_t planes = speakers_ == Speakers::stereo ? kFrontLeft : kPlaneCount;
  for (std::size_t i = 0; i < planes; ++i) std::fill_n(bench_->planes[i].data(), frames, 0.0F);

  std::size_t kept = 0;
  for (std::size_t i = 0; i < playing_.size(); ++i) {
    const Slot slot = playing_[i];
    const std::size_t last = playing_.size() - 1;
    prefetch(voices_[playing_[std::min(i + 2, last)]]);
    bench_->upcoming = voices_[playing_[std::min(i + 1, last)]].anticipate();
    if (voices_[slot].mix(now, count, *bench_)) {
      playing_[kept++] = slot;
    } else {
      is_done_[slot].store(true, std::memory_order_release);
    }
  }
  playing_.resize(kept);
  ++read_epoch_;
}

void Mixer::skipTo(std::int64_t frame) {
  const std::int64_t now = next_frame_.exchange(frame);
  for (const Slot slot : playing_) voices_[slot].skip(now, frame);
}

}  // namespace earshot
