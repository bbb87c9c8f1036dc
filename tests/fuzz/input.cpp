#include "fuzz/input.hpp"

#include <cstdint>

#include "base/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    fuzz({reinterpret_cast<const char*>(bytes), size});
  } catch (const earshot::Error&) {
    return 0;
  }
  return 0;
}
