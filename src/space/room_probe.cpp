#include "space/room_probe.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "space/vector_math.hpp"

namespace earshot {
namespace {

constexpr int kRaysPerProbe = 6;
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

}  // namespace

void RoomProbe::probe(const BlockLookup& lookup, const Vec3& listener, int& lookups_left) {
  if (!isOnGrid(listener)) {
    *this = {};
    return;
  }
  for (int done = 0; done < kRaysPerProbe; ++done) {
    if (!flying_.cast) launch(listener);
    do {
      if (lookups_left <= 0) return;
    } while (advance(lookup, lookups_left));
    rays_[next_ray_] = flying_;
    flying_ = {};
    next_ray_ = (next_ray_ + kRayStride) % kRays;
  }
}

Reverb RoomProbe::reverb() const {
  double cast = 0;
  double energy = 0;
  double hits = 0;
  double escapes = 0;
  double absorption = 0;
  double flight_nodes = 0;
  for (const Ray& ray : rays_) {
    if (ray.cast) ++cast;
    if (ray.hits == 0) continue;
    energy += ray.energy;
    hits += ray.hits - 1;
    escapes += ray.escaped ? 1 : 0;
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

void RoomProbe::launch(const Vec3& listener) {
  flying_.cast = true;
  random_ = Random(next_ray_);
  flyFrom(listener, spiralDirection(next_ray_, kRays));
}

void RoomProbe::flyFrom(const Vec3& origin, const Vec3& direction) {
  origin_ = origin;
  direction_ = direction;
  walk_ = RayWalk(origin, direction);
}

bool RoomProbe::advance(const BlockLookup& lookup, int& lookups_left) {
  walk_.advance();
  if (walk_.entryTime() > kEscapeNodes) {
    flying_.escaped = true;
    flying_.energy = 0;
    return false;
  }
  --lookups_left;
  const Material material = lookup(walk_.block()[0], walk_.block()[1], walk_.block()[2]);
  if (isOpen(material)) return true;

  const float absorption = asShare(material.absorption);
  flying_.energy *= 1 - absorption;
  if (++flying_.hits > 1) {
    flying_.later_absorption += absorption;
    flying_.later_flight_nodes += static_cast<float>(walk_.entryTime());
  }
  if (flying_.hits == kHitsPerRay) return false;
  bounce();
  return true;
}

// Scatters by Lambert's cosine law, which is what Eyring's formula assumes.
void RoomProbe::bounce() {
  const std::size_t axis = walk_.entryAxis();
  const Vec3 normal = unitAlong(axis) * -walk_.entrySign();
  const double sideways = std::sqrt(random_.between(0, 1));
  const double angle = random_.between(0, kTurn);
  flyFrom(origin_ + direction_ * walk_.entryTime() + normal * 1e-3,
          normal * std::sqrt(1 - sideways * sideways) +
              unitAlong((axis + 1) % 3) * (sideways * std::cos(angle)) +
              unitAlong((axis + 2) % 3) * (sideways * std::sin(angle)));
}

}  // namespace earshot
