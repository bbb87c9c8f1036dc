#include "engine/engine.hpp"

namespace earshot {

Engine::Engine(const Config& config, Loader& loader, MessageLog& log, EventQueue& events)
    : max_voices_(static_cast<std::size_t>(config.sources + config.crowd)),
      cache_budget_bytes_(static_cast<std::size_t>(
          std::min(config.cache_mb * 1e6, 0.5 * static_cast<double>(SIZE_MAX)))),
      log_(log),
      seeds_(config.seed.value_or(0)),
      cache_(loader, log),
      preloads_(catalog_, cache_, log),
      spatializer_(config, buses_),
      timeline_(buses_),
      graphs_(log, seeds_.bits()),
      voices_(config, timeline_, buses_, spatializer_),
      audibility_(buses_, spatializer_, acoustics_),
      clusters_(config, voices_, timeline_, spatializer_, audibility_, ~config.seed.value_or(0)),
      selector_(voices_, buses_, audibility_, clusters_, loader, log),
      active_(voices_, timeline_, buses_, spatializer_, acoustics_, graphs_, cache_,
              static_cast<std::size_t>(config.sources)),
      mix_(buses_, spatializer_, acoustics_, log),
      controls_(voices_, timeline_, spatializer_, acoustics_, graphs_, log),
      lifecycle_(
          {voices_, timeline_, buses_, spatializer_, mix_, graphs_, catalog_, cache_, events, log},
          static_cast<std::size_t>(config.max_sounds), seeds_.bits()),
      crossfades_(voices_, timeline_, lifecycle_, controls_, log),
      inspector_({voices_, active_, selector_, timeline_, buses_, spatializer_, cache_, events}) {}

void Engine::tick(MixerControl* mixer, std::int64_t frame) {
  // In real time, the mixer may get a period or two further before the next tick.
  timeline_.setLookahead(mixer && mixer->hasDeadline() ? 2.5 * kTickSeconds : kTickSeconds);
  buses_.update();
  acoustics_.update(now());
  preloads_.update(now());
  if (!is_output_closed_) lifecycle_.releasePending();
  lifecycle_.runDeadlines();

  if (mixer) {
    selector_.select(*mixer, is_output_closed_ ? 0 : max_voices_, now());
    for (Voice* voice : active_.update(*mixer, frame)) lifecycle_.handleBreakdown(*voice);
    mixer->setReverb(audibleReverb());
  }
  voices_.index().sweep();
  crossfades_.update();
  if (acoustics_.noticesNeglect())
    log_.warn("blocks are not heard until the game calls step() each frame");

  cache_.trim(cache_budget_bytes_);
  cache_.sweep(mixer ? mixer->readEpoch() : 0);
}

// Muting or pausing everything silences the echo too. A level of zero would cut it with a click.
Reverb Engine::audibleReverb() const {
  const Bus& master = buses_[Buses::kMaster];
  Reverb reverb = acoustics_.reverb();
  if (is_output_closed_ || master.is_frozen || master.total_gain * spatializer_.listener_gain == 0)
    reverb.level *= 1e-6F;
  return reverb;
}

void Engine::dropMixer() {
  selector_.selectNone();
  active_.dropMixer();
}

}  // namespace earshot
