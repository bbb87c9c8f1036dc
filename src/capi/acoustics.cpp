#include <initializer_list>
#include <utility>

#include "capi/boundary.hpp"

using namespace earshot;
using namespace earshot::capi;

namespace {

template <class Preset>
Preset findPreset(const char* name,
                  std::initializer_list<std::pair<std::string_view, Preset>> presets) {
  for (const auto& [known, preset] : presets) {
    if (known == text(name, "name")) return preset;
  }
  refuse("name", " is not that of a preset");
}

BlockLookup toLookup(earshot_block_lookup lookup, void* user) {
  if (lookup == nullptr) return {};
  return [=](std::int64_t x, std::int64_t y, std::int64_t z) {
    earshot_material found{.transmission = 1, .treble = 1, .absorption = 0};
    lookup(user, x, y, z, &found);
    return Material{found.transmission, found.treble, found.absorption};
  };
}

}  // namespace

earshot_status earshot_material_preset(const char* name, earshot_material* out) {
  return guarded([&] {
    using namespace materials;
    const auto found = findPreset<Material>(name, {{"air", kAir},
                                                   {"stone", kStone},
                                                   {"wood", kWood},
                                                   {"glass", kGlass},
                                                   {"wool", kWool},
                                                   {"water", kWater},
                                                   {"soil", kSoil}});
    need(out, "out") = {found.transmission, found.treble, found.absorption};
  });
}

earshot_status earshot_reverb_preset(const char* name, earshot_reverb* out) {
  return guarded([&] {
    using namespace reverbs;
    const auto found = findPreset<Reverb>(
        name, {{"none", kNone}, {"room", kRoom}, {"hall", kHall}, {"cave", kCave}});
    need(out, "out") = {found.level, found.decay_seconds, found.treble_decay, found.delay_seconds};
  });
}

earshot_status earshot_set_block_lookup(earshot_manager* manager, earshot_block_lookup lookup,
                                        void* user) {
  return guarded([&] { soundOf(manager).setBlockLookup(toLookup(lookup, user)); });
}

earshot_status earshot_set_sound_occlusion(earshot_manager* manager, earshot_sound sound,
                                           const earshot_occlusion* occlusion) {
  return guarded([&] {
    std::optional<Occlusion> by_hand;
    if (occlusion != nullptr) by_hand = {occlusion->gain, occlusion->treble};
    soundOf(manager).setSoundOcclusion({sound}, by_hand);
  });
}

earshot_status earshot_set_reverb(earshot_manager* manager, const earshot_reverb* reverb) {
  return guarded([&] {
    std::optional<Reverb> by_hand;
    if (reverb != nullptr) {
      by_hand = {reverb->level, reverb->decay_seconds, reverb->treble_decay, reverb->delay_seconds};
    }
    soundOf(manager).setReverb(by_hand);
  });
}
