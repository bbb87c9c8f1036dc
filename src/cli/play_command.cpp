#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/outcome.hpp"
#include "cli/script.hpp"
#include "cli/terminal.hpp"
#include "earshot/openal_sound_manager.hpp"

namespace earshot::cli {
namespace {

bool namesAFile(const std::filesystem::path& name) {
  std::error_code ignored;
  return name.has_parent_path() || std::filesystem::is_regular_file(name, ignored);
}

/// Returns false if a pack cannot be read, which the manager has then said.
bool loadSounds(SoundManager& sound, const PlayOptions& options) {
  for (const auto& pack : options.packs) {
    if (!sound.addSoundPack(pack)) return false;
  }
  const std::string& name = options.spec.name;
  const std::filesystem::path file = pathFromUtf8(name);
  if (!namesAFile(file)) {
    std::error_code ignored;
    if (options.packs.empty() && std::filesystem::exists(starterPack(), ignored)) {
      sound.addSoundPack(starterPack(), PackRole::fallback);
    }
  } else if (foldCase(name).ends_with(".toml")) {
    sound.loadSoundGraph(name, readTextFile(file));
  } else {
    sound.loadSoundFile(name, file);
  }
  return true;
}

}  // namespace

int runPlay(const PlayOptions& options) {
  OpenALSoundManager sound({.log = printMessage});
  if (!loadSounds(sound, options)) return kExitFailed;

  catchInterrupts();
  const SoundHandle handle = options.position ? sound.playSoundAt(options.spec, *options.position)
                                              : sound.playSound(options.spec);
  Outcome outcome;
  const auto goesOn = [&](double /*seconds*/) {
    for (const Event& event : sound.pollEvents()) {
      if (event.kind == Event::Kind::sound_ended && event.handle == handle) outcome.noteEnd(event);
    }
    return !outcome.reason;
  };
  playLive(sound, goesOn);
  // After Ctrl-C, the end comes only once the sound was stopped.
  goesOn(0);

  const EndReason reason = outcome.reason.value_or(EndReason::stopped);
  if (options.json) {
    printOutcomesAsJson({outcome});
  } else if (!isFailure(reason)) {
    std::cout << printable(outcome.file) << ": " << toString(reason) << '\n';
  }
  return isFailure(reason) ? kExitFailed : kExitDone;
}

}  // namespace earshot::cli
