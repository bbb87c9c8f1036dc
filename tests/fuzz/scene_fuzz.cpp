#include "cli/scene/scene.hpp"
#include "fuzz/input.hpp"
#include "support/temp_folder.hpp"

void fuzz(std::string_view input) {
  static const earshot::test::TempFolder folder;
  static_cast<void>(earshot::cli::readScene(folder.write("scene.toml", input)));
}
