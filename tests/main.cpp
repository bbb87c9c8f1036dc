#if EARSHOT_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <cstdlib>

namespace {

/// A null value removes the variable.
void setVariable(const char* name, const char* value) {
#if defined(_WIN32)
  _putenv_s(name, value != nullptr ? value : "");
#else
  value != nullptr ? setenv(name, value, 1) : unsetenv(name);
#endif
}

/// Keeps the tests off the user's speakers, and the user's settings out of the tests. A test that
/// needs a real backend runs this program again with EARSHOT_TEST_DRIVERS and its own HOME.
void keepToOurselves() {
  const char* drivers = std::getenv("EARSHOT_TEST_DRIVERS");
  setVariable("ALSOFT_DRIVERS", drivers != nullptr ? drivers : "null");
  setVariable("EARSHOT_DEVICE", nullptr);
  setVariable("EARSHOT_CAPTURE", nullptr);
  setVariable("EARSHOT_SPEAKERS", nullptr);
  if (drivers != nullptr) return;

  // OpenAL Soft looks for its settings in each of these places, and finds none in ours.
  setVariable("ALSOFT_CONF", nullptr);
  for (const char* folder : {"HOME", "XDG_CONFIG_HOME", "XDG_CONFIG_DIRS"}) {
    setVariable(folder, EARSHOT_TEST_DATA);
  }
}

}  // namespace

#if defined(__linux__)
/// OpenAL Soft is not instrumented, so the thread sanitizer sees its copies but not its atomics.
/// Only its own calls are left out: our code is still checked when OpenAL's thread runs it. Some
/// of its unlocks are tail calls, and so seem to be ours, of a mutex that was never locked.
extern "C" __attribute__((visibility("default"))) const char* __tsan_default_suppressions() {
  return "called_from_lib:libopenal.so\nmutex:pthread_mutex_unlock";
}
#endif

int main(int argc, char** argv) {
  keepToOurselves();
  return Catch::Session().run(argc, argv);
}
