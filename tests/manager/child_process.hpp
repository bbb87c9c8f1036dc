#pragma once

#include <cstdlib>
#include <fstream>

#include "support/catch.hpp"
#include "support/temp_folder.hpp"

namespace earshot::test {

/// Runs this program's tests with a tag on another OpenAL backend, and returns its status. All that
/// the child does stays in a HOME of its own. `settings` are further lines of OpenAL's.
inline int runAgain(const std::string& drivers, const std::string& tag,
                    const std::string& settings = {}) {
  const TempFolder folder;
  std::ofstream(folder.path() / ".alsoftrc")
      << "frequency=48000\nchannels=stereo\nsample-type=float32\nhrtf=false\n"
      << settings << "\n[pulse]\nspawn-server=false\n[wave]\nfile=" << folder.path().string()
      << "/heard.wav\n";
  const std::string command =
      "export HOME='" + folder.path().string() +
      "'; unset ALSOFT_CONF; XDG_RUNTIME_DIR=$HOME XDG_CONFIG_HOME=$HOME "
      "PULSE_SERVER=unix:$HOME/socket ALSA_CONFIG_PATH=$HOME/alsa.conf EARSHOT_TEST_DRIVERS=" +
      drivers + " '" + std::filesystem::read_symlink("/proc/self/exe").string() + "' '" + tag + "'";
  return std::system(command.c_str());
}

/// In the child.
inline std::filesystem::path home() {
  REQUIRE(std::getenv("EARSHOT_TEST_DRIVERS") != nullptr);
  return std::getenv("HOME");
}

}  // namespace earshot::test
