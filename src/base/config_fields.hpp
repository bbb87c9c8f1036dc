#pragma once

#include "earshot/config.hpp"

namespace earshot {

/// Calls `visit(field, name, low, high)` for each of Config's numbers.
template <class Visit>
void forEachConfigRange(Visit&& visit) {
  // Generated ranges: see src/bindings.
  visit(&Config::sources, "sources", 0, 1024);
  visit(&Config::crowd, "crowd", 0, 65536);
  visit(&Config::max_sounds, "max_sounds", 1, 16777216);
  visit(&Config::cache_mb, "cache_mb", 0.0, 1000000000.0);
  visit(&Config::rate_hz, "rate_hz", 8000, 192000);
  visit(&Config::units_per_node, "units_per_node", 0.0001, 1000000.0);
  visit(&Config::doppler, "doppler", 0.0, 100.0);
  visit(&Config::speed_of_sound, "speed_of_sound", 0.001, 1000000000.0);
  visit(&Config::block_lookups_per_step, "block_lookups_per_step", 2048, 100000000);
  visit(&Config::cluster_gain_db, "cluster_gain_db", 0.0, 60.0);
  // End of generated ranges.
}

}  // namespace earshot
