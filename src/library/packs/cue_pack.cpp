#include "library/pack.hpp"
#include "library/packs/pack_names.hpp"
#include "synth/cue_bank.hpp"

namespace earshot {
namespace {

/// The bank is small, so it is searched as it is and costs nothing until a cue is asked for.
class CuePack final : public Pack {
 public:
  std::optional<PackGroup> find(std::string_view group) const override {
    PackGroup found;
    for (const Cue& cue : cueBank()) {
      const auto name = parseSoundName(cue.file_name);
      if (!name || name->group != group) continue;
      found.members.push_back(
          {memorySource("cues/" + std::string(cue.file_name), std::string(cue.text), true)});
    }
    if (found.members.empty()) return std::nullopt;
    return found;
  }
};

}  // namespace

std::shared_ptr<const Pack> cuePack() { return std::make_shared<CuePack>(); }

}  // namespace earshot
