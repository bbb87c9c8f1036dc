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

// libvorbisfile 1.3.7 loses the headers it has read when it gives up on a damaged chain of streams.
// A file that we failed to close would still show, through its blocks in libogg.
extern "C" [[gnu::visibility("default")]] const char* __lsan_default_suppressions() {
  return "leak:libvorbisfile.so\nleak:libvorbis.so\n";
}
