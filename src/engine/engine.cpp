#include "engine/engine.hpp"

namespace earshot {

Engine::Engine(const Config& config, Loader& loader, MessageLog& log, EventQueue& events)
    : max_voices_(static_cast<std::size_t>(config.sources + config.crowd)),
      cache_budget_bytes_(static_cast<std::size_t>(
          std::min(config.cache_mb * 1e6, 0.5 * static_cast<double>(SIZE_MAX)))),
      seeds_(config.seed.value_or(0)),
      cache_(loader, log),
      preloads_(catalog_, cache_, log),
      spatializer_(config, buses_),
      blocks_(log),
      acoustics_(blocks_, spatializer_, log),
      rooms_(blocks_, acoustics_, buses_, spatializer_),
      timeline_(buses_),
      graphs_(log, seeds_.bits()),
      voices_(config, timeline_, buses_, spatializer_),
      audibility_(buses_, spatializer_, acoustics_),
      clusters_(config, voices_, timeline_, spatializer_, audibility_, ~config.seed.value_or(0)),
      selector_(voices_, buses_, audibility_, clusters_, loader, log),
      active_(voices_, timeline_, buses_, spatializer_, acoustics_, graphs_, cache_,
              static_cast<std::size_t>(config.sources)),
      mix_(buses_, spatializer_, rooms_, log),
      controls_(voices_, timeline_, spatializer_, graphs_, log),
      lifecycle_(
          {voices_, timeline_, buses_, spatializer_, mix_, graphs_, catalog_, cache_, events, log},
          static_cast<std::size_t>(config.max_sounds), seeds_.bits()),
      crossfades_(voices_, timeline_, lifecycle_, controls_, log),
      inspector_({voices_, active_, selector_, timeline_, buses_, spatializer_, acoustics_, rooms_,
                  cache_, events}) {}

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
    rooms_.update(voices_.active(), now());
    for (Voice* voice : active_.update(*mixer, frame)) lifecycle_.handleBreakdown(*voice);
    mixer->setReverbs(audibleReverbs());
  } else {
    rooms_.update({}, now());
  }
  voices_.index().sweep();
  crossfades_.update();
  blocks_.endTick();

  cache_.trim(cache_budget_bytes_);
  cache_.sweep(mixer ? mixer->readEpoch() : 0);
}

// Muting or pausing everything silences the echo too. A level of zero would cut it with a click.
Reverbs Engine::audibleReverbs() const {
  const Bus& master = buses_[Buses::kMaster];
  Reverbs reverbs = rooms_.reverbs();
  if (is_output_closed_ || master.is_frozen ||
      master.total_gain * spatializer_.listener_gain == 0) {
    for (ReverbParams& each : reverbs) each.reverb.level *= 1e-6F;
  }
  return reverbs;
}

void Engine::dropMixer() {
  selector_.selectNone();
  active_.dropMixer();
}

}  // namespace earshot
