#pragma once

#include "earshot/acoustics.hpp"
#include "earshot/vec3.hpp"

namespace earshot {

/// What the blocks leave of a sound: the best of the straight line and of the ways round the first
/// wall on it. Positions are in nodes. Subtracts the look-ups that it makes, and needs
/// `maxOcclusionLookups` of them to be left.
[[nodiscard]] Occlusion traceOcclusion(const BlockLookup& lookup, const Vec3& listener,
                                       const Vec3& sound, int& lookups_left);

/// The most look-ups that `traceOcclusion` makes for these positions: never above 1,024.
[[nodiscard]] int maxOcclusionLookups(const Vec3& listener, const Vec3& sound);

}  // namespace earshot
