#include "manager/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t heap_calls = 0;
}  // namespace

std::size_t earshot::test::heapCallsOfThisThread() { return heap_calls; }

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define EARSHOT_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define EARSHOT_SANITIZED
#endif
#endif

#ifndef EARSHOT_SANITIZED
void* operator new(std::size_t bytes) {
  ++heap_calls;
  if (void* memory = std::malloc(bytes > 0 ? bytes : 1)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  ++heap_calls;
  std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
#endif
