#pragma once

#include <string>

#include "base/error.hpp"

namespace earshot {

/// An Error that also knows what the file's author can do about it.
class Unplayable : public Error {
 public:
  /// `cure` is a string literal.
  Unplayable(const std::string& cause, const char* cure) : Error(cause), cure_(cure) {}

  [[nodiscard]] const char* cure() const { return cure_; }

 private:
  const char* cure_;
};

inline constexpr const char* kCureByCopying = "copy, download or export the file again";
inline constexpr const char* kCureByConverting = "convert it to Ogg Vorbis";
inline constexpr const char* kCureByJoining = "export it again as one piece";

[[noreturn]] inline void refuseChain(const std::string& change) {
  throw Unplayable("is a chain of files that changes its " + change + " on the way",
                   kCureByJoining);
}

}  // namespace earshot
