#include "cli/scene/performance.hpp"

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

Performance::Performance(const Scene& scene, SoundManager& sound) : scene_(scene), stage_{sound} {
  stage_.actors.resize(scene.play_ids.size());
  for (const Scene::Bus& bus : scene.buses) sound.addBus(bus.name, bus.parent);
  addPacks(sound, scene.fallback_packs, PackRole::fallback);
  addPacks(sound, scene.packs, PackRole::normal);
  if (scene.has_blocks) sound.setBlockLookup(stage_.world.lookup());
}

Performance::~Performance() { stage_.sound.setBlockLookup({}); }

double Performance::advanceTo(double seconds) {
  collectEnds();
  const int rate_hz = scene_.config.rate_hz;
  for (; next_cue_ < scene_.cues.size(); ++next_cue_) {
    const Scene::Cue& cue = scene_.cues[next_cue_];
    if (toFrames(cue.seconds, rate_hz) > toFrames(seconds, rate_hz)) return cue.seconds;
    cue.action(stage_);
  }
  return scene_.seconds;
}

std::vector<Outcome> Performance::outcomes() {
  // Asking first makes the manager take in the very last calls, which may end sounds.
  std::map<SoundHandle, SoundInfo> live;
  for (const SoundInfo& info : stage_.sound.listSounds()) live[info.handle] = info;
  collectEnds();

  std::vector<Outcome> outcomes;
  for (const Stage::Actor& actor : stage_.actors) {
    Outcome outcome{.id = scene_.play_ids[outcomes.size()]};
    if (const auto end = ends_.find(actor.handle); end != ends_.end()) {
      outcome.noteEnd(end->second);
    } else {
      outcome.noteStillLive(live[actor.handle]);
    }
    outcomes.push_back(std::move(outcome));
  }
  return outcomes;
}

void Performance::collectEnds() {
  for (const Event& event : stage_.sound.pollEvents()) {
    if (event.kind == Event::Kind::sound_ended) ends_[event.handle] = event;
  }
}

}  // namespace earshot::cli
