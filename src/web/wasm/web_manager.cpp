#include "web/wasm/web_manager.hpp"

#include <utility>

#include "engine/arguments.hpp"
#include "manager/core.hpp"

namespace earshot::web {
namespace {

/// Empty if it has no fixed length, or is not loaded yet.
std::optional<double> lengthOf(const SoundFormat& format, const Graph* live_graph) {
  if (live_graph) {
    const std::optional<std::int64_t> frames = live_graph->frames();
    return frames ? std::optional(toSeconds(*frames, kGraphRateHz)) : std::nullopt;
  }
  if (format.rate_hz == 0) return std::nullopt;
  return toSeconds(format.frames, format.rate_hz);
}

/// Whether it is an effect that belongs to a moment gone by, as opposed to music or speech.
bool isStale(Engine& engine, const SoundInfo& sound) {
  if (sound.loop || sound.state == SoundState::paused || !sound.started_seconds) return false;
  const Group* group = engine.part<Catalog>().find(sound.name);
  return group && std::ranges::any_of(group->members, [&](const Group::Member& member) {
           const SoundFile& file = *member.file;
           const std::optional<double> seconds = lengthOf(file.format, file.live_graph.get());
           return file.source->label == sound.file && seconds && *seconds <= kWholeSeconds;
         });
}

}  // namespace

std::unique_ptr<WebManager> WebManager::make(Config config, Writer& to_page) {
  config.on_message = [&to_page](Severity severity, std::string_view message) {
    to_page.put(Record::log, severity).text(message);
  };
  // The page names one number of voices, of which the strongest are band-limited.
  config.sources = std::clamp(config.crowd, 0, Config{}.sources);
  config.crowd -= config.sources;
  auto loader = std::make_unique<WorkerLoader>();
  WorkerLoader& own = *loader;
  auto core =
      std::make_unique<Core>(config, Core::Ticker::caller, [&](auto) { return std::move(loader); });
  return std::unique_ptr<WebManager>(new WebManager(std::move(core), own, to_page));
}

WebManager::WebManager(std::unique_ptr<Core> core, WorkerLoader& loader, Writer& to_page)
    : SoundManager(std::move(core)),
      rate_hz_(this->core().config().rate_hz),
      loader_(loader),
      to_page_(to_page),
      renderer_(this->core().config(), {rate_hz_, rate_hz_}, Renderer::Pace::real_time) {}

void WebManager::tickEngine() {
  core().tick(&renderer_.control(), [&](std::int64_t frame) { return toSeconds(frame, rate_hz_); });
}

void WebManager::tick() {
  step();
  tickEngine();
  for (const Event& event : pollEvents()) {
    to_page_.put(Record::event, event.handle.id).text(toString(event.reason)).text(event.name);
    to_page_.put(event.started_seconds.value_or(-1), event.seconds);
  }
  to_page_.send(Channel::page);
}

const float* WebManager::render(std::size_t frames) {
  frames = std::min(frames, kMaxRenderFrames);
  renderer_.render(std::span(block_).first(2 * frames));
  const float step = (is_silenced_ ? -1.0F : 1.0F) / static_cast<float>(rampFrames(rate_hz_));
  for (std::size_t i = 0; (is_silenced_ || fader_ < 1) && i < 2 * frames; i += 2) {
    fader_ = std::clamp(fader_ + step, 0.0F, 1.0F);
    block_[i] *= fader_;
    block_[i + 1] *= fader_;
  }
  for (std::size_t i = 0; i < 2 * frames; ++i) peak_ = std::max(peak_, std::abs(block_[i]));
  played_frames_ += static_cast<std::int64_t>(frames);
  return block_.data();
}

// Mixing into nothing also plays out the ramps of the sounds that were cut off.
void WebManager::coast(double seconds) {
  constexpr double kMaxSeconds = 0.25;
  tickEngine();
  fader_ = 0;
  auto left = static_cast<std::size_t>(toFrames(std::clamp(seconds, 0.0, kMaxSeconds), rate_hz_));
  while (left > 0) {
    const std::size_t frames = std::min(left, kMaxRenderFrames);
    renderer_.render(std::span(block_).first(2 * frames));
    left -= frames;
  }
}

void WebManager::setSilenced(bool is_silenced) {
  if (std::exchange(is_silenced_, is_silenced) && !is_silenced) dropOneShots();
  setListenerGain(is_silenced ? 0 : own_gain_);
}

void WebManager::setOwnGain(float gain) {
  // The engine reports a bad number.
  const bool is_good = isWithin(gain, 0, kMaxArgument);
  if (is_good) own_gain_ = gain;
  if (!is_good || !is_silenced_) setListenerGain(gain);
}

void WebManager::dropOneShots() {
  tickEngine();  // Starts those that were only just asked for.
  core().ask([](Engine& engine) {
    for (const SoundInfo& sound : engine.part<Inspector>().listSounds()) {
      if (isStale(engine, sound)) engine.part<VoiceLifecycle>().stop(sound.handle.id);
    }
  });
}

void WebManager::loadRemoteSound(std::string_view name, std::uint64_t key) {
  core().ask([&](Engine& engine) {
    engine.part<Catalog>().addSound(name, remoteSource(std::string(name), key));
  });
}

void WebManager::measureLength(std::string_view group,
                               std::function<void(std::optional<double>)> answer) {
  // It answers when the last probe lets go of it.
  const std::shared_ptr<std::optional<double>> longest(
      new std::optional<double>, [answer = std::move(answer)](std::optional<double>* seconds) {
        answer(*seconds);
        delete seconds;
      });
  const Group* found =
      core().ask([&](Engine& engine) { return engine.part<Catalog>().find(group); });
  if (!found) return;
  for (const Group::Member& member : found->members) {
    loader_.probe(member.file->source, [longest](const LoadReply& reply) {
      *longest = std::max(*longest, lengthOf(reply.format, reply.live_graph.get()));
    });
  }
}

float WebManager::takePeak() { return std::exchange(peak_, 0.0F); }

}  // namespace earshot::web
