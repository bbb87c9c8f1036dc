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
                                                   {"soil", kSoil},
                                                   {"leaves", kLeaves},
                                                   {"fence", kFence}});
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

earshot_status earshot_set_materials(earshot_manager* manager, const earshot_block_kind* kinds,
                                     size_t count) {
  return guarded([&] {
    if (count > kUnknownBlock) refuse("count", " cannot be more than 255");
    std::vector<Material> table;
    for (const auto& [material, faces] :
         std::span(count > 0 ? &need(kinds, "kinds") : nullptr, count))
      table.push_back({material.transmission, material.treble, material.absorption, faces});
    soundOf(manager).setMaterials(table);
  });
}

earshot_status earshot_set_blocks(earshot_manager* manager, const earshot_block_pos* origin,
                                  const earshot_block_pos* size, const uint8_t* ids, size_t count) {
  return guarded([&] {
    soundOf(manager).setBlocks(blockPos(origin, "origin"), blockPos(size, "size"),
                               {&need(ids, "ids"), count});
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
