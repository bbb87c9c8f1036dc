#include "engine/engine.hpp"

#include "base/prefetch.hpp"

namespace earshot {
namespace {

/// A voice that is heard keeps its place against one that is up to about 1.5 dB louder.
constexpr Rank kHysteresis = kTwiceAsLoud / 4;

}  // namespace

Engine::Engine(const Config& config, Loader& loader, MessageLog& log, EventQueue& events)
    : nodes_per_unit_(1 / config.units_per_node),
      max_voices_(static_cast<std::size_t>(config.sources + config.crowd)),
      cache_budget_bytes_(static_cast<std::size_t>(
          std::min(config.cache_mb * 1e6, 0.5 * static_cast<double>(SIZE_MAX)))),
      log_(log),
      events_(events),
      random_(config.seed.value_or(0)),
      cache_(loader, log),
      hearing_(config, buses_, acoustics_),
      admission_(static_cast<std::size_t>(config.max_sounds),
                 [this](const Voice& voice) { return loudnessOf(voice); }),
      active_(timeline_, buses_, hearing_, acoustics_, cache_,
              static_cast<std::size_t>(config.sources), random_.bits()) {}

void Engine::advance(double now) {
  now_ = now;
  buses_.advance(now);
}

void Engine::tick(MixerControl* mixer, std::int64_t frame) {
  buses_.update();
  acoustics_.update(now_);
  preloads_.update();
  if (!is_output_closed_) releaseWaiting();
  for (auto due = timeline_.nextEnding(); due.voice; due = timeline_.nextEnding()) {
    end(*due.voice, due.reason, due.seconds_ago);
  }

  if (mixer) {
    select(*mixer);
    for (Voice* voice : active_.update(*mixer, frame, now_)) handleEndInMixer(*voice);
    mixer->setReverb(audibleReverb());
  }
  runCrossfades();
  expect(!acoustics_.noticesNeglect(),
         "blocks are not heard until the game calls step() each frame");

  cache_.trim(cache_budget_bytes_);
  cache_.sweep(mixer ? mixer->readEpoch() : 0);
}

// Muting or pausing everything silences the echo too. A level of zero would cut it with a click.
Reverb Engine::audibleReverb() const {
  const Bus& master = buses_[Buses::kMaster];
  Reverb reverb = acoustics_.reverb();
  if (is_output_closed_ || master.is_frozen || master.total_gain * hearing_.listener_gain == 0)
    reverb.level *= 1e-6F;
  return reverb;
}

void Engine::dropMixer() {
  for (const ActiveVoice& active : active_.all()) {
    if (active.voice) makeVirtual(*active.voice);
  }
  active_.dropMixer();
  budget_ = {};
}

// Looks only at the voices that are heard, and at those that the index finds near the listener.
void Engine::select(MixerControl& mixer) {
  candidates_.clear();
  index_.forEachNear(hearing_.listener.position(), [&](Voice& voice) {
    VoiceParams params;
    if (hearing_.hear(voice, params) == Silence::none)
      candidates_.push_back({rankOf(voice, params.gain), &voice});
  });
  const std::span<ActiveVoice> actives = active_.all();
  for (std::size_t i = 0; i < actives.size(); ++i) {
    const Voice* later = actives[std::min(i + kPrefetchAhead, actives.size() - 1)].voice;
    if (later) prefetch(*later);
    ActiveVoice& active = actives[i];
    if (!active.voice) continue;
    if (hearing_.hear(*active.voice, active.params) == Silence::none) {
      active.rank = rankOf(*active.voice, active.params.gain);
      candidates_.push_back({active.rank + kHysteresis, active.voice, true});
    } else {
      makeVirtual(*active.voice);
    }
  }

  const std::span<Candidate> candidates = candidates_;
  const std::size_t chosen = budget_.choose(candidates, is_output_closed_ ? 0 : max_voices_,
                                            mixer.affordableLoad(), mixer.rateHz());
  mixer.setExpectedLoad(budget_.expectedLoad());
  if (budget_.shedVoices() > 0 && !std::exchange(has_shed_, true))
    log_.add("the mixer is short of time, so the weakest sounds are virtual; stats() counts them");
  for (const Candidate& loser : candidates.subspan(chosen)) {
    if (loser.is_active) makeVirtual(*loser.voice);
  }
  for (const auto& [rank, voice, is_active] : candidates.first(chosen)) {
    if (is_active) continue;
    index_.remove(*voice);
    ActiveVoice& active = active_.add(*voice);
    active.rank = rank;
    hearing_.hear(*voice, active.params);
  }
}

void Engine::makeVirtual(Voice& voice) {
  active_.remove(voice);
  addToIndex(voice);
}

void Engine::addToIndex(Voice& voice) { index_.insert(voice, voice.position, rangeInIndex(voice)); }

float Engine::rangeInIndex(const Voice& voice) {
  const bool is_in_world = voice.is_positional && !voice.is_relative;
  return is_in_world ? rangeOf(voice.attenuation) : std::numeric_limits<float>::infinity();
}

Voice* Engine::find(std::uint64_t id) {
  Voice* voice = voices_.find(id);
  // A game cannot always know that a sound has just ended, so once is enough.
  if (!voice && id != 0 && !std::exchange(has_seen_stale_handle_, true)) {
    log_.add("a call used the handle of a sound that has ended; such calls do nothing");
  }
  return voice;
}

bool Engine::expect(bool is_good, std::string_view problem) {
  if (!is_good) log_.add(problem);
  return is_good;
}

}  // namespace earshot
