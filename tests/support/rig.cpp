#include "support/rig.hpp"

#include <algorithm>
#include <ostream>
#include <utility>

namespace earshot::test {

std::ostream& operator<<(std::ostream& out, Route route) {
  return out << (route == Route::sources ? "sources" : route == Route::crowd ? "crowd" : "mixer");
}

Stereo& Stereo::operator+=(const Stereo& later) {
  left.insert(left.end(), later.left.begin(), later.left.end());
  right.insert(right.end(), later.right.begin(), later.right.end());
  return *this;
}

Channels channelsOf(Samples interleaved, std::size_t count) {
  const std::size_t frames = interleaved.size() / count;
  Channels channels(count, std::vector<float>(frames));
  for (std::size_t channel = 0; channel < count; ++channel) {
    for (std::size_t i = 0; i < frames; ++i)
      channels[channel][i] = interleaved[count * i + channel];
  }
  return channels;
}

Rig::Rig(Route route, Config config)
    : rate_hz_(config.rate_hz),
      channels_(static_cast<std::size_t>(channelCount(config.speakers))),
      sound(route == Route::mixer ? RendererKind::mixer : RendererKind::openal,
            completed(route, std::move(config))) {}

Config Rig::completed(Route route, Config config) {
  // The crowd takes over the sources' share, so that every route has the same budget.
  if (route == Route::crowd) config.crowd += std::exchange(config.sources, 0);
  config.log = [this](std::string_view message) {
    const std::lock_guard lock(log_mutex_);
    log_.emplace_back(message);
  };
  return config;
}

void Rig::load(std::string_view name, const Signal& signal) {
  sound.loadSoundData(name, asFile(signal));
}

SoundSpec Rig::loopOf(int hz, double amplitude) {
  const std::string name = "tone" + std::to_string(hz);
  load(name, tone(hz, 1, amplitude));
  return {.name = name, .loop = true};
}

void Rig::listenAt(const Vec3& position, const Vec3& velocity) {
  sound.updateListener(position, velocity, {0, 0, 1}, {0, 1, 0});
}

Stereo Rig::render(double seconds) { return renderFrames(framesIn(seconds, rate_hz_)); }

Stereo Rig::renderFrames(std::size_t frames) {
  Channels channels = renderChannels(frames);
  return {std::move(channels[0]), std::move(channels[1])};
}

Channels Rig::renderChannels(std::size_t frames) {
  std::vector<float> interleaved(channels_ * frames);
  sound.render(interleaved);
  return channelsOf(interleaved, channels_);
}

Stereo Rig::run(double seconds, const std::function<void(double)>& each_frame) {
  constexpr int kFramesPerSecond = 60;
  Stereo out;
  for (std::size_t frame = 0; frame < framesIn(seconds, kFramesPerSecond); ++frame) {
    if (each_frame) each_frame(static_cast<double>(frame) / kFramesPerSecond);
    sound.step();
    out += render(1.0 / kFramesPerSecond);
  }
  return out;
}

double Rig::settledLevel(double hz) {
  render(0.1);
  return levelAt(render(0.1).left, hz, rate_hz_);
}

const std::vector<Event>& Rig::events() {
  for (Event& event : sound.pollEvents()) events_.push_back(std::move(event));
  return events_;
}

std::optional<Event> Rig::endOf(SoundHandle handle) {
  for (const Event& event : events()) {
    if (event.handle == handle) return event;
  }
  return std::nullopt;
}

std::string Rig::fateOf(SoundHandle handle) {
  std::string fate = "live";
  for (const Event& event : events()) {
    if (event.handle == handle) fate = fate == "live" ? toString(event.reason) : "ended twice";
  }
  return fate;
}

std::string Rig::log() const {
  const std::lock_guard lock(log_mutex_);
  std::string lines;
  for (const std::string& message : log_) lines += message + '\n';
  return lines;
}

std::size_t Rig::messagesWith(std::string_view text) const {
  const std::lock_guard lock(log_mutex_);
  return static_cast<std::size_t>(std::count_if(log_.begin(), log_.end(), [&](const auto& message) {
    return message.find(text) != std::string::npos;
  }));
}

}  // namespace earshot::test
