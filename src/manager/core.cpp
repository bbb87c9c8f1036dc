#include "manager/core.hpp"

#include <random>

#include "base/config_fields.hpp"
#include "engine/arguments.hpp"
#include "render/mixer/kernel.hpp"

namespace earshot {
namespace {

Config madeValid(Config config, MessageLog& log) {
  const auto check = [&](auto Config::*field, const char* name, double low, double high) {
    if (isWithin(config.*field, low, high)) return;
    config.*field = Config{}.*field;
    log.warn(std::string("Config::") + name + " must be from " + numberText(low) + " to " +
             numberText(high) + "; using " + numberText(config.*field));
  };
  forEachConfigRange(check);
  if (config.speakers > SpeakerLayout::surround_7_1) {
    config.speakers = Config{}.speakers;
    log.warn("Config::speakers is not a known layout; using automatic");
  }
  if (config.hrtf == Hrtf::on && channelCount(config.speakers) > 2)
    log.warn("Config::hrtf is on, but only stereo can have HRTF");
  if (!config.seed) config.seed = std::random_device{}();
  return config;
}

}  // namespace

Core::Core(const Config& config, Ticker ticker, const MakeLoader& make_loader)
    : log_(config),
      config_(madeValid(config, log_)),
      ticker_(ticker),
      vector_target_(chooseKernels().target),
      events_(static_cast<std::size_t>(std::max(config_.max_sounds, Config{}.max_sounds))),
      loader_(make_loader([this] { timer_.wake(); })),
      engine_(config_, *loader_, log_, events_),
      commands_([this] { runCallsNow(); }, ticker == Ticker::caller),
      scanner_(*this, config_),
      packs_(
          [this](PackList packs) {
            post([packs = std::move(packs)](Engine& engine) mutable {
              engine.part<Catalog>().setPacks(std::move(packs));
            });
          },
          [this](const std::string& message) { log_.warn(message); }, config_.watch_packs) {}

void Core::step() {
  scanner_.step();
  if (is_hurried_.load(std::memory_order_relaxed) && is_hurried_.exchange(false)) timer_.wake();
}

double Core::audioTime() {
  if (ticker_ == Ticker::caller) return ask([](const Engine& engine) { return engine.now(); });
  return look([](const Snapshot& snapshot) { return snapshot.seconds; });
}

Stats Core::stats() {
  Stats stats = look([](const Snapshot& snapshot) { return snapshot.stats; });
  stats.underruns += output_underruns_;
  stats.tick_seconds = tick_seconds_.load(std::memory_order_relaxed);
  stats.vector_target = vector_target_;
  return stats;
}

// A caller that is far faster than the engine is slowed to its pace. Offline, the game's own reader
// may post from within a tick, and those calls must wait.
void Core::runCallsNow() {
  if (engine_holder_.load() != std::this_thread::get_id()) ask([](Engine&) {});
}

bool Core::tick(MixerControl* mixer, const TimeOf& time_of) {
  const auto began = WallClock::now();
  bool is_idle = false;
  {
    const EngineLock lock(*this);
    const std::int64_t frame = mixer ? mixer->clock() : 0;
    engine_.advance(time_of(frame));
    commands_.drain(&engine_);
    engine_.tick(mixer, frame);
    is_idle = engine_.isIdle();
    scanner_.publish(engine_.part<BlockControls>());
    if (ticker_ == Ticker::own_thread)
      snapshot_.write(
          [&](Snapshot& snapshot) { engine_.part<Inspector>().takeSnapshot(snapshot); });
  }
  if (mixer) mixer->commit();
  constexpr double kSmoothing = 0.1;
  tick_seconds_.store(std::lerp(tick_seconds_.load(), secondsSince(began), kSmoothing),
                      std::memory_order_relaxed);
  log_.deliver();
  return is_idle;
}

}  // namespace earshot
