#pragma once

#include <cstdint>
#include <optional>

#include "earshot/sound_spec.hpp"
#include "engine/buses.hpp"

namespace earshot {

/// A play call but for its texts, which travel beside it so that posting one allocates nothing.
struct PlayRequest {
  std::uint64_t id = 0;
  Vec3 position{};
  Vec3 velocity{};
  float gain = 1;
  float pitch = 1;
  float fade = 0;
  int priority = 0;
  double start_time = 0;
  std::optional<double> start_at{};
  Attenuation attenuation{};
  Cone cone{};
  BusId default_bus = Buses::kSfx;  ///< If neither the call nor the pack names one.
  bool is_positional = false;
  bool is_relative = false;
  bool loops = false;
  bool may_use_fallback = true;
};

}  // namespace earshot
