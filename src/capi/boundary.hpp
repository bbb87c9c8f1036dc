#pragma once

#include <algorithm>
#include <cstring>
#include <deque>
#include <memory>
#include <mutex>
#include <string_view>
#include <type_traits>

#include "base/text.hpp"
#include "earshot/earshot.h"
#include "earshot/sound_manager.hpp"

struct earshot_manager {
  std::unique_ptr<earshot::SoundManager> sound;
  std::int32_t output = EARSHOT_DEVICE;
  std::size_t channels = 2;
  std::mutex events_mutex;
  std::deque<earshot::Event> events;  ///< Taken from the manager, and not yet handed out.
};

struct earshot_spec : earshot::SoundSpec {};

// What every C function does on its way in and out. The good path costs only a test per pointer.
namespace earshot::capi {

/// Records the calling thread's last error, without allocating.
earshot_status fail(earshot_status status, std::string_view what, std::string_view problem = {});
/// The same for the exception being handled.
earshot_status failWithException() noexcept;
/// Leaves the `guarded` call with EARSHOT_BAD_ARGUMENT.
[[noreturn]] void refuse(const char* argument, const char* problem);

/// Runs `call`, which returns a status or nothing, and turns any exception into a status.
template <class Call>
earshot_status guarded(const Call& call) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
      return EARSHOT_OK;
    } else {
      return call();
    }
  } catch (...) {
    return failWithException();
  }
}

template <class T>
T& need(T* pointer, const char* argument) {
  if (pointer == nullptr) refuse(argument, " is null");
  return *pointer;
}

inline std::string_view text(const char* pointer, const char* argument) {
  return &need(pointer, argument);
}

inline std::filesystem::path toPath(const char* path) { return pathFromUtf8(text(path, "path")); }

inline SoundManager& soundOf(earshot_manager* manager) { return *need(manager, "manager").sound; }

inline Vec3 vector(const earshot_vec3* pointer, const char* argument) {
  const auto& [x, y, z] = need(pointer, argument);
  return {x, y, z};
}

inline BlockPos blockPos(const earshot_block_pos* block, const char* name) {
  const auto [x, y, z] = need(block, name);
  return {x, y, z};
}

inline Vec3 vectorOrZero(const earshot_vec3* pointer) {
  return pointer != nullptr ? Vec3{pointer->x, pointer->y, pointer->z} : Vec3{};
}

inline std::optional<double> ifGiven(const double* pointer) {
  return pointer != nullptr ? std::optional(*pointer) : std::nullopt;
}

inline Cone toCone(const earshot_cone* pointer) {
  const earshot_cone& cone = need(pointer, "cone");
  return {vectorOrZero(&cone.direction), cone.inner_degrees, cone.outer_degrees, cone.outer_gain};
}

/// C's enumerators have the numbers of C++'s, from zero to `last`.
template <class Enum>
Enum enumerator(std::int32_t value, Enum last, const char* argument) {
  if (value < 0 || value > static_cast<int>(last)) refuse(argument, " is not a known value");
  return static_cast<Enum>(value);
}

/// How many bytes the caller's version of a struct has in common with ours.
template <class Sized>
std::size_t sharedBytes(const Sized* theirs, const char* argument) {
  const std::size_t size = need(theirs, argument).size;
  if (size <= sizeof size) refuse(argument, "->size must be set to the struct's sizeof");
  return std::min(size, sizeof(Sized));
}

/// Writes only as much of `value` as the caller has room for.
template <class Sized>
void deliver(Sized value, Sized* out) {
  const std::size_t bytes = sharedBytes(out, "out");
  value.size = out->size;
  std::memcpy(out, &value, bytes);
}

}  // namespace earshot::capi
