#include "cli/scene/values.hpp"

#include <array>
#include <limits>

#include "base/attenuation_setting.hpp"

namespace earshot::cli {
namespace {

constexpr int kMaxBlockCoordinate = 1'000'000'000;

const std::vector<Setting>& triple(const Setting& value) {
  if (value.kind() != Setting::Kind::list || value.list().size() != 3) {
    value.fail("must be three numbers: [x, y, z]");
  }
  return value.list();
}

}  // namespace

void readValue(const Setting& value, bool& out) { out = value.flag(); }
void readValue(const Setting& value, float& out) { out = static_cast<float>(value.number()); }
void readValue(const Setting& value, double& out) { out = value.number(); }
void readValue(const Setting& value, std::string& out) { out = value.text(); }

void readValue(const Setting& value, Vec3& out) {
  const auto& parts = triple(value);
  out = {parts[0].number(), parts[1].number(), parts[2].number()};
}

void readValue(const Setting& value, Block& out) {
  for (std::size_t axis = 0; axis < out.size(); ++axis) {
    out[axis] = triple(value)[axis].integer(-kMaxBlockCoordinate, kMaxBlockCoordinate);
  }
}

void readValue(const Setting& value, Cone& out) {
  value.allowKeys("direction, inner_degrees, outer_degrees, outer_gain");
  readKey(value, "direction", out.direction);
  readKey(value, "inner_degrees", out.inner_degrees);
  readKey(value, "outer_degrees", out.outer_degrees);
  readKey(value, "outer_gain", out.outer_gain);
}

void readValue(const Setting& value, Material& out) {
  if (value.kind() != Setting::Kind::table) {
    using namespace materials;
    constexpr std::array kPresets{kAir,   kStone, kWood,   kGlass, kWool,
                                  kWater, kSoil,  kLeaves, kFence};
    out = kPresets[value.choice(
        {"air", "stone", "wood", "glass", "wool", "water", "soil", "leaves", "fence"})];
    return;
  }
  value.allowKeys("transmission, treble, absorption");
  readKey(value, "transmission", out.transmission, 0, 1);
  readKey(value, "treble", out.treble, 0, 1);
  readKey(value, "absorption", out.absorption, 0, 1);
}

void readValue(const Setting& value, int& out) {
  out = value.integer(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
}

void readValue(const Setting& value, std::optional<double>& out) {
  readValue(value, out.emplace());
}

void readValue(const Setting& value, Attenuation& out) { out = readAttenuation(value); }

SoundSpec readSpec(const Setting& event) {
  SoundSpec spec{.name = requireKey<std::string>(event, "sound")};
  // Generated fields: see src/bindings.
  readKey(event, "gain", spec.gain);
  readKey(event, "pitch", spec.pitch);
  readKey(event, "fade", spec.fade);
  readKey(event, "start_time", spec.start_time);
  readKey(event, "loop", spec.loop);
  readKey(event, "use_local_fallback", spec.use_local_fallback);
  readKey(event, "bus", spec.bus);
  readKey(event, "priority", spec.priority);
  readKey(event, "attenuation", spec.attenuation);
  readKey(event, "cone", spec.cone);
  readKey(event, "relative", spec.relative);
  readKey(event, "start_at", spec.start_at);
  readKey(event, "overrides_pack", spec.overrides_pack);
  readKey(event, "reverb_send", spec.reverb_send);
  // End of generated fields.
  return spec;
}

std::optional<Occlusion> readOcclusion(const Setting& value) {
  if (value.kind() == Setting::Kind::text && value.choice({"blocks"}) == 0) return std::nullopt;
  value.allowKeys("gain, treble");
  Occlusion occlusion;
  readKey(value, "gain", occlusion.gain, 0, 1);
  readKey(value, "treble", occlusion.treble, 0, 1);
  return occlusion;
}

std::optional<Reverb> readReverb(const Setting& event) {
  using namespace reverbs;
  constexpr std::array<std::optional<Reverb>, 5> kPresets{kNone, kRoom, kHall, kCave, {}};
  const Setting& preset = event.require("preset");
  auto reverb = kPresets[preset.choice({"none", "room", "hall", "cave", "blocks"})];
  if (!reverb) {
    event.allowKeys("at, do, preset");
    return reverb;
  }
  event.allowKeys("at, do, preset, level, decay_seconds, treble_decay, delay_seconds");
  readKey(event, "level", reverb->level);
  readKey(event, "decay_seconds", reverb->decay_seconds);
  readKey(event, "treble_decay", reverb->treble_decay);
  readKey(event, "delay_seconds", reverb->delay_seconds);
  return reverb;
}

}  // namespace earshot::cli
