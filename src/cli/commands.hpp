#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/scene/scene.hpp"
#include "earshot/offline_sound_manager.hpp"

// One function a subcommand. Each returns the exit status, or throws what went wrong.
namespace earshot::cli {

struct DemoOptions {
  std::filesystem::path wav;  ///< Empty: play on the device, if there is one.
  RendererKind renderer = RendererKind::openal;
  bool json = false;
};
int runDemo(const DemoOptions& options);

struct PlayOptions {
  SoundSpec spec;  ///< Its name may be that of a file.
  std::vector<std::filesystem::path> packs;
  std::optional<Vec3> position;
  bool json = false;
};
int runPlay(const PlayOptions& options);

struct RenderOptions {
  std::filesystem::path scene;
  std::filesystem::path wav;
  std::filesystem::path plot;  ///< Empty: none.
  OutputOverrides output;
  RendererKind renderer = RendererKind::openal;
  bool json = false;
};
int runRender(const RenderOptions& options);

struct BakeOptions {
  std::filesystem::path graph;
  std::filesystem::path wav;
  std::optional<std::uint64_t> seed;  ///< Empty: the graph's own.
};
int runBake(const BakeOptions& options);

int runCheck(const std::filesystem::path& pack, bool json);
int runDevices(bool json);

/// The whole command, given its arguments in UTF-8 without the program's name. It does not throw.
int runCommandLine(std::vector<std::string> arguments);

}  // namespace earshot::cli
