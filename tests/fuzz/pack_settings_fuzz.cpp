#include "fuzz/input.hpp"
#include "library/packs/pack_settings.hpp"

void fuzz(std::string_view input) {
  const std::vector<std::string> members{"step.1.ogg", "step.2.ogg"};
  static_cast<void>(
      earshot::readPackSettings(input, [&](std::string_view) { return std::span(members); }));
}
