#include <algorithm>
#include <iostream>

#include "base/speaker_layout.hpp"
#include "base/text.hpp"
#include "base/timing.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/files.hpp"
#include "cli/plot.hpp"
#include "cli/scene/scene_player.hpp"
#include "cli/script.hpp"
#include "cli/terminal.hpp"
#include "earshot/wav_writer.hpp"

namespace earshot::cli {
namespace {

void printSummary(const RenderOptions& options, const Scene& scene, std::ptrdiff_t failures) {
  std::cout << printable(toUtf8(options.wav)) << ": " << numberText(scene.seconds) << " s, "
            << counted(scene.play_ids.size(), "sound");
  if (failures > 0) std::cout << ", of which " << failures << " could not be played";
  std::cout << '\n';
}

}  // namespace

int runRender(const RenderOptions& options) {
  Scene scene = readScene(options.scene, options.output);
  refuseToOverwrite(options.scene, options.wav);
  refuseToOverwrite(options.scene, options.plot);
  refuseToOverwrite(options.wav, options.plot);
  scene.config.log = printMessage;
  if (scene.late_events > 0) {
    printMessage(toUtf8(options.scene) + ": events after its " + numberText(scene.seconds) +
                 " seconds do not happen; it has " + std::to_string(scene.late_events));
  }
  const int rate_hz = scene.config.rate_hz;

  OfflineSoundManager sound(options.renderer, scene.config);
  ScenePlayer player(scene, sound);
  std::optional<Plot> plot;
  if (!options.plot.empty()) plot.emplace(rate_hz, toFrames(scene.seconds, rate_hz));

  catchInterrupts();
  WavWriter wav(options.wav, rate_hz, channelCount(scene.config.speakers));
  const std::vector<Speaker> speakers = speakersOf(scene.config.speakers);
  std::vector<float> stereo;
  const Script script = [&](double seconds) { return player.advanceTo(seconds); };
  renderScript(sound, scene.config, scene.seconds, script, [&](std::span<const float> samples) {
    wav.write(samples);
    if (!plot) return;
    stereo.resize(2 * samples.size() / speakers.size());
    mixDown(speakers, samples, stereo);
    plot->add(stereo);
  });
  wav.finish();
  if (plot) plot->write(options.plot);

  const std::vector<Outcome> outcomes = player.outcomes();
  const auto failures = std::count_if(outcomes.begin(), outcomes.end(), [](const Outcome& outcome) {
    return outcome.reason && isFailure(*outcome.reason);
  });
  if (options.json) {
    printOutcomesAsJson(outcomes);
  } else {
    printSummary(options, scene, failures);
  }
  return failures > 0 ? kExitFailed : kExitDone;
}

}  // namespace earshot::cli
