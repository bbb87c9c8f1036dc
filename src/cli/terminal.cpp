#include "cli/terminal.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>

#include "base/error.hpp"

#if defined(_WIN32)
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace earshot::cli {
namespace {

std::atomic<std::time_t> first_interrupt = 0;

void noteInterrupt(int signal) {
  // Wrappers such as `timeout` send one signal twice, which must not count as insisting.
  const std::time_t now = std::time(nullptr);
  if (first_interrupt == 0) first_interrupt = now;
  if (now - first_interrupt > 1) std::_Exit(128 + signal);
}

}  // namespace

bool stderrIsTerminal() {
#if defined(_WIN32)
  return _isatty(_fileno(stderr)) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

void catchInterrupts() {
  first_interrupt = 0;
  std::signal(SIGINT, noteInterrupt);
  std::signal(SIGTERM, noteInterrupt);
#if !defined(_WIN32)
  if (std::signal(SIGHUP, noteInterrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);  // Under nohup.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool interrupted() { return first_interrupt != 0; }

void throwIfInterrupted() {
  if (interrupted()) throw Error("interrupted; nothing was written");
}

std::filesystem::path programPath() {
#if defined(_WIN32)
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
#elif defined(__APPLE__)
  char path[4096];
  uint32_t size = sizeof path;
  std::error_code ignored;
  return _NSGetExecutablePath(path, &size) == 0 ? std::filesystem::canonical(path, ignored) : "";
#else
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

}  // namespace earshot::cli
