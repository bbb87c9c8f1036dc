// All of the library that standard C++ cannot say.

#include "base/platform.hpp"

#if defined(_WIN32)
#include <windows.h>

#include <cstring>
#include <string>
#else
#include <pthread.h>
#endif

namespace earshot {

void nameThread([[maybe_unused]] const char* name) {
#if defined(_WIN32)
  // Windows has had this only since version 10.
  using Describe = HRESULT(WINAPI*)(HANDLE, PCWSTR);
  const auto describe = reinterpret_cast<Describe>(reinterpret_cast<void (*)()>(
      GetProcAddress(GetModuleHandleW(L"kernel32.dll"), "SetThreadDescription")));
  if (describe) describe(GetCurrentThread(), std::wstring(name, name + std::strlen(name)).c_str());
#elif defined(__APPLE__)
  pthread_setname_np(name);
#elif defined(__linux__)
  pthread_setname_np(pthread_self(), name);
#endif
}

void raiseThreadPriority() {
#if defined(_WIN32)
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
#elif defined(__APPLE__)
  pthread_set_qos_class_self_np(QOS_CLASS_USER_INTERACTIVE, 0);
#elif !defined(__EMSCRIPTEN__)
  sched_param priority{};
  priority.sched_priority = sched_get_priority_min(SCHED_RR);
  pthread_setschedparam(pthread_self(), SCHED_RR, &priority);
#endif
}

}  // namespace earshot
