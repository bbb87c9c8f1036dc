#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/setting.hpp"
#include "cli/block_world.hpp"
#include "earshot/acoustics.hpp"
#include "earshot/sound_spec.hpp"

// The values that a scene's keys hold. A number with no range here goes to the manager as it is,
// so that a bad one spoils only its own event, as it would in a game.
namespace earshot::cli {

void readValue(const Setting& value, bool& out);
void readValue(const Setting& value, int& out);
void readValue(const Setting& value, std::optional<double>& out);
void readValue(const Setting& value, Attenuation& out);
void readValue(const Setting& value, float& out);
void readValue(const Setting& value, double& out);
void readValue(const Setting& value, std::string& out);
void readValue(const Setting& value, Vec3& out);
void readValue(const Setting& value, Block& out);
void readValue(const Setting& value, Cone& out);
void readValue(const Setting& value, Material& out);

template <class T>
[[nodiscard]] T requireKey(const Setting& table, std::string_view key) {
  T value{};
  readValue(table.require(key), value);
  return value;
}

template <class T>
[[nodiscard]] std::optional<T> findKey(const Setting& table, std::string_view key) {
  if (table.find(key) == nullptr) return std::nullopt;
  return requireKey<T>(table, key);
}

/// Leaves `out` alone if the key is absent.
template <class T>
void readKey(const Setting& table, std::string_view key, T& out) {
  if (const Setting* value = table.find(key)) readValue(*value, out);
}

/// The same for a number that must lie in a range.
template <class T>
void readKey(const Setting& table, std::string_view key, T& out, std::type_identity_t<T> low,
             std::type_identity_t<T> high) {
  const Setting* value = table.find(key);
  if (value == nullptr) return;
  if constexpr (std::is_integral_v<T>) {
    out = value->integer(low, high);
  } else {
    out = static_cast<T>(value->number(low, high));
  }
}

// Generated keys: see src/bindings.
inline constexpr std::string_view kSpecKeys =
    "sound, gain, pitch, fade, start_time, loop, use_local_fallback, bus, priority, attenuation, "
    "cone, relative, start_at, overrides_pack, reverb_send";
// End of generated keys.

/// Reads the keys of `kSpecKeys`.
[[nodiscard]] SoundSpec readSpec(const Setting& event);

/// Empty for "blocks", which gives the choice back to the block world.
[[nodiscard]] std::optional<Occlusion> readOcclusion(const Setting& value);
[[nodiscard]] std::optional<Reverb> readReverb(const Setting& event);

}  // namespace earshot::cli
