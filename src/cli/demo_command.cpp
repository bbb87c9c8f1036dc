#include <iomanip>
#include <iostream>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/demo_walk.hpp"
#include "cli/files.hpp"
#include "cli/outcome.hpp"
#include "cli/script.hpp"
#include "cli/terminal.hpp"
#include "earshot/openal_sound_manager.hpp"
#include "earshot/wav_writer.hpp"

#include <nlohmann/json.hpp>

namespace earshot::cli {
namespace {

/// Takes the walk on any manager, tells its story, and notices sounds that fail.
class Demo {
 public:
  explicit Demo(const DemoOptions& options) : options_(options) {}

  /// Returns false if there is no device to play on.
  bool play() {
    OpenALSoundManager sound(config());
    if (sound.device().name.empty()) return false;
    DemoWalk walk = start(sound);
    playLive(sound, [&](double seconds) {
      update(sound, walk, seconds);
      return seconds < DemoWalk::kSeconds;
    });
    return true;
  }

  void render(const std::filesystem::path& file) {
    OfflineSoundManager sound(options_.renderer, config());
    WavWriter wav(file, config().rate_hz, 2);
    DemoWalk walk = start(sound);
    const Script script = [&](double seconds) {
      update(sound, walk, seconds);
      return DemoWalk::kSeconds;
    };
    renderScript(sound, config(), DemoWalk::kSeconds, script,
                 [&](std::span<const float> stereo) { wav.write(stereo); });
    wav.finish();
    result_["wav"] = toUtf8(file);
    if (!options_.json) std::cout << "Wrote " << printable(toUtf8(file)) << '\n';
  }

  [[nodiscard]] int finish() const {
    if (options_.json) printJson(result_);
    return failed_ ? kExitFailed : kExitDone;
  }

 private:
  static Config config() { return {.doppler = 1, .log = printMessage}; }

  DemoWalk start(SoundManager& sound) {
    if (!sound.addSoundPack(starterPack())) throw Error("the demo's sounds are not installed");
    return {sound, [this](int seconds, std::string_view caption) { narrate(seconds, caption); }};
  }

  void update(SoundManager& sound, DemoWalk& walk, double seconds) {
    walk.update(seconds);
    for (const Event& event : sound.pollEvents()) failed_ = failed_ || isFailure(event.reason);
  }

  void narrate(int seconds, std::string_view caption) {
    result_["story"].push_back({{"at", seconds}, {"text", caption}});
    if (!options_.json) std::cout << std::setw(3) << seconds << " s  " << caption << std::endl;
  }

  const DemoOptions& options_;
  nlohmann::ordered_json result_{{"wav", nullptr}};
  bool failed_ = false;
};

}  // namespace

int runDemo(const DemoOptions& options) {
  catchInterrupts();
  Demo demo(options);
  if (!options.wav.empty()) {
    demo.render(options.wav);
  } else if (!demo.play()) {
    printMessage("there is no sound device, so the demo goes to a file");
    demo.render("earshot-demo.wav");
  }
  return demo.finish();
}

}  // namespace earshot::cli
