#pragma once

#include <cstddef>

namespace earshot::test {

/// How often this thread has called `new` or `delete`. Always 0 under a sanitizer, which has its
/// own allocator.
[[nodiscard]] std::size_t heapCallsOfThisThread();

}  // namespace earshot::test
