#include "cli/terminal.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <string>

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

std::atomic<bool> was_interrupted = false;

void noteInterrupt(int signal) {
  was_interrupted = true;
  std::signal(signal, SIG_DFL);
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
  std::signal(SIGINT, noteInterrupt);
  std::signal(SIGTERM, noteInterrupt);
#if !defined(_WIN32)
  std::signal(SIGHUP, noteInterrupt);
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool interrupted() { return was_interrupted; }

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
