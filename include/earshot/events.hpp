#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "earshot/export.h"

namespace earshot {

/// Names one playing sound. Never reused: an old or empty handle is a harmless no-op.
struct SoundHandle {
  std::uint64_t id = 0;

  explicit operator bool() const { return id != 0; }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
  friend auto operator<=>(const SoundHandle&, const SoundHandle&) = default;
};

/// Why a sound ended.
enum class EndReason : std::uint8_t {
  finished,       ///< It played to its end.
  stopped,        ///< The game stopped it.
  faded,          ///< Its fade reached zero.
  stolen,         ///< A newer sound took its place under a limit.
  refused,        ///< A limit kept it from starting.
  not_found,      ///< No group, sound or file has that name.
  cannot_decode,  ///< The file is not audio that Earshot reads.
  bad_argument,   ///< Its spec or position held a bad number.
};

/// Something that happened, from `SoundManager::pollEvents`. Times are `audioTime()` seconds.
struct Event {
  enum class Kind : std::uint8_t { sound_ended, device_lost, device_opened };

  Kind kind = Kind::sound_ended;
  SoundHandle handle{};                     ///< For `sound_ended`: exactly one event a sound.
  EndReason reason = EndReason::finished;   ///< For `sound_ended`.
  std::string name{};                       ///< The file chosen, an unknown name, or the device.
  std::optional<double> started_seconds{};  ///< Empty if the sound never started.
  double seconds = 0;                       ///< When it happened.
};

/// The enumerator's own name, such as "not_found".
[[nodiscard]] EARSHOT_API std::string_view toString(EndReason reason);

}  // namespace earshot
