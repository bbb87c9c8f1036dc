#include "render/mixer/mixer.hpp"

#include "base/prefetch.hpp"

namespace earshot {

Mixer::Mixer(MixerLink& link, std::size_t planes)
    : link_(link),
      context_(std::make_unique<MixContext>(link.rate_hz, planes, link.filters)),
      voices_(link.slots) {
  // Each sound that ends searches them, so their number must not grow with the voices.
  constexpr std::size_t kMaxAttacks = 256;
  context_->attacks.reserve(kMaxAttacks);
  playing_.reserve(link.slots);
}

// A command for a voice that has just ended changes only what the next start resets.
void Mixer::run(const MixerLink::Command& command, std::int64_t now) {
  MixerVoice& voice = voices_[command.slot];
  switch (command.kind) {
    case MixerLink::Command::Kind::start:
      playing_.push_back(command.slot);
      return voice.start(link_.starts[command.slot], command.target, now, *context_);
    case MixerLink::Command::Kind::update:
      return voice.update(command.target, *context_);
    case MixerLink::Command::Kind::stop:
      return voice.stop(*context_);
  }
}

Planes& Mixer::mix(std::size_t frames) {
  MixContext& context = *context_;
  const std::int64_t now = link_.next_frame.fetch_add(static_cast<std::int64_t>(frames));
  ++link_.read_epoch;
  std::erase_if(context.attacks, [&](const Attack& attack) { return attack.frame < now; });
  link_.commands.drain([&](const MixerLink::Command& command) {
    if (const auto* later = link_.commands.peek(kPrefetchAhead))
      prefetch(voices_[later->slot], MixerVoice::kHotBytes);
    run(command, now);
  });

  context.planes.clear(frames);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < playing_.size(); ++i) {
    const Slot slot = playing_[i];
    const std::size_t last = playing_.size() - 1;
    prefetch(voices_[playing_[std::min(i + 5, last)]], MixerVoice::kHotBytes);
    context.upcoming = voices_[playing_[std::min(i + 2, last)]].anticipate();
    if (voices_[slot].mix(now, context)) {
      playing_[kept++] = slot;
    } else {
      link_.is_done[slot].store(true, std::memory_order_release);
    }
  }
  playing_.resize(kept);
  ++link_.read_epoch;
  return context.planes;
}

}  // namespace earshot
