#include "space/path_loss.hpp"

#include <algorithm>
#include <cmath>

#include "space/vector_math.hpp"

namespace earshot {
namespace {

// A long leg is walked only near its ends, where a wall matters most, and sampled in between.
constexpr double kLongLegBlocks = 144;
constexpr double kEndBlocks = 56;
constexpr int kMiddleSamples = 24;
// One sample may have struck a lone tree, so it stands for no more than this.
constexpr double kMaxSampleBlocks = 2;
// A leg can cross one more face on each axis than its length says, and starts inside a block.
constexpr int kRoundingLookups = 4;

double facesCrossed(const Vec3& leg) { return std::abs(leg.x) + std::abs(leg.y) + std::abs(leg.z); }

// Thickness is measured along the leg's main axis, so a wall is no thicker on the diagonal.
double layersCrossed(const Vec3& leg) {
  return std::max({std::abs(leg.x), std::abs(leg.y), std::abs(leg.z)});
}

float lossOf(float gain) { return std::min(-std::log(std::max(asShare(gain), 1e-9F)), kTotalLoss); }

}  // namespace

int PathLoss::maxLookups(const Vec3& from, const Vec3& to) {
  static_assert(2 * kEndBlocks + kMiddleSamples + kRoundingLookups <= kLongLegBlocks);
  return static_cast<int>(std::min(facesCrossed(to - from), kLongLegBlocks)) + kRoundingLookups;
}

void PathLoss::extendTo(const Vec3& end) {
  const Vec3 leg = end - position_;
  if (const double faces = facesCrossed(leg); faces > kLongLegBlocks) {
    const Vec3 near_end = leg * (kEndBlocks / faces);
    walkTo(position_ + near_end);
    sampleTo(end - near_end);
  }
  walkTo(end);
}

Loss PathLoss::total() const {
  return {earlier_walls_.bass + std::max(this_wall_.bass, densest_block_.bass),
          earlier_walls_.treble + std::max(this_wall_.treble, densest_block_.treble)};
}

void PathLoss::walkTo(const Vec3& end) {
  const Vec3 start = position_;
  const Vec3 leg = end - start;
  const double layers = layersCrossed(leg);
  position_ = end;
  if (hasLostEnough()) return;
  for (RayWalk ray(start, leg); ray.entryTime() < 1; ray.advance()) {
    const Material material = blocks_.at(ray.block());
    if (isOpen(material)) {
      if (in_solid_) leaveSolid();
      continue;
    }
    if (!first_wall_) {
      first_wall_ = {
          start + leg * ray.entryTime(), ray.block(), {}, ray.entryAxis(), ray.entrySign()};
    }
    if (!past_first_wall_) first_wall_->last = ray.block();
    enterSolid(material, (std::min(ray.exitTime(), 1.0) - ray.entryTime()) * layers);
    if (hasLostEnough()) return;
  }
}

void PathLoss::sampleTo(const Vec3& end) {
  const Vec3 stride = (end - position_) * (1.0 / kMiddleSamples);
  const double thickness = std::min(layersCrossed(stride), kMaxSampleBlocks);
  for (int sample = 0; sample < kMiddleSamples && !hasLostEnough(); ++sample) {
    const Material material = blocks_.at(blockAt(position_ + stride * (sample + 0.5)));
    if (!isOpen(material)) {
      enterSolid(material, thickness);
    } else if (in_solid_) {
      leaveSolid();
    }
  }
  position_ = end;
}

void PathLoss::enterSolid(const Material& material, double thickness) {
  if (material != last_material_) {
    last_material_ = material;
    const float bass = lossOf(material.transmission);
    last_material_loss_ = {bass, bass + lossOf(material.treble)};
  }
  in_solid_ = true;
  this_wall_.bass += last_material_loss_.bass * static_cast<float>(thickness);
  this_wall_.treble += last_material_loss_.treble * static_cast<float>(thickness);
  densest_block_.bass = std::max(densest_block_.bass, last_material_loss_.bass);
  densest_block_.treble = std::max(densest_block_.treble, last_material_loss_.treble);
}

void PathLoss::leaveSolid() {
  earlier_walls_ = total();
  this_wall_ = densest_block_ = {};
  in_solid_ = false;
  past_first_wall_ = first_wall_.has_value();
}

bool PathLoss::hasLostEnough() const {
  const Loss loss = total();
  return loss.bass >= enough_.bass && loss.treble >= enough_.treble;
}

}  // namespace earshot
