#include <algorithm>
#include <array>
#include <functional>
#include <iostream>

#include "base/speaker_layout.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"

#include <CLI/CLI.hpp>

namespace earshot::cli {
namespace {

/// What the arguments ask for. It runs only once all of them were understood.
using Job = std::function<int()>;

/// CLI11 would read a path as a stream does, and stop at its first space.
CLI::Option* addPath(CLI::App& command, const std::string& name, std::filesystem::path& path,
                     const std::string& help) {
  const auto store = [&path](const std::string& text) { path = pathFromUtf8(text); };
  return command.add_option_function<std::string>(name, store, help)->type_name("PATH");
}

CLI::Option* addOutput(CLI::App& command, std::filesystem::path& wav, const std::string& help) {
  return addPath(command, "-o,--output", wav, help)->check([](const std::string& path) {
    for (const char* other : {".ogg", ".opus", ".flac", ".mp3"}) {
      if (foldCase(path).ends_with(other)) return "only WAV is written; end the name in .wav";
    }
    return "";
  });
}

void addRenderer(CLI::App& command, RendererKind& renderer) {
  const auto store = [&renderer](const std::string& name) {
    renderer = name == "mixer" ? RendererKind::mixer : RendererKind::openal;
  };
  command.add_option_function<std::string>("--renderer", store, "What renders (default: openal)")
      ->check(CLI::IsMember({"openal", "mixer"}));
}

void addJson(CLI::App& command, bool& json) {
  command.add_flag("--json", json, "Print the result as JSON");
}

/// Refuses NaN too, which CLI11's own range lets through.
CLI::Validator numberFrom(double low, double high) {
  const auto check = [=](const std::string& text) {
    const double number = std::strtod(text.c_str(), nullptr);
    if (number >= low && number <= high) return std::string();
    return "must be from " + numberText(low) + " to " + numberText(high);
  };
  return {check, ""};
}

struct Options {
  DemoOptions demo;
  PlayOptions play;
  RenderOptions render;
  BakeOptions bake;
  std::filesystem::path pack;
  bool json = false;
};

void describeDemo(CLI::App& command, DemoOptions& options) {
  addOutput(command, options.wav, "Write this WAV instead of playing");
  addRenderer(command, options.renderer);
  addJson(command, options.json);
}

void describePlay(CLI::App& command, PlayOptions& options) {
  const auto storePacks = [&options](const std::vector<std::string>& packs) {
    for (const std::string& pack : packs) options.packs.push_back(pathFromUtf8(pack));
  };
  const auto storePosition = [&options](const std::array<double, 3>& at) {
    options.position = Vec3{at[0], at[1], at[2]};
  };
  command.add_option("sound", options.spec.name, "A group's name, or a file")->required();
  command
      .add_option_function<std::vector<std::string>>(
          "--pack", storePacks, "A folder or zip to look in; of several, the later wins")
      ->type_name("PATH")
      ->allow_extra_args(false);
  command
      .add_option_function<std::array<double, 3>>("--at", storePosition,
                                                  "Where: +X is to the right, +Y up and +Z ahead")
      ->type_name("X,Y,Z")
      ->delimiter(',')
      ->check(numberFrom(-1e12, 1e12));
  command.add_flag("--loop", options.spec.loop, "Repeat until Ctrl-C");
  command.add_option("--gain", options.spec.gain, "1 is as recorded")->check(numberFrom(0, 1e6));
  command.add_option("--pitch", options.spec.pitch, "2 is an octave up")
      ->check(numberFrom(1.0 / 16, 16));
  addJson(command, options.json);
}

void describeRender(CLI::App& command, RenderOptions& options) {
  addPath(command, "scene", options.scene, "A scene, in TOML")->required();
  addOutput(command, options.wav, "The WAV to write")->required();
  addPath(command, "--plot", options.plot, "Also draw the waveform and spectrogram to this PNG");
  const auto storeSpeakers = [&options](const std::string& name) {
    options.output.speakers = layoutNamed(name);
    if (!options.output.speakers)
      throw CLI::ValidationError("--speakers", "use one of: " + std::string(kLayoutNames));
  };
  command.add_option_function<std::string>("--speakers", storeSpeakers,
                                           "The WAV's channels: stereo, quad, 5.1 or 7.1");
  command.add_flag("--hrtf", options.output.hrtf, "Render for headphones");
  addRenderer(command, options.renderer);
  addJson(command, options.json);
}

void describeBake(CLI::App& command, BakeOptions& options) {
  addPath(command, "graph", options.graph, "A sound graph with a fixed length")->required();
  addOutput(command, options.wav, "The WAV to write")->required();
  command.add_option("--seed", options.seed, "For its random nodes, in place of its own")
      ->check(numberFrom(0, 0x1p64));
}

void describe(CLI::App& app, Options& options, Job& job) {
  const auto add = [&](const std::string& name, const std::string& help, Job run) -> CLI::App& {
    return *app.add_subcommand(name, help)->callback([&job, run = std::move(run)] { job = run; });
  };
  describeDemo(
      add("demo", "Take a short walk through a block world", [&] { return runDemo(options.demo); }),
      options.demo);
  describePlay(add("play", "Play one sound", [&] { return runPlay(options.play); }), options.play);
  describeRender(add("render", "Render a scene to a WAV, faster than real time",
                     [&] { return runRender(options.render); }),
                 options.render);
  CLI::App& check = add("check", "Decode every file of a pack and report problems",
                        [&] { return runCheck(options.pack, options.json); });
  addPath(check, "pack", options.pack, "A folder or a zip")->required();
  addJson(check, options.json);
  addJson(add("devices", "List the output devices", [&] { return runDevices(options.json); }),
          options.json);
  describeBake(
      add("bake", "Compute a sound graph into a mono WAV", [&] { return runBake(options.bake); }),
      options.bake);
  app.set_version_flag("--version", "earshot " EARSHOT_VERSION);
  app.require_subcommand(0, 1);
}

int parseAndRun(std::vector<std::string> arguments) {
  CLI::App app("Plays, renders and checks a game's sounds.", "earshot");
  Options options;
  Job job;
  describe(app, options, job);
  try {
    std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
    app.parse(arguments);
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    printMessage(error.what() + std::string(" (see --help)"));
    return kExitUsage;
  }
  if (job) return job();
  std::cerr << app.help();
  return kExitUsage;
}

}  // namespace

int runCommandLine(std::vector<std::string> arguments) {
  try {
    const int status = parseAndRun(std::move(arguments));
    if (std::cout.flush()) return status;
    printMessage("cannot write the result to standard output");
  } catch (const std::bad_alloc&) {
    printMessage("out of memory");
  } catch (const std::exception& error) {
    printMessage(error.what());
  }
  return kExitFailed;
}

}  // namespace earshot::cli
