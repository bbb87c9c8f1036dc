#pragma once

#include <stdexcept>

namespace earshot {

/// Bad input, in words for the user. It is caught where the input came in, and becomes a message.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file that is not there, as opposed to one that cannot be played.
class NotFound : public Error {
 public:
  using Error::Error;
};

}  // namespace earshot
