#include "render/openal/openal_renderer.hpp"

namespace earshot {
namespace {

/// The others are for voices that are ramping out, or on their way to the crowd.
constexpr int kSlotsPerSource = 3;

Speakers bedFor(const AlDevice& device) {
  if (device.hasHrtf()) return Speakers::hrtf_bed;
  return device.isOld() ? Speakers::wide_bed : Speakers::bed;
}

AlDevice::Settings withNeeds(AlDevice::Settings settings, const Config& config) {
  settings.limiter = config.limiter;
  settings.sources = kSlotsPerSource * config.sources + CrowdBeds::kSources;
  return settings;
}

}  // namespace

OpenALRenderer::OpenALRenderer(AlDevice::Settings settings, const Config& config)
    : is_loopback_(settings.is_loopback),
      has_limiter_(config.limiter),
      device_(withNeeds(std::move(settings), config)),
      mixer_(device_.rateHz(), static_cast<std::size_t>(config.sources + config.crowd),
             bedFor(device_)) {
  const int slots =
      std::clamp(device_.maxSources() - CrowdBeds::kSources, 0, kSlotsPerSource * config.sources);
  max_sources_ = static_cast<std::size_t>(std::min(config.sources, slots / 2));
  const AlDevice::Scope scope(device_);
  parts_ = std::make_unique<Parts>(device_, mixer_, static_cast<std::size_t>(slots),
                                   is_loopback_ ? rampFrames(rateHz()) : 0);
}

OpenALRenderer::~OpenALRenderer() {
  const AlDevice::Scope scope(device_);
  parts_.reset();
}

std::int64_t OpenALRenderer::beginTick() {
  tick_scope_.emplace(device_);
  defer_updates_();
  const std::int64_t clock = device_.clock();
  parts_->sources.setClock(clock);
  parts_->beds.beginTick(clock);
  // On loopback the sources wait for the beds, so that both start a sound on the same frame.
  return clock + (is_loopback_ ? CrowdBeds::kMinLeadFrames : 0);
}

void OpenALRenderer::commit() {
  mixer_.commit();
  parts_->sources.serve();
  process_updates_();
  parts_->sources.playNewSources();
  parts_->beds.serve();
  tick_scope_.reset();
}

std::size_t OpenALRenderer::latencyFrames() const {
  constexpr double kLimiterSeconds = 0.001;
  return static_cast<std::size_t>(CrowdBeds::kMinLeadFrames +
                                  (has_limiter_ ? toFrames(kLimiterSeconds, rateHz()) : 0));
}

void OpenALRenderer::render(std::span<float> stereo) const {
  device_.render(stereo);
  if (!has_limiter_) return;
  // OpenAL's limiter lets a rounding error through.
  for (float& sample : stereo) sample = std::clamp(sample, -1.0F, 1.0F);
}

}  // namespace earshot
