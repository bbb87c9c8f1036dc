#include "space/terrain.hpp"

#include "space/vector_math.hpp"

namespace earshot {
namespace {

using Type = BlockKind::Type;

/// An unbroken run of solid blocks.
struct Wall {
  Loss by_thickness{};
  Loss at_least{};

  void add(const BlockKind& kind, float thickness) {
    by_thickness.add(kind.per_block, thickness);
    at_least = {std::max(at_least.bass, kind.at_least.bass),
                std::max(at_least.treble, kind.at_least.treble)};
  }
  [[nodiscard]] Loss loss() const {
    return {std::max(by_thickness.bass, at_least.bass),
            std::max(by_thickness.treble, at_least.treble)};
  }
};

}  // namespace

Crossing Terrain::cross(const Vec3& from, const Vec3& to) const {
  const Vec3 line = to - from;
  // Thickness is measured along the line's main axis, so a wall is no thicker on the diagonal.
  const double layers = std::max({std::abs(line.x), std::abs(line.y), std::abs(line.z)});
  Crossing crossing;
  Wall wall;
  RayWalk ray(from, line);
  for (const BlockKind* last = &at(ray.block()); ray.exitTime() < 1;) {
    ray.advance();
    const BlockKind& kind = at(ray.block());
    const BlockKind& before = *std::exchange(last, &kind);
    if (kind.type == Type::open && before.type == Type::open) continue;
    if (kind.type == Type::unknown) {
      crossing.unknown = ray.block();
      break;
    }
    const auto thickness =
        static_cast<float>((std::min(ray.exitTime(), 1.0) - ray.entryTime()) * layers);
    const BlockKind* sheet = barrier(before, kind, faceOf(ray.entryAxis(), ray.entrySign()));
    if (sheet && sheet->type == Type::thin) crossing.loss.add(sheet->at_least);
    crossing.has_wall |= sheet && (sheet->type == Type::thin || ray.exitTime() < 1);
    if (kind.type == Type::porous) crossing.porous.add(kind.per_block, thickness);
    if (kind.type != Type::solid) {
      crossing.loss.add(std::exchange(wall, {}).loss());
    } else if (ray.exitTime() < 1) {
      wall.add(kind, thickness);
    }
    if (crossing.loss.bass + wall.by_thickness.bass >= kTotalLoss) break;
  }
  crossing.loss.add(wall.loss());
  crossing.loss.add(crossing.porous);
  return crossing;
}

bool Terrain::isClear(const Vec3& from, const Vec3& to) const {
  RayWalk ray(from, to - from);
  for (const BlockKind* last = &at(ray.block()); ray.exitTime() < 1;) {
    ray.advance();
    const BlockKind& kind = at(ray.block());
    if (barrier(*std::exchange(last, &kind), kind, faceOf(ray.entryAxis(), ray.entrySign())))
      return false;
  }
  return true;
}

}  // namespace earshot
