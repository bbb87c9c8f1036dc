#include "space/occlusion_tracer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "space/path_loss.hpp"
#include "space/vector_math.hpp"

namespace earshot {
namespace {

constexpr int kMaxLookups = 1024;
// A wall is searched for openings this many blocks to each of four sides of where it was struck.
constexpr int kReachBlocks = 5;
constexpr int kSides = 4;
constexpr int kSearchLookups = 4 * kReachBlocks * (kReachBlocks + 1);
constexpr int kOwnBlockLookups = 7;
constexpr int kDetourLookups = 4 * kReachBlocks + 12;
// Bending costs energy for each node that it adds to the path. This is the shape of Maekawa's law
// for a barrier, but gentler, since reflections fill a real shadow in.
constexpr double kBassLossPerNode = 0.7;
constexpr double kTrebleLossPerNode = 6;

// A solid block that makes a sound radiates from the open face that looks most to the listener.
// Otherwise a footstep in the floor would be heard through the floor around it.
Vec3 radiatingPoint(BlocksBetween& blocks, const Vec3& listener, const Vec3& sound) {
  if (isOpen(blocks.reallyAt(blockAt(sound)))) return sound;
  std::array<Vec3, 6> faces{{{0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}}};
  const auto looks_less = [&](const Vec3& a, const Vec3& b) {
    return dot(a, listener - sound) < dot(b, listener - sound);
  };
  for (auto face = faces.begin(); face != faces.end(); ++face) {
    std::iter_swap(face, std::max_element(face, faces.end(), looks_less));
    if (isOpen(blocks.at(blockAt(sound + *face)))) return sound + *face;
  }
  return sound;
}

// The nearest open block in one quarter of the wall's plane.
std::optional<Block> findOpening(BlocksBetween& blocks, const Wall& wall, int side) {
  const std::size_t outward = (wall.axis + (side < 2 ? 1 : 2)) % 3;
  const std::size_t across = 3 - wall.axis - outward;
  const int sign = side % 2 == 0 ? 1 : -1;
  const int turn = side < 2 ? sign : -sign;  // Gives each diagonal to exactly one quarter.
  for (int distance = 1; distance <= kReachBlocks; ++distance) {
    for (int i = 0; i < 2 * distance; ++i) {
      Block block = wall.first;
      block[outward] += sign * distance;
      block[across] += turn * (i % 2 == 0 ? -i / 2 : (i + 1) / 2);  // 0, 1, -1, 2, ...
      if (isOpen(blocks.at(block))) return block;
    }
  }
  return std::nullopt;
}

// Measured at the opening's nearest edge, so that it grows from nothing at the rim of a shadow.
Loss bendingLoss(const Vec3& listener, const Vec3& sound, const Wall& wall, const Block& opening) {
  const Vec3 centre = centreOf(opening);
  const Vec3 line = sound - listener;
  const double time = std::clamp(dot(centre - listener, line) / dot(line, line), 0.0, 1.0);
  const auto detour_near = [&](const Vec3& point) {
    const auto inside = [](double offset) { return std::clamp(offset, -0.5, 0.5); };
    const Vec3 offset = point - centre;
    const Vec3 edge = centre + Vec3{inside(offset.x), inside(offset.y), inside(offset.z)};
    return length(edge - listener) + length(sound - edge) - length(line);
  };
  const double detour_nodes =
      std::max(0.0, std::min(detour_near(wall.point), detour_near(listener + line * time)));
  return {static_cast<float>(std::log1p(kBassLossPerNode * detour_nodes) / 2),
          static_cast<float>(std::log1p(kTrebleLossPerNode * detour_nodes) / 2)};
}

// The path goes squarely through the opening, as a slanting one would graze the frame of a door.
Loss lossThrough(BlocksBetween& blocks, const Vec3& listener, const Vec3& sound, const Wall& wall,
                 const Block& opening, const Loss& enough) {
  const Vec3 inward = unitAlong(wall.axis) * wall.sign;
  const Vec3 centre = centreOf(opening);
  const auto thickness =
      static_cast<double>(std::abs(wall.last[wall.axis] - wall.first[wall.axis]));
  const double depth = std::min(thickness + 1, dot(sound - centre, inward));
  PathLoss path(blocks, listener, enough);
  path.extendTo(centre - inward);
  path.extendTo(centre + inward * depth);
  path.extendTo(sound);
  return path.total();
}

Loss leastLoss(BlocksBetween& blocks, const Vec3& listener, const Vec3& sound) {
  PathLoss straight(blocks, listener, {kTotalLoss, kTotalLoss});
  straight.extendTo(sound);
  Loss best = straight.total();
  const std::optional<Wall>& wall = straight.firstWall();
  if (!wall) return best;
  for (int side = 0; side < kSides; ++side) {
    const std::optional<Block> opening = findOpening(blocks, *wall, side);
    if (!opening) continue;
    const Loss bend = bendingLoss(listener, sound, *wall, *opening);
    const Loss to_beat{best.bass - bend.bass, best.treble - bend.treble};
    const Loss through = lossThrough(blocks, listener, sound, *wall, *opening, to_beat);
    best.bass = std::min(best.bass, bend.bass + through.bass);
    best.treble = std::min(best.treble, bend.treble + through.treble);
  }
  return best;
}

}  // namespace

Occlusion traceOcclusion(const BlockLookup& lookup, const Vec3& listener, const Vec3& sound,
                         int& lookups_left) {
  if (!isOnGrid(listener) || !isOnGrid(sound) || blockAt(listener) == blockAt(sound)) return {};
  const int allowed = std::min(lookups_left, maxOcclusionLookups(listener, sound));
  BlocksBetween blocks(lookup, blockAt(listener), blockAt(sound), allowed);
  const Loss loss = leastLoss(blocks, listener, radiatingPoint(blocks, listener, sound));
  lookups_left -= allowed - blocks.lookupsLeft();
  return {std::exp(-std::min(loss.bass, kTotalLoss)),
          std::exp(-std::clamp(loss.treble - loss.bass, 0.0F, kTotalLoss))};
}

int maxOcclusionLookups(const Vec3& listener, const Vec3& sound) {
  if (!isOnGrid(listener) || !isOnGrid(sound)) return 0;
  const int straight = PathLoss::maxLookups(listener, sound);
  return std::min(kMaxLookups, kOwnBlockLookups + straight + kSearchLookups +
                                   kSides * (straight + kDetourLookups));
}

}  // namespace earshot
