#include "manager/core.hpp"

#include <random>

#include "base/config_ranges.hpp"
#include "render/mixer/kernel.hpp"

namespace earshot {
namespace {

Config madeValid(Config config, MessageLog& log) {
  const auto check = [&](auto Config::*field, const char* name, double low, double high) {
    if (isWithin(config.*field, low, high)) return;
    config.*field = Config{}.*field;
    log.add(std::string("Config::") + name + " must be from " + numberText(low) + " to " +
            numberText(high) + "; using " + numberText(config.*field));
  };
  forEachConfigRange(check);
  if (config.speakers > SpeakerLayout::surround_7_1) {
    config.speakers = Config{}.speakers;
    log.add("Config::speakers is not a known layout; using automatic");
  }
  if (config.hrtf == Hrtf::on && channelCount(config.speakers) > 2)
    log.add("Config::hrtf is on, but only stereo can have HRTF");
  if (!config.seed) config.seed = std::random_device{}();
  return config;
}

}  // namespace

Core::Core(const Config& config, const MakeLoader& make_loader)
    : log_(config.log),
      config_(madeValid(config, log_)),
      events_(static_cast<std::size_t>(std::max(config_.max_sounds, Config{}.max_sounds))),
      loader_(make_loader([this] { alarm_.ring(); })),
      engine_(config_, *loader_, log_, events_),
      tracer_(*this, config_.block_lookups_per_step),
      packs_(
          [this](PackList packs) {
            post([packs = std::move(packs)](Engine& engine) mutable {
              engine.catalog().setPacks(std::move(packs));
            });
          },
          [this](const std::string& message) { log_.add(message); }, config_.watch_packs) {}

void Core::step() {
  tracer_.step();
  if (is_hurried_.load(std::memory_order_relaxed) && is_hurried_.exchange(false)) alarm_.ring();
}

Stats Core::stats() {
  Stats stats = ask([](Engine& engine) { return engine.stats(); });
  stats.underruns += output_underruns_;
  stats.tick_seconds = tick_seconds_.load(std::memory_order_relaxed);
  stats.vector_target = chooseKernels().target;
  return stats;
}

bool Core::tick(MixerControl* mixer, const TimeOf& time_of) {
  const auto began = Alarm::Clock::now();
  bool is_idle = false;
  {
    const std::lock_guard lock(engine_mutex_);
    const std::int64_t frame = mixer ? mixer->clock() : 0;
    engine_.advance(time_of(frame));
    commands_.drain(&engine_);
    engine_.tick(mixer, frame);
    is_idle = engine_.isIdle();
  }
  if (mixer) mixer->commit();
  constexpr double kSmoothing = 0.1;
  tick_seconds_.store(std::lerp(tick_seconds_.load(), secondsSince(began), kSmoothing),
                      std::memory_order_relaxed);
  log_.deliver();
  return is_idle;
}

// The lock is held throughout, so that no question sees the clock while it stands still.
void Core::dozeIfIdle(double after_seconds, double seconds, const std::function<double()>& now) {
  const std::lock_guard lock(engine_mutex_);
  if (engine_.isIdle() && alarm_.doze(after_seconds, seconds)) engine_.advance(now());
}

}  // namespace earshot
