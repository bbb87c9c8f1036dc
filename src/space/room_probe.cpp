#include "space/room_probe.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/random.hpp"
#include "space/vector_math.hpp"

namespace earshot {
namespace {

constexpr int kHitsPerRay = 4;
constexpr double kEscapeNodes = 96;
// Odd, so that it reaches every ray; rays cast one after another then point far apart.
constexpr std::size_t kRayStride = 49;
constexpr double kNodesPerSecond = 343;
constexpr double kFullLevel = 0.6;  // In a closed room whose walls absorb nothing.
constexpr double kTrebleLossPerNode = 0.003;
constexpr double kTurn = 2 * std::numbers::pi;

// Points spread evenly over a sphere, on a Fibonacci spiral.
Vec3 spiralDirection(std::size_t index, std::size_t count) {
  const double y = 1 - (2 * static_cast<double>(index) + 1) / static_cast<double>(count);
  const double radius = std::sqrt(1 - y * y);
  const double angle = kTurn * std::numbers::phi * static_cast<double>(index);
  return {radius * std::cos(angle), y, radius * std::sin(angle)};
}

// Scatters by Lambert's cosine law, which is what Eyring's formula assumes.
Vec3 scattered(std::size_t axis, const Vec3& normal, Random& random) {
  const double sideways = std::sqrt(random.between(0, 1));
  const double angle = random.between(0, kTurn);
  return normal * std::sqrt(1 - sideways * sideways) +
         unitAlong((axis + 1) % 3) * (sideways * std::cos(angle)) +
         unitAlong((axis + 2) % 3) * (sideways * std::sin(angle));
}

/// Moves a ray on to the first wall, and returns that; null if it gets too far.
const BlockKind* fly(const Terrain& terrain, RayWalk& walk, double max_nodes) {
  for (const BlockKind* last = &terrain.at(walk.block()); walk.exitTime() <= max_nodes;) {
    walk.advance();
    const BlockKind& kind = terrain.at(walk.block());
    const std::size_t face = faceOf(walk.entryAxis(), walk.entrySign());
    if (const BlockKind* wall = Terrain::barrier(*std::exchange(last, &kind), kind, face))
      return wall;
  }
  return nullptr;
}

RoomRay castRay(const Terrain& terrain, Vec3 origin, std::size_t index, std::size_t count) {
  Random random(index);
  Vec3 direction = spiralDirection(index, count);
  RoomRay ray{.is_cast = true};
  while (ray.hits < kHitsPerRay) {
    RayWalk walk(origin, direction);
    const BlockKind* wall = fly(terrain, walk, kEscapeNodes);
    if (wall && wall->type == BlockKind::Type::unknown) ray.unknown = walk.block();
    if (!wall || wall->absorption == 1) {
      ray.has_escaped = true;
      ray.energy = 0;
      break;
    }
    ray.energy *= 1 - wall->absorption;
    if (++ray.hits > 1) {
      ray.later_absorption += wall->absorption;
      ray.later_flight_nodes += static_cast<float>(walk.entryTime());
    }
    const Vec3 normal = unitAlong(walk.entryAxis()) * -walk.entrySign();
    origin = origin + direction * walk.entryTime() + normal * 1e-3;
    direction = scattered(walk.entryAxis(), normal, random);
  }
  return ray;
}

Reverb reverbOf(std::span<const RoomRay> rays) {
  double cast = 0;
  double energy = 0;
  double hits = 0;
  double escapes = 0;
  double absorption = 0;
  double flight_nodes = 0;
  for (const RoomRay& ray : rays) {
    if (ray.is_cast) ++cast;
    if (ray.hits == 0) continue;
    energy += ray.energy;
    hits += ray.hits - 1;
    escapes += ray.has_escaped ? 1 : 0;
    absorption += ray.later_absorption;
    flight_nodes += ray.later_flight_nodes;
  }
  if (hits == 0) return reverbs::kNone;

  // Eyring's formula, in terms of the mean free path, 4 × volume / surface. An opening is a wall
  // that absorbs everything.
  const double free_path_nodes = flight_nodes / hits;
  const double absorbed = std::clamp((absorption + escapes) / (hits + escapes), 1e-4, 0.9999);
  const double loss_per_flight = -std::log1p(-absorbed);
  const double flight_seconds = free_path_nodes / kNodesPerSecond;
  const double decay_seconds = std::log(1e6) * flight_seconds / loss_per_flight;
  const double treble_decay =
      loss_per_flight / (loss_per_flight + kTrebleLossPerNode * free_path_nodes);
  return {.level = static_cast<float>(kFullLevel * std::sqrt(energy / cast)),
          .decay_seconds = static_cast<float>(std::clamp(decay_seconds, 0.1, 20.0)),
          .treble_decay = static_cast<float>(std::clamp(treble_decay, 0.1, 0.9)),
          .delay_seconds = static_cast<float>(std::min(flight_seconds / 2, 0.1))};
}

}  // namespace

Reverb estimateRoom(const Terrain& terrain, const Vec3& point) {
  // Most sounds are under the open sky, which one ray up and one of two slanting ones can tell.
  constexpr double kSkyNodes = 40;
  const auto seesSky = [&](const Vec3& direction) {
    RayWalk walk(point, direction);
    const BlockKind* wall = fly(terrain, walk, kSkyNodes);
    return !wall || wall->type == BlockKind::Type::unknown;
  };
  if (seesSky({0, 1, 0}) && (seesSky({0.4, 0.8, 0.4}) || seesSky({-0.4, 0.8, -0.4})))
    return reverbs::kNone;
  std::array<RoomRay, 24> rays;
  for (std::size_t i = 0; i < rays.size(); ++i) rays[i] = castRay(terrain, point, i, rays.size());
  return reverbOf(rays);
}

void RoomProbe::probe(const Terrain& terrain, const Vec3& listener, std::size_t count) {
  for (; count > 0; --count) {
    rays_[next_ray_] = castRay(terrain, listener, next_ray_, kRays);
    next_ray_ = (next_ray_ + kRayStride) % kRays;
  }
}

Reverb RoomProbe::reverb() const { return reverbOf(rays_); }

float RoomProbe::enclosure() const {
  const auto isKept = [](const RoomRay& ray) { return ray.is_cast && !ray.has_escaped; };
  return static_cast<float>(std::ranges::count_if(rays_, isKept)) / kRays;
}

}  // namespace earshot
