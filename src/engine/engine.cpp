#include "engine/engine.hpp"

#include "base/prefetch.hpp"

namespace earshot {
namespace {

/// A voice that is heard keeps its place against one that is up to about 1.5 dB louder.
constexpr Rank kHysteresis = kTwiceAsLoud / 4;

}  // namespace

Engine::Engine(const Config& config, Loader& loader, MessageLog& log, EventQueue& events)
    : nodes_per_unit_(1 / config.units_per_node),
      voice_budget_(static_cast<std::size_t>(config.sources + config.crowd)),
      cache_budget_bytes_(static_cast<std::size_t>(
          std::min(config.cache_mb * 1e6, 0.5 * static_cast<double>(SIZE_MAX)))),
      log_(log),
      events_(events),
      random_(config.seed.value_or(0)),
      cache_(loader, log),
      hearing_(config, buses_, acoustics_),
      admission_(static_cast<std::size_t>(config.max_sounds),
                 [this](const Voice& voice) { return loudnessOf(voice); }),
      stage_(timeline_, buses_, hearing_, acoustics_, cache_, random_.bits()) {}

void Engine::advance(double now) {
  now_ = now;
  buses_.advance(now);
}

void Engine::tick(Renderer* renderer, std::int64_t frame) {
  buses_.update();
  acoustics_.update(now_);
  preloads_.update();
  if (!is_output_closed_) releaseWaiting();
  for (auto due = timeline_.nextEnding(); due.voice; due = timeline_.nextEnding()) {
    end(*due.voice, due.reason, due.seconds_ago);
  }

  if (renderer) {
    select(is_output_closed_ ? 0 : voice_budget_);
    for (Voice* voice : stage_.update(*renderer, frame, now_)) handleEndOnStage(*voice);
    renderer->setReverb(audibleReverb());
    renderer_underruns_ += renderer->takeUnderruns();
  }
  runCrossfades();
  expect(!acoustics_.noticesNeglect(),
         "blocks are not heard until the game calls step() each frame");

  copied_bytes_ = renderer ? renderer->copiedBytes() : 0;
  cache_.trim(cache_budget_bytes_ - std::min(cache_budget_bytes_, copied_bytes_));
  cache_.sweep(renderer ? renderer->readEpoch() : 0);
}

// Muting or pausing everything silences the echo too. A level of zero would cut it with a click.
Reverb Engine::audibleReverb() const {
  const Bus& master = buses_[Buses::kMaster];
  Reverb reverb = acoustics_.reverb();
  if (is_output_closed_ || master.is_frozen || master.total_gain * hearing_.listener_gain == 0)
    reverb.level *= 1e-6F;
  return reverb;
}

void Engine::dropRenderer() {
  for (const Playback& playback : stage_.playbacks()) {
    if (playback.voice) makeVirtual(*playback.voice);
  }
  stage_.dropRenderer();
}

// Looks only at the voices that are heard, and at those that the index finds near the listener.
void Engine::select(std::size_t budget) {
  candidates_.clear();
  index_.forEachNear(hearing_.listener.position(), [&](Voice& voice) {
    Placement placement;
    if (hearing_.hear(voice, placement) == Silence::none) {
      candidates_.push_back({rankOf(voice, placement.gain), &voice});
    }
  });
  std::size_t heard = 0;
  const std::span<Playback> playbacks = stage_.playbacks();
  for (std::size_t i = 0; i < playbacks.size(); ++i) {
    const Voice* later = playbacks[std::min(i + kPrefetchAhead, playbacks.size() - 1)].voice;
    if (later) prefetch(*later);
    Playback& playback = playbacks[i];
    if (!playback.voice) continue;
    if (hearing_.hear(*playback.voice, playback.placement) == Silence::none) {
      playback.rank = rankOf(*playback.voice, playback.placement.gain);
      ++heard;
    } else {
      makeVirtual(*playback.voice);
    }
  }

  if (heard + candidates_.size() > budget) {
    for (const Playback& playback : stage_.playbacks()) {
      if (playback.voice) candidates_.push_back({playback.rank + kHysteresis, playback.voice});
    }
    const auto cut = candidates_.begin() + static_cast<std::ptrdiff_t>(budget);
    std::nth_element(candidates_.begin(), cut, candidates_.end(),
                     [](const Candidate& a, const Candidate& b) { return a.rank > b.rank; });
    for (auto loser = cut; loser != candidates_.end(); ++loser) {
      if (loser->voice->isOnStage()) makeVirtual(*loser->voice);
    }
    candidates_.resize(budget);
  }

  for (const auto& [rank, voice] : candidates_) {
    if (voice->isOnStage()) continue;
    index_.remove(*voice);
    Playback& playback = stage_.admit(*voice);
    playback.rank = rank;
    hearing_.hear(*voice, playback.placement);
  }
}

void Engine::makeVirtual(Voice& voice) {
  stage_.dismiss(voice);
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
