#include "fuzz/input.hpp"
#include "library/packs/disk_pack.hpp"
#include "support/temp_folder.hpp"

// A zip's index and names, its settings, and the unpacking of each sound.
void fuzz(std::string_view input) {
  static const earshot::test::TempFolder folder;
  const auto pack = earshot::DiskPack::load(folder.write("pack.zip", input), false);
  for (const auto& [group, paths] : pack->groups()) {
    for (const std::string& path : paths) {
      require(!path.starts_with('/') && ("/" + path).find("/../") == std::string::npos);
      require(pack->source(path).open() != nullptr);
    }
  }
}
