#pragma once

#include <cstddef>

#include <hwy/cache_control.h>

namespace earshot {

// The audio that streams past in one tick pushes everything else out of the nearer caches. So a
// loop over voices asks for each some turns before it gets there.
inline constexpr std::size_t kPrefetchAhead = 6;

/// Starts to fetch an object, or its first bytes, into the cache.
template <class Object>
void prefetch(const Object& object, std::size_t bytes = sizeof(Object)) {
  constexpr std::size_t kLineBytes = 64;
  const auto* first = reinterpret_cast<const char*>(&object);
  for (std::size_t i = 0; i < bytes; i += kLineBytes) hwy::Prefetch(first + i);
}

}  // namespace earshot
