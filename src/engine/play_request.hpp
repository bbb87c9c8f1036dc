#pragma once

#include <cstdint>

#include "engine/buses.hpp"
#include "engine/spec_values.hpp"

namespace earshot {

/// A play call but for its texts, which travel beside it so that posting one allocates nothing.
struct PlayRequest {
  SpecValues spec{};
  std::uint64_t id = 0;
  Vec3 position{};
  Vec3 velocity{};
  BusId default_bus = Buses::kSfx;  ///< If neither the call nor the pack names one.
  bool is_positional = false;
};

}  // namespace earshot
