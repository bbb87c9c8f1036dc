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
  stats.tick_seconds = tick_seconds_.load(std::memory_order_relaxed);
  stats.vector_target = chooseKernels().target;
  return stats;
}

void Core::tick(Renderer* renderer, const TimeOf& time_of) {
  const auto began = Alarm::Clock::now();
  {
    const std::lock_guard lock(engine_mutex_);
    const std::int64_t frame = renderer ? renderer->beginTick() : 0;
    engine_.advance(time_of(frame));
    commands_.drain(&engine_);
    engine_.tick(renderer, frame);
  }
  if (renderer) renderer->commit();
  constexpr double kSmoothing = 0.1;
  tick_seconds_.store(std::lerp(tick_seconds_.load(), secondsSince(began), kSmoothing),
                      std::memory_order_relaxed);
  log_.deliver();
}

// The lock is held throughout, so that no question sees the clock while it stands still.
void Core::dozeIfIdle(double after_seconds, double seconds, const std::function<double()>& now) {
  const std::lock_guard lock(engine_mutex_);
  if (engine_.isIdle() && alarm_.doze(after_seconds, seconds)) engine_.advance(now());
}

}  // namespace earshot
