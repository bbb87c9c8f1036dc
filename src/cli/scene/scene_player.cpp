#include "cli/scene/scene_player.hpp"

#include "base/error.hpp"
#include "base/timing.hpp"

namespace earshot::cli {
namespace {

void addPacks(SoundManager& sound, const std::vector<std::filesystem::path>& packs, PackRole role) {
  for (const auto& pack : packs) {
    if (!sound.addSoundPack(pack, role)) throw Error("a pack of the scene cannot be read");
  }
}

}  // namespace

ScenePlayer::ScenePlayer(const Scene& scene, SoundManager& sound) : scene_(scene), state_{sound} {
  state_.plays.resize(scene.play_ids.size());
  for (const Scene::Bus& bus : scene.buses) sound.addBus(bus.name, bus.parent);
  addPacks(sound, scene.fallback_packs, PackRole::fallback);
  addPacks(sound, scene.packs, PackRole::normal);
}

double ScenePlayer::advanceTo(double seconds) {
  collectEnds();
  const int rate_hz = scene_.config.rate_hz;
  for (; next_action_ < scene_.actions.size(); ++next_action_) {
    const Scene::TimedAction& timed = scene_.actions[next_action_];
    if (toFrames(timed.seconds, rate_hz) > toFrames(seconds, rate_hz)) break;
    timed.action(state_);
  }
  const auto [x, y, z] = state_.listener.position;
  const double units = scene_.config.units_per_node;
  blocks_.update(state_.sound, state_.world, {x / units, y / units, z / units});
  return next_action_ < scene_.actions.size() ? scene_.actions[next_action_].seconds
                                              : scene_.seconds;
}

std::vector<Outcome> ScenePlayer::outcomes() {
  // Asking first makes the manager take in the very last calls, which may end sounds.
  std::map<SoundHandle, SoundInfo> live;
  for (const SoundInfo& info : state_.sound.listSounds()) live[info.handle] = info;
  collectEnds();

  std::vector<Outcome> outcomes;
  for (const SceneState::PlayedSound& play : state_.plays) {
    Outcome outcome{.id = scene_.play_ids[outcomes.size()]};
    if (const auto end = ends_.find(play.handle); end != ends_.end()) {
      outcome.noteEnd(end->second);
    } else {
      outcome.noteStillLive(live[play.handle]);
    }
    outcomes.push_back(std::move(outcome));
  }
  return outcomes;
}

void ScenePlayer::collectEnds() {
  for (const Event& event : state_.sound.pollEvents()) {
    if (event.kind == Event::Kind::sound_ended) ends_[event.handle] = event;
  }
}

}  // namespace earshot::cli
