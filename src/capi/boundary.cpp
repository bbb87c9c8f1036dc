#include "capi/boundary.hpp"

#include <array>
#include <exception>
#include <new>

namespace earshot::capi {
namespace {

struct Refusal {
  const char* argument;
  const char* problem;
};

thread_local std::array<char, 512> last_error{};

}  // namespace

earshot_status fail(earshot_status status, std::string_view what, std::string_view problem) {
  const std::size_t room = last_error.size() - 1;
  std::size_t length = what.copy(last_error.data(), room);
  length += problem.copy(last_error.data() + length, room - length);
  last_error[length] = '\0';
  return status;
}

earshot_status failWithException() noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return fail(EARSHOT_BAD_ARGUMENT, refusal.argument, refusal.problem);
  } catch (const std::bad_alloc&) {
    return fail(EARSHOT_NO_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(EARSHOT_FAILED, error.what());
  } catch (...) {
    return fail(EARSHOT_FAILED, "a callback threw an exception");
  }
}

void refuse(const char* argument, const char* problem) { throw Refusal{argument, problem}; }

}  // namespace earshot::capi

const char* earshot_last_error() { return earshot::capi::last_error.data(); }

const char* earshot_version() { return EARSHOT_VERSION; }
