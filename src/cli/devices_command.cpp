#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "earshot/openal_sound_manager.hpp"

#include <nlohmann/json.hpp>

namespace earshot::cli {

int runDevices(bool json) {
  const std::vector<std::string> names = OpenALSoundManager::listDevices();
  if (names.empty()) printMessage("there is no sound device");
  if (json) {
    printJson({{"devices", names}});
  } else {
    for (const std::string& name : names) std::cout << printable(name) << '\n';
  }
  return kExitDone;
}

}  // namespace earshot::cli
